"""Going without food, and eating again."""

from campaigns.models import Tag
from engine.log.open_entry import OpenEntry
from rules.hunger import MEANING, Hunger
from sheets.models import Character


def go_hungry(entry: OpenEntry, character: Character) -> None:
    hunger, hindered = Hunger(character.hunger).after_no_food(character.hindered)
    entry.update(character, hunger=hunger, hindered=hindered)
    entry.say(character, "goes hungry", MEANING, tag=Tag.HARM, stress="hungry")


def feed(entry: OpenEntry, character: Character) -> None:
    if not (before := Hunger(character.hunger)):
        return
    hunger, hindered = before.after_a_meal(character.hindered)
    entry.update(character, hunger=hunger, hindered=hindered)
    ended = before.ended_by_a_meal
    entry.say(character, "eats at last", f"No longer {ended}" if ended else "", tag=Tag.HEALING)
