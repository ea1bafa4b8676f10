from dataclasses import dataclass

from campaigns.models import LibraryRow, RollTable
from encounters.models import Creature
from sheets.models import CharacterClass, Equipment


@dataclass(frozen=True)
class Shelf:
    """One of the library's four lists."""

    slug: str
    title: str
    model: type[LibraryRow]

    def __str__(self) -> str:
        return self.slug


SHELVES = {
    shelf.slug: shelf
    for shelf in (
        Shelf("bestiary", "Bestiary", Creature),
        Shelf("equipment", "Equipment and features", Equipment),
        Shelf("classes", "Classes", CharacterClass),
        Shelf("tables", "Tables", RollTable),
    )
}
