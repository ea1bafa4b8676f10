"""Unidentified things, and the GM's notes on things.

An unidentified row holds only how it looks, and `Stock.nature` holds the rest. Nothing that is
said here to the table depends on that nature.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

from campaigns.models import GMS, Tag
from campaigns.refusals import NotAllowed, Refused
from campaigns.text.names import mid_sentence, name_key
from engine.log.open_entry import OpenEntry
from sheets.models import Item, StashedItem
from sheets.models.item import NATURE_FIELDS, Stock
from sheets.steps import ammunition, edits, kit

# What the GM's form has beside a thing's own fields. A blank `looks_like` means identified.
SECRET_FIELDS = {"gm_note", "looks_like", "looks_notes"}
_HOLDERS_FIELDS = {"looks_like", "looks_notes", "quantity"}


def disguised(values: dict[str, Any]) -> dict[str, Any]:
    """The fields of a new thing, from values that may have `looks_like` and `looks_notes`."""
    values = dict(values)
    name, notes = values.pop("looks_like", ""), values.pop("looks_notes", "")
    if not name:
        return values
    real = StashedItem(**{field: values[field] for field in NATURE_FIELDS if field in values})
    values.pop("ammunition", None)
    return values | _disguise(real, name, notes)


def check_may_write(entry: OpenEntry, thing: Stock | None, values: dict[str, Any]) -> None:
    if entry.member.is_gm:
        return
    if thing and thing.is_unidentified:
        if values.keys() - _HOLDERS_FIELDS or values.get("looks_like") == "":
            raise NotAllowed(f"{thing} is unidentified. Only a GM can change what it is.")
    elif values.keys() & {*SECRET_FIELDS, "nature"}:
        raise NotAllowed("Only a GM can give a thing secrets.")


def edit(entry: OpenEntry, thing: Stock, changes: dict[str, Any]) -> dict[str, Any]:
    """Make those of the changes that touch a secret, and return the others."""
    check_may_write(entry, thing, changes)
    if "gm_note" in changes and entry.update(thing, gm_note=changes["gm_note"]):
        _tell_gms(entry, f"edits the GM’s note on {thing.noun}")
    name = changes.get("looks_like", thing.name if thing.is_unidentified else "")
    if not (name or thing.is_unidentified):
        return {field: value for field, value in changes.items() if field not in SECRET_FIELDS}
    if not thing.is_unidentified:
        _hide(entry, thing, name, changes.get("looks_notes", ""))
    _edit_nature(entry, thing, {f: value for f, value in changes.items() if f in NATURE_FIELDS})
    shown = {"quantity": changes["quantity"]} if "quantity" in changes else {}
    if not name:
        # The form showed the GM all that it will be, even if its nature was missing.
        _reveal(entry, thing)
        return shown
    return shown | {"name": name, "notes": changes.get("looks_notes", thing.notes)}


def identify(entry: OpenEntry, thing: Stock) -> None:
    if not thing.is_unidentified:
        raise Refused(f"{thing} is already identified.")
    if thing.nature_is_missing and not thing.sealed_nature:
        raise Refused(f"The nature of {thing.noun} is missing. Edit it, and say what it is.")
    _reveal(entry, thing)


def tell_of_missing_nature(entry: OpenEntry, thing: Stock) -> None:
    advice = (
        "It came in an export that left it out. Edit it to say what it is, "
        "or ask their earlier GM for “Export with the GM’s secrets”"
    )
    entry.say("", f"The nature of {thing.noun} is missing", advice, audience=GMS)


def _reveal(entry: OpenEntry, thing: Stock) -> None:
    looked_like, real = thing.name, thing.unsealed
    held = isinstance(real, Item) and kit.is_put_on(real, real.character)
    entry.update(thing, **real.nature_values, nature={}, held=held)
    text = f"turns out to be {thing.noun}"
    entry.say(looked_like, text, thing.notes, tag=Tag.LOOT, stress=thing.noun, about=thing)
    if isinstance(thing, Item):
        ammunition.load_weapons(entry, thing.character)


@contextlib.contextmanager
def in_truth(entry: OpenEntry, item: Item | None) -> Iterator[None]:
    """Inside the block, an unidentified item works as it really does, under the name it has."""
    if not (item and item.is_unidentified):
        yield
        return
    real, looks = item.unsealed, item.nature_values | {"nature": item.nature}
    works = real.nature_values | {"name": item.name, "notes": item.notes, "nature": {}}
    if name_key(real.fires) == name_key(real.name):
        # A thrown weapon would look for itself under a name that it does not have yet.
        works["fires"] = ""
    entry.update(item, **works)
    # Asking for its dice would name them to a player who can still cancel.
    own_roller, entry.roller = entry.roller, entry.foes_roller
    yield
    entry.roller = own_roller
    looks["nature"] = looks["nature"] | {"usage_die": item.usage_die}
    entry.update(item, **looks)
    if item.sealed_nature:
        text = f"What {item.noun} really is stays with the GM who hid it"
        entry.say("", text, "Identify shows it to everyone", item.gm_note, audience=GMS)
    elif item.nature_is_missing:
        tell_of_missing_nature(entry, item)
    else:
        entry.say("", f"{item} is really {real.noun}", real.notes, item.gm_note, audience=GMS)


def try_in_vain(entry: OpenEntry, item: Item, reason: str) -> None:
    """A refusal would tell its holder what it is, at no cost. Only the GMs get the reason."""
    entry.say(item.character, f"tries {item.noun}, and nothing happens")
    entry.say("", f"{item.character} {reason}", tag=Tag.ASIDE, audience=GMS)


def _disguise(real: Stock, name: str, notes: str) -> dict[str, Any]:
    looks = StashedItem(name=name, notes=notes).nature_values
    return looks | {"nature": real.nature_values, "held": False, "fired": False}


def _hide(entry: OpenEntry, thing: Stock, name: str, notes: str) -> None:
    if isinstance(thing, Item):
        ammunition.unload(entry, thing)
    entry.say(
        thing.name, f"is now known only as {mid_sentence(name)}", tag=Tag.ROUTINE, about=thing
    )
    entry.update(thing, **_disguise(thing, name, notes))


def _edit_nature(entry: OpenEntry, thing: Stock, changes: dict[str, Any]) -> None:
    real = thing.truth
    if details := edits.describe(real, changes):
        for field, value in changes.items():
            setattr(real, field, value)
        dice = real.settled_dice(refills=bool(changes.get("full_usage_die")))
        entry.update(thing, nature=real.nature_values | dice)
        _tell_gms(entry, f"edits what {thing.noun} really is", *details)


def _tell_gms(entry: OpenEntry, text: str, *details: str) -> None:
    entry.say(entry.member, text, *details, tag=Tag.ROUTINE, audience=GMS)
