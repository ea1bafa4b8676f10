"""Game sessions. Their boundaries are corrected by moving them, so they have no undo."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from archive import timeline

# An action is registered when its module loads, and these are kept beside their file formats.
from archive.adventures.importing import import_adventure  # noqa: F401
from archive.adventures.ready_made import offer_characters, take_character  # noqa: F401
from archive.models import GameSession, SessionNote
from archive.transfer.character import import_character  # noqa: F401
from campaigns.models import Tag, next_position
from campaigns.refusals import Refused
from engine.access import GM, MEMBER
from engine.log.action import action
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from journeys.steps import calendar
from rules.rests import Rest
from sheets.models import Character
from sheets.steps import kit, levels, rests


@action(GM, undoable=False)
def start_session(entry: OpenEntry, title: str, players: list[str]) -> None:
    session = GameSession(title=title, players=players, starts=entry.record.at)
    session.previously = timeline.previously(entry.campaign)
    _open(entry, session)
    entry.say(session, "begins", ", ".join(players), tag=Tag.SESSION)


@action(GM, undoable=False)
def add_past_session(
    entry: OpenEntry, title: str, players: list[str], starts: datetime, ends: datetime | None
) -> None:
    session = _open(entry, GameSession(title=title, players=players, starts=starts, ends=ends))
    entry.say(entry.member, f"records the session {session}", tag=Tag.ROUTINE)


@action(GM, undoable=False, while_finished=True)
def end_session(entry: OpenEntry, session: GameSession, changes: dict[str, Any]) -> None:
    if session.ends:
        raise Refused(f"{session} has already ended.")
    entry.update(session, ends=max(entry.record.at, session.starts), **changes)
    entry.say(session, "ends", tag=Tag.SESSION)


def end_session_on_finishing(entry: OpenEntry) -> None:
    """A follower, which ends the running session when its campaign is finished."""
    # Finishing is a GM's entry that has no undo, so all others are skipped without a query.
    if entry.member.is_gm and not entry.record.undoable:
        running = GameSession.objects.filter(campaign=entry.campaign, ends=None)
        for session in running.filter(campaign__finished=True):
            end_session(Intent(entry.member, at=entry.intent.at), session, {})


@action(GM)
def reward_party(
    entry: OpenEntry,
    *,
    days: int = 0,
    coins: int = 0,
    levelling: Sequence[Character] = (),
    rest_in_light: bool = False,
) -> None:
    """What comes between two sessions. It is an entry of its own, so that it can be undone."""
    party = entry.read_all(Character.objects.party(entry.campaign.pk))
    if days:
        calendar.pass_days(entry, days)
    for character in party if coins else ():
        moved = kit.add_coins(entry, character, coins)
        entry.say(character, f"gains {kit.coins(coins)}", moved, tag=Tag.LOOT)
    # Levels go before the rest, which then heals to the new maximum.
    for character in levelling:
        levels.level_up(entry, character, f"d{character.hit_die}", {})
    if rest_in_light:
        rests.rest(entry, party, Rest.IN_LIGHT)


@action(GM, undoable=False)
def edit_session(entry: OpenEntry, session: GameSession, changes: dict[str, Any]) -> None:
    if entry.update(session, **changes):
        _check_place(session)
        entry.say(entry.member, f"edits the session {session}", tag=Tag.ROUTINE)


@action(GM, undoable=False)
def remove_session(entry: OpenEntry, session: GameSession) -> None:
    if session.notes.exclude(text="").exists():
        raise Refused("Its write-up or a journal has text. Clear those first, or move it instead.")
    entry.say(entry.member, f"removes the session {session}", tag=Tag.ROUTINE)
    entry.delete(session)


@action(MEMBER)
def write_journal(entry: OpenEntry, session: GameSession, text: str) -> None:
    author = {"author": entry.member, "author_name": str(entry.member)}
    position = next_position(session.notes)
    entry.create(SessionNote(session=session, position=position, text=text, **author))
    entry.say(entry.member, f"writes in the journal of {session}", tag=Tag.ROUTINE)


def _open(entry: OpenEntry, session: GameSession) -> GameSession:
    _check_place(entry.create(session))
    entry.create(SessionNote(session=session))
    return session


def _check_place(session: GameSession) -> None:
    if session.ends and session.ends < session.starts:
        raise Refused("A session cannot end before it starts.")
    others = GameSession.objects.filter(campaign_id=session.campaign_id).exclude(pk=session.pk)
    others = others.exclude(ends__lt=session.starts)
    if other := (others.filter(starts__lte=session.ends) if session.ends else others).first():
        raise Refused(f"That overlaps {other}. End or move that session first.")
