"""The session on the table's screens. The archive's own pages refetch instead."""

from datetime import timedelta

from archive import moves
from archive.models import GameSession, ReadyMade, SessionNote
from campaigns.models import Campaign
from engine import access
from engine.live.regions import Context, RegionRequest, gms, members_and_room, region
from engine.live.revisions import Rows
from sheets.models import Character
from world.live_text import rendering
from world.regions.pages import NAMED, directory_of

# After these, a card leaves without being dismissed.
PREVIOUSLY_LASTS = timedelta(minutes=20)
JOURNAL_IS_ASKED_FOR = timedelta(days=3)

SESSIONS = Rows(GameSession)


@region("world/notes.html#note", *NAMED, Rows(SessionNote), of=SessionNote, slot="linked-note")
def linked_session_note(request: RegionRequest, note: SessionNote) -> Context:
    by_player = bool(note.author_name)
    return {"text": rendering.render(note.text, directory_of(request), by_player=by_player)}


@region(
    "archive/move_button.html",
    Rows(Character, own=True, counters=()),
    of=Character,
    slot="sheet-menu",
)
def move_button(request: RegionRequest, character: Character) -> Context | None:
    is_offered = moves.is_plain(request.member.campaign) and access.owns(request.member, character)
    return {"character": character} if is_offered and not character.deleted else None


@region("archive/session_control.html", SESSIONS, can_see=gms, shared=True, slot="screen-bar")
def session_control(request: RegionRequest) -> Context:
    latest = request.load(_latest_session)
    return {"playing": latest if latest and not latest.ends else None}


@region(
    "archive/session_control.html#button", SESSIONS, can_see=gms, shared=True, slot="lone-tools"
)
def session_button(request: RegionRequest) -> Context:
    return session_control.context(request) or {}


@region(
    "archive/cards.html#previously", SESSIONS, can_see=members_and_room, shared=True, slot="room"
)
def previously_in_room(request: RegionRequest) -> Context | None:
    return _previously(request)


@region(
    "archive/cards.html",
    SESSIONS,
    Rows(SessionNote),
    Rows(Character, own=True, counters=()),
    of=Character,
    slot="prompts",
)
def session_card(request: RegionRequest, character: Character) -> Context | None:
    """A reminder as a session begins, and a request for a line of journal once it has ended."""
    member = request.member
    if character.owner_id != member.pk or member.campaign.finished:
        return None
    session = request.load(_latest_session)
    if not (session and session.ends):
        return _previously(request)
    was_asked = session.asks_journals and str(member) in session.players
    if not was_asked or session.notes.filter(author=member).exists():
        return None
    until = session.ends + JOURNAL_IS_ASKED_FOR
    return {"session": session, "character": character, "until": until}


@region("archive/ready_made.html", Rows(ReadyMade), shared=True, slot="new-character")
def ready_made(request: RegionRequest) -> Context | None:
    member = request.member
    untaken = ReadyMade.objects.filter(campaign=member.campaign, is_taken=False)
    if not (waiting := [each for each in untaken if each.is_seen_by(member)]):
        return None
    return {
        "waiting": waiting,
        "is_gm": member.is_gm,
        "any_hidden": not all(each.is_offered for each in waiting),
        "campaign_id": member.campaign_id,
    }


def _previously(request: RegionRequest) -> Context | None:
    session = request.load(_latest_session)
    if not session or session.ends or not session.previously:
        return None
    return {"session": session, "until": session.starts + PREVIOUSLY_LASTS}


def _latest_session(campaign: Campaign) -> GameSession | None:
    return GameSession.objects.filter(campaign=campaign).last()
