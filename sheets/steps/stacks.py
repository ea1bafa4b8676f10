"""Things that come several at a time: "3 × Rime shard"."""

from typing import Any

from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry
from sheets.models import Character, Item, StashedItem
from sheets.models.item import Stock
from sheets.models.thing import THING_FIELDS, Kind
from sheets.validators import QUANTITY

# Players must not learn of a GM's note from two things that do not stack.
_ALIKE_IN = [name for name in THING_FIELDS if name not in ("gm_note", "price")]


def split_off(entry: OpenEntry, thing: Stock, quantity: int) -> dict[str, Any]:
    """Take some from a stack, and describe them. The bundle that is open stays behind."""
    if not 0 < quantity < thing.quantity:
        raise Refused(f"There are only {thing.quantity} of {thing.noun}.")
    entry.update(thing, quantity=thing.quantity - quantity)
    unopened = {"usage_die": thing.full_usage_die, "fired": False}
    if nature := thing.nature:
        unopened["nature"] = nature | {"usage_die": nature.get("full_usage_die")}
    return thing.description | unopened | {"quantity": quantity}


def join(entry: OpenEntry, character: Character, values: dict[str, Any]) -> Item | None:
    """Add unopened gear to the same thing on a sheet. None if it needs a row of its own."""
    new = StashedItem(**values)
    is_one_of_a_kind = new.is_unidentified or new.uses_per_rest or new.binding_cost or new.armor
    if new.kind != Kind.GEAR or is_one_of_a_kind or new.usage_die != new.full_usage_die:
        return None
    for item in entry.read_all(character.items.filter(name=new.name)):
        is_alike = all(getattr(item, name) == getattr(new, name) for name in _ALIKE_IN)
        total = item.quantity + new.quantity - item.is_used_up
        if is_alike and not item.is_unidentified and total <= QUANTITY.high:
            notes = "\n".join(
                dict.fromkeys([*item.gm_note.splitlines(), *new.gm_note.splitlines()])
            )
            die = item.usage_die or new.usage_die
            entry.update(item, quantity=total, usage_die=die, gm_note=notes[:2000])
            return item
    return None
