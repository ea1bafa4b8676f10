"""Drawing a floor plan: over its picture, or else laid out from its ways.

A chart reads nothing but its plan, so one of a plan `as_found` owes nothing to what is unseen.
"""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.text.names import without_article
from journeys import fog
from journeys.floor_plan import FloorPlan
from journeys.models import Room, Way
from world.models import PagePicture
from world.models.pin import STEPS

_ROOMS_TO_A_ROW = 3
_DRAWN_WIDTH, _ROW_HEIGHT = 420, 66
_PICTURE_SIDE, _MARGIN = 480, 36


@dataclass(frozen=True)
class Spot:
    x: int
    y: int
    # None for the far end of a way that is unexplored.
    room: Room | None = None

    @property
    def label(self) -> list[str]:
        name = without_article(self.room) if self.room else ""
        return textwrap.wrap(name, 16, max_lines=2, placeholder="…")


@dataclass(frozen=True)
class Stroke:
    way: Way
    start: Spot
    end: Spot

    @property
    def middle(self) -> Spot:
        return Spot((self.start.x + self.end.x) // 2, (self.start.y + self.end.y) // 2)

    @property
    def degrees(self) -> int:
        return round(math.degrees(math.atan2(self.end.y - self.start.y, self.end.x - self.start.x)))


@dataclass(frozen=True)
class Chart:
    width: int
    height: int
    spots: list[Spot]
    strokes: list[Stroke]
    # Where the picture lies, and the part of it that each room shows.
    picture: fog.Box | None = None
    boxes: list[fog.Box] = field(default_factory=list)


def draw(plan: FloorPlan, picture: PagePicture | None) -> Chart | None:
    if not plan.rooms:
        return None
    return _over(picture, plan) if picture else _laid_out(plan)


def _over(picture: PagePicture, plan: FloorPlan) -> Chart:
    """An unexplored way is not drawn, as it would point at an unseen room."""
    boxes = fog.boxes(plan, picture)
    part = fog.Box(0, 0, picture.width, picture.height) if plan.is_whole else fog.around(boxes)
    scale = _PICTURE_SIDE / max(part.width, part.height)

    def placed(x: float, y: float) -> tuple[int, int]:
        return _MARGIN + round((x - part.left) * scale), _MARGIN + round((y - part.top) * scale)

    def placed_box(box: fog.Box) -> fog.Box:
        return fog.Box(*placed(box.left, box.top), *placed(box.right, box.bottom))

    across, down = picture.width / STEPS, picture.height / STEPS
    spots = {
        pk: Spot(*placed(room.pin.x * across, room.pin.y * down), room)
        for pk, room in plan.rooms.items()
    }
    frame = placed_box(part)
    size = frame.right + _MARGIN, frame.bottom + _MARGIN
    strokes = _traced(plan, spots)
    return Chart(*size, list(spots.values()), strokes, frame, list(map(placed_box, boxes)))


def _laid_out(plan: FloorPlan) -> Chart:
    spots: dict[UUID, Spot] = {}
    loose_ends: list[Stroke] = []
    rows = list(_rows(plan))
    for depth, row in enumerate(rows):
        for place, (room, unexplored) in enumerate(row):
            x = _DRAWN_WIDTH * (2 * place + 1) // (2 * len(row))
            # The middle one of three stands lower, so that a way between the others passes it.
            y = depth * _ROW_HEIGHT + 20 + 14 * (len(row) == _ROOMS_TO_A_ROW and place == 1)
            if unexplored:
                loose_ends.append(Stroke(unexplored, spots[room.pk], Spot(x, y)))
            else:
                spots[room.pk] = Spot(x, y, room)
    every_spot = [*spots.values(), *(stroke.end for stroke in loose_ends)]
    height = len(rows) * _ROW_HEIGHT + 14
    return Chart(_DRAWN_WIDTH, height, every_spot, [*_traced(plan, spots), *loose_ends])


def _rows(plan: FloorPlan) -> Iterator[list[tuple[Room, Way | None]]]:
    """Rooms by their distance from the first. An unexplored way comes with the room it leaves."""
    waiting = dict(plan.rooms)
    layer: list[tuple[Room, Way | None]] = []
    while waiting or layer:
        # A part of the site that no way leads to starts a row of its own.
        layer = layer or [(waiting.pop(next(iter(waiting))), None)]
        for start in range(0, len(layer), _ROOMS_TO_A_ROW):
            yield layer[start : start + _ROOMS_TO_A_ROW]
        reached, layer = [room for room, unexplored in layer if not unexplored], []
        for room in reached:
            for each in plan.exits_of(room):
                if not each.to:
                    layer.append((room, each.way))
                elif waiting.pop(each.to.pk, None):
                    layer.append((each.to, None))


def _traced(plan: FloorPlan, spots: dict[UUID, Spot]) -> list[Stroke]:
    traced = filter(plan.is_traced, plan.ways)
    return [Stroke(way, spots[way.start_id], spots[way.end_id]) for way in traced]
