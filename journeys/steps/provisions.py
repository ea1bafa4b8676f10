"""A day's food and light."""

from uuid import UUID

from campaigns.models import Tag
from engine.log.open_entry import OpenEntry
from journeys.packs import Carried, Packs
from sheets.models import Character
from sheets.models.thing import Provision, Thing
from sheets.steps import hunger, supplies


def open_packs(entry: OpenEntry, party: list[Character]) -> Packs:
    return Packs(entry.read_all(Packs.of(entry.campaign, party).things))


def eat(entry: OpenEntry, packs: Packs, party: list[Character]) -> list[Character]:
    """Each eats their own food, or else the stash's. Returns those who go hungry."""
    for character in entry.recording.in_turn(party):
        if food := packs.food(character) or packs.food(None):
            _eat(entry, packs, food[0], character)
            hunger.feed(entry, character)
        else:
            hunger.go_hungry(entry, character)
    return [character for character in party if character.hunger]


def light_the_way(entry: OpenEntry, packs: Packs, picked: UUID | None = None) -> bool:
    """Whether the party has light."""
    lights = packs.lights(picked)
    if lights and lights[0].usage_die:
        supplies.roll_usage(entry, lights[0], user="The party")
    return bool(lights)


def mark(entry: OpenEntry, food: list[Thing], light: list[Thing], unmarked: list[Thing]) -> None:
    marks = ((food, Provision.FOOD.value), (light, Provision.LIGHT.value), (unmarked, ""))
    for things, provision in marks:
        changed = [thing for thing in things if entry.update(thing, provision=provision)]
        # A line for each audience, since players must not learn the names in the library.
        for audience in dict.fromkeys(thing.audience for thing in changed):
            named = dict.fromkeys(thing.name for thing in changed if thing.audience == audience)
            text = f"marks as {provision or 'neither food nor light'}: {', '.join(named)}"
            entry.say(entry.member, text, tag=Tag.ROUTINE, audience=audience)


def _eat(entry: OpenEntry, packs: Packs, food: Carried, eater: Character) -> None:
    if food.usage_die:
        supplies.roll_usage(entry, food, user=eater)
    elif food.quantity > 1:
        entry.update(food, quantity=food.quantity - 1)
        entry.say(eater, f"eats {food.noun}", f"{food.quantity} left")
    else:
        entry.say(eater, f"eats the last of {food.noun}", tag=Tag.USED_UP)
        packs.things.remove(food)
        entry.delete(food)
