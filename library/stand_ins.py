"""Bringing a library's stand-ins up to today's, while keeping what its GM has made of them.

Editing a row stops it being a stand-in. A table stays one while its rows are edited, so there each
row is judged by itself.
"""

from dataclasses import asdict, dataclass, field
from typing import Any, cast
from uuid import NAMESPACE_OID, uuid5

from campaigns.models import Campaign, Change, LibraryRow, RollTable
from campaigns.text.names import name_key
from engine.log import bulk
from engine.log.renames import former_names
from library.shelves import SHELVES
from rules.attacks import Attack
from rules.stand_ins.superseded import is_superseded
from rules.tables import Row

Values = dict[str, Any]


@dataclass
class Offer:
    # Not yet saved.
    new: list[LibraryRow] = field(default_factory=list)
    # The campaign's own rows, each with the values that would change.
    newer: dict[LibraryRow, Values] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.new or self.newer)

    @property
    def key(self) -> str:
        """What a GM who declines it puts aside. An offer of other rows has another."""
        return str(uuid5(NAMESPACE_OID, str(sorted(map(name_key, [*self.new, *self.newer])))))

    def __str__(self) -> str:
        counts = (("new", self.new), ("updated", self.newer))
        return " and ".join(f"{len(rows)} {word}" for word, rows in counts if rows)


def offer(campaign: Campaign) -> Offer:
    """What the GM removed is not offered again, unless journeys or another offered row need it."""
    found, unwanted = Offer(), list[LibraryRow]()
    for model in dict.fromkeys(shelf.model for shelf in SHELVES.values()):
        ours = {name_key(row): row for row in cast(list[LibraryRow], model.starting_rows())}
        kept = list(model._default_manager.filter(campaign=campaign, stand_in=True))
        renamed = former_names([row for row in kept if name_key(row) not in ours])
        for row, name in [*((row, row.name) for row in kept), *renamed]:
            if (latest := ours.pop(name_key(name), None)) and (changes := _changes(row, latest)):
                found.newer[row] = changes
        if not (lacking := _lacking(campaign, model, ours)):
            continue
        if model is RollTable:
            # The tables that the rules draw on are always there, under whatever name.
            found.new += [row for row in lacking if not getattr(row, "role", "")]
            continue
        # A list with no stand-in left has been replaced by the GM's own.
        removed = _removed(campaign, model) if kept else set(ours)
        for row in lacking:
            (unwanted if name_key(row) in removed else found.new).append(row)
    offered = [*found.newer.values(), *map(vars, found.new)]
    naming = str([values.get(name) for values in offered for name in ("rows", "features")])
    found.new += [row for row in unwanted if f" {row}]]" in naming or f": {row}" in naming]
    return found


def _lacking(
    campaign: Campaign, model: type[LibraryRow], ours: dict[str, LibraryRow]
) -> list[LibraryRow]:
    if not ours:
        return []
    rows = list(model._default_manager.filter(campaign=campaign).only("name", "campaign"))
    there = {name_key(each) for each in (*rows, *(was for _, was in former_names(rows)))}
    return [row for name, row in ours.items() if name not in there]


def _removed(campaign: Campaign, model: type[LibraryRow]) -> set[str]:
    deletions = Change.objects.filter(
        entry__campaign=campaign,
        model=model._meta.label_lower,
        after__isnull=True,
        before__stand_in=True,
        reversal=False,
    )
    return set(map(name_key, deletions.values_list("before__name", flat=True)))


def _changes(row: LibraryRow, latest: LibraryRow) -> Values:
    if isinstance(row, RollTable) and isinstance(latest, RollTable):
        rows = _newer_rows(row, latest)
        return {"rows": [asdict(each) for each in rows]} if rows != row.table.rows else {}
    had, values = bulk.values(type(row), [row, latest])
    del values["name"]
    return {n: value for n, value in values.items() if _plain(n, value) != _plain(n, had[n])}


def _newer_rows(table: RollTable, latest: RollTable) -> tuple[Row, ...]:
    by_place = {(row.part, row.range): row for row in latest.table.rows}
    return tuple(
        by_place.get((row.part, row.range), row) if is_superseded(row) else row
        for row in table.table.rows
    )


def _plain(name: str, value: Any) -> Any:
    """Each copy of an attack has its own key, and an old one lacks the newer fields."""
    if name != "attacks":
        return value
    return [(Attack(**each["attack"]), each["is_reaction"]) for each in value]
