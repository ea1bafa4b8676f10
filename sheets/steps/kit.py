"""Putting things and coins on a sheet."""

from typing import Any

from campaigns.models import next_position
from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry
from rules.gear import is_taken_up
from sheets.models import Character, Item, Stash, StashedItem
from sheets.models.item import Stock
from sheets.models.thing import Kind
from sheets.reading import Reader
from sheets.steps import ammunition, stacks
from sheets.validators import MAX_COINS


def describe(
    entry: OpenEntry, name: str, usage_die: int | None, kind: Kind = Kind.GEAR
) -> dict[str, Any]:
    """A new thing called `name`, as the library has it if it does. Typed dice win."""
    return Reader(entry.campaign).read(name, usage_die, kind).values


def add(
    entry: OpenEntry, character: Character, name: str, usage_die: int | None, kind: Kind = Kind.GEAR
) -> Stock:
    return receive(entry, character, describe(entry, name, usage_die, kind))


def receive(entry: OpenEntry, to: Character | None, values: dict[str, Any]) -> Stock:
    """Gear joins its like on a sheet, or with None in the stash, or else gets a row there."""
    if not to:
        return stacks.join(entry, None, values) or entry.create(StashedItem(**values))
    thing = stacks.join(entry, to, values) or entry.create(Item(**values | _on_arrival(values, to)))
    ammunition.load_weapons(entry, to)
    return thing


def move(entry: OpenEntry, thing: Stock, to: Character | None, quantity: int | None = None) -> str:
    """Hand a thing to a character, or with None to the stash. Returns words for what went.

    All of it goes, unless `quantity` says how many.
    """
    is_whole = quantity in (None, thing.quantity)
    values = thing.description if is_whole else stacks.split_off(entry, thing, quantity or 0)
    if not is_whole:
        receive(entry, to, values)
    elif isinstance(thing, Item) and to:
        _hand_over(entry, thing, to)
    else:
        part_with(entry, thing)
        receive(entry, to, values)
    return StashedItem(**values).full_noun


def is_put_on(thing: Stock, character: Character) -> bool:
    """Whether a character wears or holds this as soon as they have it."""
    worn = character.items.filter(held=True).exclude(armor="")
    return is_taken_up(
        can_parry=thing.can_parry,
        armor=thing.armor,
        is_body_armor=thing.is_body_armor,
        wears_armor=thing.is_body_armor and any(i.is_body_armor and i != thing for i in worn),
    )


def part_with(entry: OpenEntry, thing: Stock) -> None:
    if isinstance(thing, Item):
        ammunition.unload(entry, thing)
    entry.delete(thing)
    if isinstance(thing, Item):
        ammunition.load_weapons(entry, thing.character)


def add_coins(entry: OpenEntry, purse: Character | Stash, delta: int) -> str:
    before = purse.coins
    if before + delta < 0:
        raise Refused(f"{purse} has {coins(before) if before else 'no coins'}.")
    if before + delta > MAX_COINS:
        raise Refused(f"{purse} can hold {coins(MAX_COINS)} at most.")
    entry.update(purse, coins=before + delta)
    return f"Coins {before:,} → {purse.coins:,}"


def coins(amount: int) -> str:
    return f"{abs(amount):,} coin{'s' * (abs(amount) != 1)}"


def _hand_over(entry: OpenEntry, item: Item, to: Character) -> None:
    values, giver = item.description, item.character
    if stacks.join(entry, to, values):
        part_with(entry, item)
    else:
        # It keeps its row, so that its history and earlier entries' undo follow it.
        ammunition.unload(entry, item)
        entry.update(item, bonded=values["bonded"], **_on_arrival(values, to))
        ammunition.load_weapons(entry, giver)
    ammunition.load_weapons(entry, to)


def _on_arrival(values: dict[str, Any], character: Character) -> dict[str, Any]:
    thing = StashedItem(**values)
    return {
        "character": character,
        "position": next_position(character.items),
        "held": is_put_on(thing, character) or (thing.held and thing.kind == Kind.WEAPON),
        "bound": str(character.pk) in thing.bonded,
    }
