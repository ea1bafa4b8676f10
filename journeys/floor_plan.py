"""A site with its rooms and ways, and how much of that the party knows."""

from dataclasses import dataclass
from uuid import UUID

from journeys.models import Room, Site, Way


@dataclass(frozen=True)
class Exit:
    """A way, as it looks from one room."""

    way: Way
    room_id: UUID
    # None while the viewer does not know where it leads.
    to: Room | None


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """With `is_whole` off it has only what the party has found, and is safe to show players."""

    site: Site
    rooms: dict[UUID, Room]
    ways: list[Way]
    is_whole: bool = True

    @classmethod
    def of(cls, site: Site) -> "FloorPlan":
        rooms = site.rooms.select_related("pin__target")
        return cls(site, {room.pk: room for room in rooms}, list(site.ways.all()))

    def as_found(self) -> "FloorPlan":
        rooms = {pk: room for pk, room in self.rooms.items() if room.found}
        ways = [way for way in self.ways if not way.is_secret and any(map(way.leaves, rooms))]
        return FloorPlan(self.site, rooms, ways, is_whole=False)

    @property
    def here(self) -> Room | None:
        """None if nobody is inside, or their room has been deleted."""
        return self.rooms.get(self.site.here) if self.site.here else None

    @property
    def exits(self) -> list[Exit]:
        return self.exits_of(self.here) if self.here else []

    def exits_of(self, room: Room) -> list[Exit]:
        leading = ((way, way.beyond(room.pk)) for way in self.ways if way.leaves(room.pk))
        return [
            Exit(way, pk, self.rooms[pk] if self.is_traced(way) else None) for way, pk in leading
        ]

    def is_traced(self, way: Way) -> bool:
        """Having been at both ends does not tell the party that two doors are one way."""
        return (self.is_whole or way.taken) and {way.start_id, way.end_id} <= self.rooms.keys()
