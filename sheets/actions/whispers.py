from uuid import UUID

from campaigns.models import Tag, private_to
from campaigns.refusals import Refused
from engine.access import Permission
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.listeners import listeners

GM_OR_THAT_PLAYER = Permission(
    lambda member, given: member.is_gm or given["player_id"] == member.pk,
    "You can whisper only to the GMs.",
)


@action(GM_OR_THAT_PLAYER)
def whisper(entry: OpenEntry, player_id: UUID, text: str) -> None:
    """A word between the GMs and one player, in either direction."""
    player = next((each for each in listeners(entry.member) if each.seat.pk == player_id), None)
    if player is None:
        raise Refused("They are no longer a player at this table.")
    who, to = (entry.member, player.name) if entry.member.is_gm else (player.name, "the GM")
    entry.say(
        who,
        f"whispers to {to}",
        text,
        tag=Tag.WHISPER,
        about=player.character,
        audience=private_to(player_id),
    )
