"""Keeping `Item.ammunition` pointed at what each weapon would fire.

A weapon takes ammunition by name, so it loses nothing when the link is cut.
"""

from engine.log.open_entry import OpenEntry
from sheets.models import Character, Item


def load_weapons(entry: OpenEntry, character: Character) -> None:
    items = entry.read_all(character.items.all())
    for weapon in items:
        _link(entry, weapon, weapon.supply_among(items))


def unload(entry: OpenEntry, item: Item) -> None:
    """Cut the links to and from an item."""
    for weapon in entry.read_all([item, *item.fired_by.all()]):
        _link(entry, weapon, None)


def _link(entry: OpenEntry, weapon: Item, supply: Item | None) -> None:
    if weapon.ammunition == supply:
        return
    # Undo must not link a bow to arrows that are on another sheet by then.
    for item in filter(None, (weapon, weapon.ammunition, supply)):
        entry.rely_on(item, "character_id")
    entry.update(weapon, fires=weapon.ammunition_name, ammunition=supply)
