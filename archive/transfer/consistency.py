"""What must hold between a file's rows, because the actions always keep it so."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import pairwise
from typing import TypeVar
from uuid import UUID

from archive.models import GameSession, SessionNote
from archive.transfer.checks import InvalidExport, need
from campaigns.models import RollTable, Tracked
from encounters.models import Combatant, Defence, Foe
from journeys.models import Calendar, Day, Journey, Leg
from journeys.validators import MAX_DAYS_AHEAD
from library.reading.ranges import check_cover
from library.reading.text import Unreadable
from rules import dice
from rules.tables import Role
from sheets.models import Body, Call, Character, CharacterNote, Stash
from world.models import Page

Row = TypeVar("Row")


def only(kind: type[Row], rows: list[Tracked]) -> list[Row]:
    return [row for row in rows if isinstance(row, kind)]


def check_sheets(rows: list[Tracked], portraits: Collection[UUID]) -> None:
    for body in (row for row in rows if isinstance(row, Body)):
        need(body.hp <= body.max_hp, f"{body} has more HP than their maximum.")
    notes = Counter((note.character_id, note.kind) for note in only(CharacterNote, rows))
    for character in only(Character, rows):
        need(character.permanent >= character.tarring, f"{character} is below their tarring floor.")
        need(character.hp == 0 or not character.fate, f"{character} has HP, yet is Out of Action.")
        need(character.portrait in (None, *portraits), f"The portrait of {character} is missing.")
        has_notes = all(notes[character.pk, kind] == 1 for kind in CharacterNote.Kind)
        need(has_notes, f"{character} must have one of each kind of note.")
    for call in only(Call, rows):
        need(call.ability or call.kind == Call.Kind.DEFENCE, "A call for a test names no ability.")


def check_campaign(rows: list[Tracked], portraits: Collection[UUID]) -> None:
    check_sheets(rows, portraits)
    _check_fights(rows)
    _check_sessions(rows)
    _check_journeys(rows)
    notes_pages = sum(page.holds_gm_notes for page in only(Page, rows))
    need(notes_pages == 1, "It must have one page for the GM notes.")
    need(len(only(Stash, rows)) == 1, "It must have one stash.")
    tables = only(RollTable, rows)
    roles = sorted(table.role for table in tables if table.role)
    need(roles == sorted(Role), "It must have one stigma, one tarring and one Out of Action table.")
    for table in tables:
        need(table.rows, f"The table {table} has no rows.")
        try:
            check_cover(list(enumerate(table.table.rows, 1)), dice.parse(table.dice), "roll")
        except Unreadable as error:
            raise InvalidExport(f"The table {table}: {error.problems[0]}") from None


def _check_fights(rows: list[Tracked]) -> None:
    combatants = only(Combatant, rows)
    for each in combatants:
        bodies = [body for body in (each.character, each.companion, each.foe) if body]
        need(len(bodies) == 1, "A combatant must be one character, companion or foe.")
        need(
            not each.foe or each.foe.encounter_id == each.encounter_id,
            f"{each} is in the wrong fight.",
        )
        call = each.initiative
        is_own = not call or (call.kind, call.character) == (Call.Kind.INITIATIVE, each.character)
        need(is_own, f"{each} has someone else's initiative.")
    places = Counter(each.foe_id for each in combatants)
    for foe in only(Foe, rows):
        need(places[foe.pk] == 1, f"{foe} must have one place in its fight.")
    fighting = {
        (c.character_id, c.encounter_id)
        for c in combatants
        if c.encounter.is_running and not c.left
    }
    for character in only(Character, rows):
        is_there = not character.fighting_in or (character.pk, character.fighting_in) in fighting
        need(is_there, f"{character} is in a fight that is not running.")
    defences = only(Defence, rows)
    need(len({d.call_id for d in defences}) == len(defences), "Two defences share a call.")
    for defence in defences:
        encounters = {
            defence.encounter_id,
            defence.attacker.encounter_id,
            defence.target.encounter_id,
        }
        is_whole = len(encounters) == 1 and defence.call.character == defence.target.player
        need(is_whole, f"The defence against {defence} does not fit its fight.")


def _check_sessions(rows: list[Tracked]) -> None:
    sessions = sorted(only(GameSession, rows), key=lambda session: session.starts)
    write_ups = Counter(note.session_id for note in only(SessionNote, rows) if not note.author_name)
    for session in sessions:
        need(
            not session.ends or session.ends >= session.starts, f"{session} ends before it starts."
        )
        need(write_ups[session.pk] == 1, f"{session} must have one write-up.")
    for earlier, later in pairwise(sessions):
        need(earlier.ends and earlier.ends < later.starts, f"{earlier} overlaps {later}.")


def _check_journeys(rows: list[Tracked]) -> None:
    legs: dict[UUID, list[Leg]] = defaultdict(list)
    days: dict[UUID, list[int]] = defaultdict(list)
    for leg in only(Leg, rows):
        legs[leg.journey_id].append(leg)
    for day in only(Day, rows):
        days[day.journey_id].append(day.number)
    journeys = only(Journey, rows)
    for journey in journeys:
        own, name = legs[journey.pk], f"The journey to {journey.goal}"
        need(own, f"{name} has no legs.")
        has_begun = any(leg.travelled for leg in own)
        need(has_begun or journey.is_prepared, f"{name} has not been along any of its legs.")
        need(not (has_begun and journey.is_prepared), f"{name} has been travelled, yet not begun.")
        ahead = sum(leg.days - leg.travelled for leg in own)
        need(ahead <= MAX_DAYS_AHEAD, f"{name} has over {MAX_DAYS_AHEAD} days ahead.")
        is_whole = sorted(days[journey.pk]) == list(range(1, journey.day + 1))
        need(is_whole, f"{name} must have one day for each that it has lasted.")
    calendars = only(Calendar, rows)
    need(len(calendars) <= 1, "It must have at most one calendar.")
    going = sorted(pk for each in journeys if each.is_under_way for pk in each.travellers)
    is_agreed = going == sorted({pk for each in calendars for pk in each.on_the_road})
    need(is_agreed, "Its journeys and its calendar disagree on who is on the road.")
