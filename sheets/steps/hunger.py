"""Going without food, and eating again."""

from campaigns.models import Tag
from engine.log.open_entry import OpenEntry
from rules.effects import HUNGER_MEANS
from sheets.models import Character


def go_hungry(entry: OpenEntry, character: Character) -> None:
    entry.update(character, hunger=Character.Hunger.HUNGRY)
    entry.say(character, "goes hungry", HUNGER_MEANS, tag=Tag.HARM, stress="hungry")


def feed(entry: OpenEntry, character: Character) -> None:
    if entry.update(character, hunger=""):
        entry.say(character, "eats at last", "No longer hungry", tag=Tag.HEALING)
