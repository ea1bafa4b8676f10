from uuid import UUID

from campaigns.models import Tag, private_to
from campaigns.refusals import Refused
from campaigns.steps import posts
from engine.access import Permission
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.listeners import listeners

GM_OR_THAT_PLAYER = Permission(
    lambda member, given: (
        (member.is_gm or given["player_id"] == member.pk) and posts.may_speak(member, given)
    ),
    "You can whisper only to the GMs, and only as yourself or your character.",
)


@action(GM_OR_THAT_PLAYER)
def whisper(
    entry: OpenEntry, player_id: UUID, text: str, speaker: posts.Speaker | None = None
) -> None:
    """A post between the GMs and one player, in either direction. With no `speaker`, a player
    whispers as their character and a GM as themselves."""
    player = next((each for each in listeners(entry.member) if each.seat.pk == player_id), None)
    if player is None:
        raise Refused("They are no longer a player at this table.")
    if speaker is None:
        speaker = "" if entry.member.is_gm else player.character or ""
    post = posts.create(entry, text, speaker)
    line = entry.say(
        post.speaker,
        f"whispers to {player.name if entry.member.is_gm else 'the GM'}",
        posts.public_text(post),
        tag=Tag.WHISPER,
        about=player.character,
        audience=private_to(player_id),
    )
    line.post = post.pk
