"""The stand-ins for journeys that a library lacks, as an older campaign's does."""

from dataclasses import dataclass
from typing import TypeVar

from campaigns.models import Campaign, LibraryRow, RollTable
from campaigns.text.names import name_key
from encounters.models import Creature
from engine.log.renames import former_names
from rules.stand_ins.equipment import PRICES
from sheets.models import Equipment

Listed = TypeVar("Listed", bound=LibraryRow)


@dataclass(frozen=True)
class Missing:
    tables: list[RollTable]
    # Those that the tables call for.
    creatures: list[Creature]
    unpriced: list[Equipment]

    def __bool__(self) -> bool:
        return bool(self.tables or self.unpriced)

    def __str__(self) -> str:
        counts = len(self.tables), len(self.creatures), len(self.unpriced)
        pairs = zip(counts, ("table", "creature", "price"), strict=True)
        return ", ".join(f"{count} {word}{'s' * (count > 1)}" for count, word in pairs if count)


def missing(campaign: Campaign) -> Missing:
    tables = _lacking(campaign, RollTable, [t for t in RollTable.starting_rows() if not t.role])
    text = " ".join(row["secret"] for table in tables for row in table.rows)
    called_for = [each for each in Creature.starting_rows() if f" {each}]]" in text]
    ours = Equipment.objects.filter(campaign=campaign, stand_in=True, name__in=PRICES)
    return Missing(tables, _lacking(campaign, Creature, called_for), list(ours.filter(price=None)))


def _lacking(campaign: Campaign, model: type[Listed], ours: list[Listed]) -> list[Listed]:
    rows = list(model._default_manager.filter(campaign=campaign).only("name"))
    there = {name_key(each) for each in (*rows, *(was for _, was in former_names(rows)))}
    return [row for row in ours if name_key(row) not in there]
