"""Putting things and coins on a sheet."""

from typing import Any

from campaigns.models import next_position
from campaigns.refusals import Refused
from campaigns.text.names import find_named
from engine.log.open_entry import OpenEntry
from rules.attacks import is_taken_up
from rules.stand_ins.weapon_words import weapon_called
from sheets.models import Character, Equipment, Item, Stash, StashedItem
from sheets.models.item import Stock
from sheets.models.thing import Kind
from sheets.steps import ammunition, stacks
from sheets.validators import MAX_COINS, QUANTITY, split_dice, split_quantity


def describe(
    entry: OpenEntry, name: str, usage_die: int | None, kind: Kind = Kind.GEAR
) -> dict[str, Any]:
    """A new thing called `name`, as the library has it if it does. Typed dice win."""
    values, quantity = _from_library(entry, name), 1
    if not values and (counted := _counted(entry, name)):
        name, quantity = counted
        values = _from_library(entry, name)
    if not values and kind == Kind.GEAR:
        values = _typed_weapon(entry, name)
    values = values or {"name": name, "kind": kind}
    size = usage_die or values.get("full_usage_die")
    return {**values, "usage_die": size, "full_usage_die": size, "quantity": quantity}


def add(
    entry: OpenEntry, character: Character, name: str, usage_die: int | None, kind: Kind = Kind.GEAR
) -> Item:
    values = describe(entry, name, usage_die, kind)
    return _put_on_sheet(entry, Item(**values, **_on_arrival(values, character)))


def receive(entry: OpenEntry, character: Character, values: dict[str, Any]) -> Item:
    """Gear that was bought or found joins its like on the sheet."""
    joined = stacks.join(entry, character, values)
    return joined or _put_on_sheet(entry, Item(**values | _on_arrival(values, character)))


def move(entry: OpenEntry, thing: Stock, to: Character | None) -> Stock:
    """Hand all of a thing to a character, or with None to the stash."""
    values = thing.description
    if isinstance(thing, Item) and to:
        # It keeps its row, so that its history and earlier entries' undo follow it.
        giver = thing.character
        ammunition.unload(entry, thing)
        entry.update(thing, bonded=values["bonded"], **_on_arrival(values, to))
        for character in (giver, to):
            ammunition.load_weapons(entry, character)
        return thing
    part_with(entry, thing)
    if to:
        return _put_on_sheet(entry, Item(**values | _on_arrival(values, to)))
    return entry.create(StashedItem(**values))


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


def _on_arrival(values: dict[str, Any], character: Character) -> dict[str, Any]:
    is_needed = is_taken_up(can_parry=bool(values.get("can_parry")), armor=values.get("armor", ""))
    return {
        "character": character,
        "position": next_position(character.items),
        "held": bool(values.get("held")) or is_needed,
        "bound": str(character.pk) in values.get("bonded", ()),
    }


def _put_on_sheet(entry: OpenEntry, item: Item) -> Item:
    entry.create(item)
    ammunition.load_weapons(entry, item.character)
    return item


def _from_library(entry: OpenEntry, name: str) -> dict[str, Any]:
    library = Equipment.objects.filter(campaign=entry.campaign)
    known = find_named(library.values_list("name", flat=True), name)
    return library.filter(name=known)[0].description if known else {}


def _counted(entry: OpenEntry, typed: str) -> tuple[str, int] | None:
    """Reads “3 x Rime shard”. With no times sign it takes a name from the library, as in
    “3 torches”, since “50 feet of rope” is one thing."""
    name, quantity = split_quantity(typed)
    if quantity is None:
        count, _, name = typed.partition(" ")
        if not count.isdecimal():
            return None
        known = _from_library(entry, name) or _from_library(entry, name.removesuffix("s"))
        name, quantity = known.get("name", ""), int(count)
    return (name, quantity) if name and QUANTITY.low <= quantity <= QUANTITY.high else None


def _typed_weapon(entry: OpenEntry, typed: str) -> dict[str, Any]:
    """Reads “Short bow d6”. Dice after any other name could mean anything, and stay in it."""
    name, damage = split_dice(typed)
    if not damage:
        return {}
    values = _from_library(entry, name) or {"name": name, **weapon_called(name)}
    return values | {"damage": damage} if values.get("kind") == Kind.WEAPON else {}
