from collections.abc import Mapping

from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.validators import MAX_NUMBER
from engine.log.open_entry import OpenEntry
from rules import dice
from sheets.models import Character
from sheets.models.character import MAX_LEVELS
from sheets.steps import corruption, edits, wounds


def level_up(
    entry: OpenEntry, character: Character, hp_gain: str, scores: Mapping[str, int]
) -> None:
    wounds.check_alive(character)
    if character.level >= MAX_LEVELS:
        raise Refused(f"A sheet holds up to Level {MAX_LEVELS}.")
    roll = dice.parse(hp_gain).roll(entry.roller, "HP")
    max_hp = min(MAX_NUMBER, character.max_hp + max(0, roll.total))
    changes = {"max_hp": max_hp, **scores}
    details = edits.describe(character, changes)
    entry.update(character, level=character.level + 1, **changes)
    corruption.store(entry, character, character.corruption.settled())
    text = f"reaches Level {character.level}"
    entry.say(character, text, *details, dice=roll.dice, tag=Tag.LEVEL)
