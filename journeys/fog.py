"""The part of a site's picture that the party has seen. The rest never leaves the server."""

import functools
import io
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from engine.web import images
from journeys.floor_plan import FloorPlan
from world.models import PagePicture
from world.models.pin import STEPS

_LONGEST_SIDE = 1400
# A map with no ground of its own was drawn for paper.
_PAPER = "#f4f1ea"


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


def picture_of(plan: FloorPlan) -> PagePicture | None:
    """With only its size loaded."""
    kept = PagePicture.objects.filter(campaign_id=plan.site.campaign_id)
    return kept.filter(pk__in=[plan.site.page.picture]).only("width", "height").first()


def boxes(plan: FloorPlan, picture: PagePicture) -> tuple[Box, ...]:
    """Each room's part of the picture, in pixels."""
    found = []
    for room in plan.rooms.values():
        left, right = _span(room.pin.x, room.width, picture.width)
        top, bottom = _span(room.pin.y, room.height, picture.height)
        found.append(Box(left, top, right, bottom))
    return tuple(found)


def around(seen: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*seen, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


# A picture never changes, and everyone at a table asks for the same parts of it at once.
@functools.lru_cache(8)
def cut_out(picture_id: UUID, seen: tuple[Box, ...]) -> bytes:
    """A WebP of these parts, on a clear ground. It is reduced last, which would blur others in."""
    from PIL import Image

    stored = PagePicture.objects.values_list("image", flat=True).get(pk=picture_id)
    whole, frame = Image.open(io.BytesIO(stored)), around(seen)
    result = Image.new("RGBA", (frame.width, frame.height))
    for box in seen:
        part = whole.crop(box).convert("RGBA")
        on_paper = Image.alpha_composite(Image.new("RGBA", part.size, _PAPER), part)
        result.paste(on_paper, (box.left - frame.left, box.top - frame.top))
    result.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return images.as_webp(result, quality=84, method=2)


def _span(centre: int, length: int, pixels: int) -> tuple[int, int]:
    """It stays within the picture, and is never empty."""
    low, high = (round((centre + side * length / 2) * pixels / STEPS) for side in (-1, 1))
    low = min(max(low, 0), pixels - 1)
    return low, min(max(high, low + 1), pixels)
