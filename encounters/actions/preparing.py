"""Making encounters, and putting foes in them."""

from typing import Any

from campaigns.models import GMS, Tag
from campaigns.refusals import Refused
from encounters.models import Creature, Encounter
from encounters.models.creature import stored
from encounters.steps import staging, turns
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.attacks import Attack
from sheets.steps import edits


class NotesConflict(Refused):
    def __init__(self, current: Encounter) -> None:
        super().__init__("Someone else saved these notes while you were writing.")
        self.current = current


@action(GM)
def prepare_encounter(entry: OpenEntry, name: str) -> None:
    encounter = staging.prepare(entry, name)
    entry.say(entry.member, f"prepares {encounter.noun}", tag=Tag.ROUTINE, about=encounter)


@action(GM)
def duplicate_encounter(entry: OpenEntry, encounter: Encounter, name: str) -> None:
    copy = staging.copy(entry, encounter, name)
    text = f"prepares {copy.noun}"
    entry.say(entry.member, text, f"A copy of {encounter.noun}", tag=Tag.ROUTINE, about=copy)


@action(GM)
def write_encounter_notes(entry: OpenEntry, encounter: Encounter, text: str, version: str) -> None:
    if encounter.notes_version != version and encounter.notes != text:
        raise NotesConflict(encounter)
    if entry.update(encounter, notes=text):
        entry.say(
            entry.member, f"edits the notes of {encounter.noun}", tag=Tag.ROUTINE, audience=GMS
        )


@action(GM)
def edit_encounter(entry: OpenEntry, encounter: Encounter, changes: dict[str, Any]) -> None:
    changes = dict(changes)
    meanings = changes.pop("band_meanings", {})
    details = edits.describe(encounter, changes)
    details += [f"{band} is {text or 'as usual'}" for band, text in meanings.items()]
    if entry.update(encounter, band_meanings=encounter.band_meanings | meanings, **changes):
        entry.say(
            entry.member, f"edits {encounter.noun}", *details, tag=Tag.ROUTINE, about=encounter
        )


@action(GM)
def discard_encounter(entry: OpenEntry, encounter: Encounter) -> None:
    turns.within(entry, encounter, Encounter.State.PREPARED)
    entry.say(entry.member, f"discards {encounter.noun}", tag=Tag.ROUTINE, about=encounter)
    entry.delete(encounter)


@action(GM)
def add_foes(
    entry: OpenEntry,
    encounter: Encounter,
    creature: Creature,
    count: int | str = 1,
    *,
    hidden: bool = False,
    ally: bool = False,
) -> None:
    """`count` may be dice."""
    staging.add_foes(entry, encounter, creature, count, hidden=hidden, ally=ally)


@action(GM)
def add_groups(
    entry: OpenEntry, encounter: Encounter, creatures: list[Creature], counts: list[str]
) -> None:
    for creature, count in zip(creatures, counts, strict=True):
        staging.add_foes(entry, encounter, creature, count)


@action(GM)
def make_up_foes(
    entry: OpenEntry,
    encounter: Encounter,
    name: str,
    hp: str,
    damage: str,
    count: int = 1,
    *,
    hidden: bool = False,
    ally: bool = False,
) -> None:
    attacks = [stored(Attack("Attack", damage=damage))]
    creature = Creature(name=name, hp=hp, attacks=attacks)
    staging.add_foes(entry, encounter, creature, count, hidden=hidden, ally=ally)
