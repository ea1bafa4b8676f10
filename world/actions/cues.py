"""The actions that only links in live text call."""

from encounters.models import Creature
from encounters.steps import staging
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import consequences
from sheets.models import Character
from sheets.steps import wounds
from sheets.steps.consequences import suffer


@action(GM)
def meet_foes(
    entry: OpenEntry, creature: Creature, count: str, characters: list[Character]
) -> None:
    """With no characters, the fight is only prepared."""
    encounter = staging.prepare(entry, staging.name_for(creature))
    staging.add_foes(entry, encounter, creature, count)
    if characters:
        staging.begin(entry, encounter, characters)


@action(GM, target="characters")
def inflict(entry: OpenEntry, characters: list[Character], consequence: str) -> None:
    for character in entry.recording.each(characters):
        wounds.check_alive(character)
        suffer(entry, character, consequences.parse(consequence), "")
