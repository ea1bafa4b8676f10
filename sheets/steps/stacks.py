"""Things that come several at a time: "3 × Rime shard"."""

from typing import Any

from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry
from sheets.models import Character, StashedItem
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


def join(entry: OpenEntry, holder: Character | None, values: dict[str, Any]) -> Stock | None:
    """Add gear to the same thing on a sheet, or with None in the stash.

    Returns None if it needs a row of its own.
    """
    new = StashedItem(**values)
    is_one_of_a_kind = new.is_unidentified or new.uses_per_rest or new.binding_cost or new.armor
    if new.kind not in (Kind.GEAR, Kind.WEAPON) or is_one_of_a_kind or new.is_used_up:
        return None
    kept = holder.items if holder else StashedItem.objects.filter(campaign=entry.campaign)
    stacks: list[Stock] = entry.read_all(kept.filter(name=new.name))
    for stack in stacks:
        total = stack.quantity + new.quantity - stack.is_used_up
        # A stack has one open bundle at most.
        if (
            total > QUANTITY.high
            or not _are_alike(stack, new)
            or (_is_open(stack) and _is_open(new))
        ):
            continue
        top = stack if _is_open(stack) else new
        notes = dict.fromkeys([*stack.gm_note.splitlines(), *new.gm_note.splitlines()])
        entry.update(
            stack, quantity=total, usage_die=top.usage_die, gm_note="\n".join(notes)[:2000]
        )
        if new.fired:
            entry.update(stack, fired=True)
        if stack.price is None and new.price is not None:
            entry.update(stack, price=new.price)
        return stack
    return None


def _is_open(thing: Stock) -> bool:
    return not thing.is_used_up and (thing.fired or thing.usage_die != thing.full_usage_die)


def _are_alike(stack: Stock, new: Stock) -> bool:
    """Supplies join whatever was paid for them, but two gems of different worth stay apart."""
    is_worth_the_same = new.full_usage_die or len({stack.price, new.price} - {None}) < 2
    is_the_same = all(getattr(stack, name) == getattr(new, name) for name in _ALIKE_IN)
    return bool(is_the_same and is_worth_the_same and not stack.is_unidentified)
