from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import LibraryRow, RollTable, Tracked
from encounters.models import Creature
from sheets.models import CharacterClass, Equipment
from sheets.models.thing import Kind


@dataclass(frozen=True)
class Shelf:
    """One of the library's lists."""

    slug: str
    title: str
    model: type[LibraryRow]
    # For a model whose rows are split between two lists.
    kinds: tuple[Kind, ...] = ()

    @property
    def holds(self) -> Q:
        return Q(kind__in=self.kinds) if self.kinds else Q()

    def stand_ins(self) -> list[Tracked]:
        rows = self.model.starting_rows()
        return [row for row in rows if not isinstance(row, Equipment) or row.kind in self.kinds]

    def __str__(self) -> str:
        return self.slug


SHELVES = {
    shelf.slug: shelf
    for shelf in (
        Shelf("bestiary", "Bestiary", Creature),
        Shelf("equipment", "Equipment", Equipment, (Kind.WEAPON, Kind.GEAR)),
        Shelf("features", "Spells and features", Equipment, (Kind.FEATURE, Kind.EFFECT)),
        Shelf("classes", "Classes", CharacterClass),
        Shelf("tables", "Tables", RollTable),
    )
}
MODELS = list(dict.fromkeys(shelf.model for shelf in SHELVES.values()))
