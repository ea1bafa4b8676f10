"""Keeping gear, effects and features."""

from typing import Any

from campaigns.models import Tag, next_position
from campaigns.refusals import Refused
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character, Item, StashedItem
from sheets.steps import ammunition, edits, identification, kit
from sheets.validators import QUANTITY


@action(keeper_of("character"))
def add_item(entry: OpenEntry, character: Character, values: dict[str, Any]) -> None:
    edits.check_may_edit(entry, character)
    identification.check_may_write(entry, None, values)
    full = values.get("full_usage_die") or values.get("usage_die") or None
    now = full if values.get("usage_die") is None else values["usage_die"]
    values = identification.disguised(values | {"usage_die": now, "full_usage_die": full})
    item = Item(character=character, position=next_position(character.items), **values)
    entry.create(item)
    ammunition.load_weapons(entry, character)
    entry.say(character, f"adds {item.full_noun}", tag=Tag.ROUTINE)


@action(keeper_of("character"))
def add_by_name(entry: OpenEntry, character: Character, name: str, usage_die: int | None) -> None:
    """The library's entry of that name, a weapon for “Short bow d6”, or plain gear."""
    edits.check_may_edit(entry, character)
    values = kit.describe(entry, name, usage_die)
    kit.receive(entry, character, values)
    entry.say(character, f"adds {StashedItem(**values).full_noun}", tag=Tag.ROUTINE)


@action(keeper_of("item"))
def wear(entry: OpenEntry, item: Item, *, on: bool) -> None:
    """Put it on or take it up, or else take it off or put it away."""
    character = item.character
    if on and not item.is_wearable:
        raise Refused(f"Wearing or holding {item.noun} would change nothing.")
    before = character.worn_armor
    if entry.update(item, held=on):
        verbs = ("takes up", "puts away") if item.goes_in_hand else ("puts on", "takes off")
        after = character.worn_armor
        armor = f"Armor {before} → {after}" if after != before else f"Armor stays {before}"
        entry.say(character, f"{verbs[not on]} {item.noun}", item.armor and armor)


@action(keeper_of("item"))
def edit_item(entry: OpenEntry, item: Item, changes: dict[str, Any]) -> None:
    edits.check_may_edit(entry, item)
    changes = identification.edit(entry, item, changes)
    entry.update(item, fires=item.ammunition_name)
    details = edits.describe(item, changes)
    if "fires" in changes:
        changes = {"ammunition": None, **changes}
    if not details:
        return
    entry.say(item.character, f"edits {item.noun}", *details, tag=Tag.ROUTINE)
    if "name" in changes and item.is_used_up:
        # Weapons stay linked to renamed ammunition, unless it is used up.
        ammunition.unload(entry, item)
    entry.update(item, **changes)
    entry.update(item, **item.settled_dice(refills=bool(changes.get("full_usage_die"))))
    if item.usage_die is None:
        entry.update(item, fired=False)
    ammunition.load_weapons(entry, item.character)


@action(GM)
def identify(entry: OpenEntry, item: Item) -> None:
    identification.identify(entry, item)


@action(keeper_of("item"))
def change_quantity(entry: OpenEntry, item: Item, delta: int) -> None:
    if delta > 0:
        edits.check_may_edit(entry, item)
    before, after = item.quantity, item.quantity + delta
    if after < QUANTITY.low:
        raise Refused(f"{item.character} has only {before}. Drop {item.noun} to have none.")
    if after > QUANTITY.high:
        raise Refused(f"A stack holds {QUANTITY.high} at most.")
    if item.is_used_up:
        raise Refused(f"Refill {item.noun} first.")
    if entry.update(item, quantity=after):
        entry.say(item.character, f"now has {item.full_noun}", f"Had {before}", tag=Tag.ROUTINE)


@action(keeper_of("item"))
def refill(entry: OpenEntry, item: Item) -> None:
    edits.check_may_edit(entry, item)
    if not item.full_usage_die:
        raise Refused(f"Edit {item.noun}, and give it a usage die.")
    if entry.update(item, usage_die=item.full_usage_die, fired=False):
        entry.say(item.character, f"refills {item.full_noun}")


@action(keeper_of("item"))
def move_item(entry: OpenEntry, item: Item, *, up: bool) -> None:
    section = entry.read_all(item.character.items.filter(kind=item.kind))
    place = section.index(item) + (-1 if up else 1)
    if 0 <= place < len(section):
        neighbour, position = section[place], item.position
        entry.update(item, position=neighbour.position)
        entry.update(neighbour, position=position)
        entry.say(item.character, f"moves {item.noun} {'up' if up else 'down'}", tag=Tag.ROUTINE)


@action(keeper_of("item"))
def give_item(entry: OpenEntry, item: Item, to: Character, quantity: int | None = None) -> None:
    """All of it, unless `quantity` says how many."""
    giver = item.character
    if to == giver:
        raise Refused(f"{to} already has {item.noun}.")
    entry.say(giver, f"gives {kit.move(entry, item, to, quantity)} to {to}")


@action(keeper_of("item"))
def drop_item(entry: OpenEntry, item: Item) -> None:
    entry.say(item.character, f"drops {item.full_noun}", tag=Tag.ROUTINE)
    kit.part_with(entry, item)
