"""What happens to a post once it is written, and the pace of a game that is played by post."""

from uuid import UUID

from django.utils.text import get_text_list

from campaigns.actions.membership import set_away
from campaigns.models import TABLE, Post, Tag
from campaigns.refusals import Refused
from campaigns.steps import posts
from engine.access import GM, Permission, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.listeners import listeners
from sheets.models import Character
from story import rolls
from story.models import Ask, Deadline

WRITER = Permission(
    lambda member, given: given["post"].author_id == member.pk, "Only its writer can edit a post."
)
GM_OR_THAT_PLAYER = Permission(
    lambda member, given: member.is_gm or given["player_id"] == member.pk,
    "Only they and the GMs can say that someone is away.",
)


class EditedMeanwhile(Refused):
    def __init__(self, current: Post) -> None:
        super().__init__(
            "You have edited this elsewhere since. Save again to replace that version, "
            f"which reads: {current.text}"
        )
        self.version = current.version


@action(WRITER)
def edit_post(entry: OpenEntry, post: Post, text: str, version: str) -> None:
    if post.is_withdrawn:
        raise Refused("That post has been withdrawn.")
    if text == post.text:
        return
    if version != post.version:
        raise EditedMeanwhile(post)
    by_gm = post.lines.filter(entry__by_gm=True).exists()
    if by_gm and not entry.member.is_gm:
        raise Refused("You wrote that as a GM, and are no longer one.")
    live = rolls.is_live(post, by_gm=by_gm)
    now, before = posts.parts(posts.checked(text)), posts.parts(post.text)
    for new, old in zip(now, before, strict=True):
        if rolls.in_text(new, live=live) != rolls.in_text(old, live=live):
            raise Refused(
                "An edit cannot add, change or remove a roll. Put a new one in a new post."
            )
    if now[0] != before[0]:
        _reword(entry, post, "edits", text=text, is_edited=True)
    else:
        # A mark would tell the table that the post has a part which they cannot read.
        entry.update(post, text=text)
        audience = posts.writer_and_gms(post, by_gm=by_gm)
        entry.say(entry.member, f"edits {post}", tag=Tag.ROUTINE, audience=audience)


@action(keeper_of("post"))
def withdraw_post(entry: OpenEntry, post: Post) -> None:
    _reword(entry, post, "withdraws", is_withdrawn=True)
    for ask in entry.read_all(Ask.objects.filter(post=post)):
        entry.delete(ask)


def _reword(entry: OpenEntry, post: Post, verb: str, **values: object) -> None:
    if entry.update(post, **values):
        entry.say(entry.member, f"{verb} {post}", tag=Tag.ROUTINE, about=post)
        # Open pages are then sent the post's own entry again.
        entry.record.names_earlier = True


@action(GM)
def start_scene(entry: OpenEntry, post: Post, title: str) -> None:
    """With no title, the scene before runs on."""
    if post.audience != TABLE:
        raise Refused("A scene starts at a post that everyone can read.")
    was = post.scene
    if entry.update(post, scene=title):
        text = f"starts the scene “{title}”" if title else f"takes away the title “{was}”"
        entry.say(entry.member, text, tag=Tag.ROUTINE)


@action(GM)
def ask_for_answers(entry: OpenEntry, post: Post, player_ids: list[UUID]) -> None:
    """A new question replaces an earlier one, and starts the clock again."""
    audience = post.audience
    asked = [each for each in listeners(entry.member) if each.seat.pk in player_ids]
    if len(asked) < len(set(player_ids)) or not all(each.seat.hears(audience) for each in asked):
        raise Refused("Only players who can read the post can be asked to answer it.")
    is_whispered = audience != TABLE
    for player in asked:
        earlier = Ask.objects.filter(player=player.seat, is_whispered=is_whispered)
        for ask in entry.read_all(earlier):
            entry.delete(ask)
        entry.create(Ask(post=post, player=player.seat, is_whispered=is_whispered))
    names = get_text_list([each.name for each in asked], "and")
    entry.say(entry.member, f"asks {names} to answer", tag=Tag.CALL, audience=audience)


@action(keeper_of("ask"))
def pass_ask(entry: OpenEntry, ask: Ask) -> None:
    who = ask.player.characters.played_tonight() or ask.player
    entry.say(who, "passes", "No answer is awaited", tag=Tag.ROUTINE, about=ask)
    entry.delete(ask)


def close_asks(entry: OpenEntry) -> None:
    """A post answers what was asked of its player.

    Table talk answers only table talk, unless they have no character to speak as. A whisper answers
    only a whisper, or the table would see from the list that there had been one.
    """
    for post, line in posts.written_in(entry):
        owner = post.character and entry.read(Character, post.character).owner
        player = owner or entry.member
        is_open = line.audience == TABLE and not entry.intent.secret
        is_talk = post.voice == Post.Voice.ASIDE and is_open
        for ask in entry.read_all(Ask.objects.filter(player=player).select_related("post")):
            is_enough = not is_talk or ask.post.voice == Post.Voice.ASIDE
            is_heard = is_open or (ask.is_whispered and player.hears(line.audience))
            if is_heard and (is_enough or not player.characters.living()):
                entry.delete(ask)


@action(GM)
def set_deadline(entry: OpenEntry, hours: int | None) -> None:
    deadline = next(iter(entry.read_all(Deadline.objects.filter(campaign=entry.campaign))), None)
    if hours == (deadline and deadline.hours):
        return
    if deadline:
        entry.delete(deadline)
    new = entry.create(Deadline(hours=hours)) if hours else None
    entry.say(entry.member, f"sets a deadline of {new}" if new else "lifts the deadline")


@action(GM, undoable=False)
def miss_deadline(entry: OpenEntry, who: str, outcome: str, audience: str) -> None:
    """It only says so. What is then done for them is an entry of its own, which can be undone."""
    entry.say(who, "misses the deadline", outcome, tag=Tag.CALL, audience=audience)


@action(GM_OR_THAT_PLAYER, undoable=False)
def go_away(entry: OpenEntry, player_id: UUID, friend_id: UUID | None) -> None:
    """With no friend, the GMs play for them. Coming back reverses it."""
    players = entry.campaign.members.filter(active=True, is_gm=False)
    player = players.filter(pk=player_id).first()
    friend = players.filter(pk=friend_id).first() if friend_id else None
    if player is None or (friend_id and friend in (None, player)):
        raise Refused("They are no longer a player at this table.")
    set_away(player, friend, is_away=True)
    entry.say(player, "is away", f"{friend or 'The GM'} plays for them")


@action(GM_OR_THAT_PLAYER, undoable=False)
def come_back(entry: OpenEntry, player_id: UUID) -> None:
    if player := entry.campaign.members.filter(pk=player_id, is_away=True).first():
        set_away(player, None, is_away=False)
        entry.say(player, "is back")
