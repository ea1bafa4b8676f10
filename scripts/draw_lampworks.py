"""Draws the map of the shipped adventure's ruin. Hidden ways are left off, as players see it."""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

MAP = Path(__file__).parent.parent / "archive/adventures/shipped/Pictures/lampworks.webp"
# Drawn at three pixels across and two down to each of a pin's steps, and then halved.
ACROSS, DOWN = 3, 2
ROCK, WALL, FLOOR, JOINT = "#0d1526", "#a9c6e4", "#25375a", "#2e4369"
WOOD, WATER, RIME, FLAME = "#8a7a6a", "#0a2a44", "#5fe0c0", "#ff9a5a"

GATE, HALL, PIT, SLUICE = ((x, 820) for x in (140, 380, 620, 860))
LOFT, MESS, PLEDGES = ((x, 500) for x in (140, 380, 620))
OFFICE, COUNTING, LANTERN = ((x, 180) for x in (140, 620, 860))
HALF_SIZES = {
    GATE: (190, 160),
    HALL: (290, 220),
    PIT: (270, 250),
    SLUICE: (260, 200),
    LOFT: (220, 240),
    MESS: (280, 180),
    PLEDGES: (230, 230),
    OFFICE: (180, 160),
    COUNTING: (290, 210),
    LANTERN: (240, 240),
}
WAYS = [
    [(0, 820), GATE, HALL, PIT, SLUICE],
    [HALL, MESS, LOFT, OFFICE],
    [MESS, PLEDGES, COUNTING, LANTERN],
    [PLEDGES, PIT],
]

Place = tuple[int, int]


def box(room: Place, x: int, y: int, wide: int, high: int) -> tuple[int, int, int, int]:
    """In pixels, around a point that is measured from the middle of a room."""
    x, y = room[0] * ACROSS + x, room[1] * DOWN + y
    return x - wide, y - high, x + wide, y + high


def build(image: Image.Image) -> None:
    plan = Image.new("L", image.size)
    pen = ImageDraw.Draw(plan)
    for way in WAYS:
        pen.line([(x * ACROSS, y * DOWN) for x, y in way], 255, 76)
    for room, size in HALF_SIZES.items():
        pen.rounded_rectangle(box(room, 0, 0, *size), 240 if room in (LANTERN, PIT) else 8, 255)
    image.paste("#27497a", mask=plan.filter(ImageFilter.GaussianBlur(45)))
    image.paste(WALL, mask=plan.filter(ImageFilter.BoxBlur(12)).point(lambda v: 255 * (v > 0)))
    floor, chance = Image.new("RGB", image.size, FLOOR), random.Random(9)
    pen = ImageDraw.Draw(floor)
    for y in range(0, image.height, 50):
        pen.line([(0, y), (image.width, y)], JOINT, 3)
        for x in range(chance.randrange(70), image.width, 80):
            pen.line([(x, y), (x, y + 50)], JOINT, 3)
    image.paste(floor, mask=plan)


def furnish(pen: ImageDraw.ImageDraw) -> None:
    pen.rectangle(box(GATE, 0, 0, 120, 100), "#3b4a63", WALL, 4)
    for x in range(-240, 241, 40):
        for y in (-150, -90, 90, 150):
            if abs(x) > 40 or y > 0:
                pen.ellipse(box(HALL, x, y, 13, 22), WOOD)
    pen.rectangle(box(MESS, 0, 0, 180, 36), WOOD)
    for x, y in [(-220, 0), *((x, y) for x in range(-140, 141, 70) for y in (-72, 72))]:
        pen.ellipse(box(MESS, x, y, 22, 22), "#3f86b8", WALL, 3)
    for x, y in ((-140, -150), (130, -160), (-130, 20), (-120, 160), (20, 150), (140, 140)):
        for radius in (14, 30, 46):
            pen.ellipse(box(LOFT, x, y, radius, radius), None, WOOD, 8)
    pen.rectangle(box(OFFICE, -40, -70, 90, 40), WOOD)
    pen.rectangle(box(OFFICE, -40, -70, 26, 18), "#e8f0fa")
    pen.ellipse(box(PIT, 0, 0, 215, 200), WATER)
    for x in range(-150, 151, 30):
        pen.rectangle(box(PIT, x, 110, 11, 45), WOOD)
    pen.rectangle(box(PIT, 0, 0, 260, 14), WOOD)
    pen.rectangle(box(SLUICE, 200, 0, 60, 200), RIME)
    pen.rectangle(box(SLUICE, 130, 0, 18, 200), "#3b4a63", WALL, 4)
    pen.regular_polygon((*box(SLUICE, 20, 110, 0, 0)[:2], 48), 8, 0, WOOD, "#ff8a8a", 6)
    for x in (-140, 140):
        for y in (-190, -120, 120, 190):
            pen.rectangle(box(PLEDGES, x, y, 75, 14), WOOD)
    pen.ellipse(box(PLEDGES, 140, 0, 20, 20), FLAME, WALL, 4)
    pen.rectangle(box(COUNTING, 0, 20, 210, 140), "#582943")
    pen.rectangle(box(COUNTING, 0, -120, 120, 36), WOOD)
    for x in range(-150, 151, 60):
        pen.rectangle(box(COUNTING, x, 100, 18, 18), WOOD)
    for radius, colour in ((200, "#45395a"), (140, "#7a4650"), (85, "#c4644e"), (40, FLAME)):
        pen.ellipse(box(LANTERN, 0, 0, radius, radius), colour)


if __name__ == "__main__":
    picture = Image.new("RGB", (1000 * ACROSS, 1000 * DOWN), ROCK)
    build(picture)
    furnish(ImageDraw.Draw(picture))
    picture.reduce(2).save(MAP, quality=80)
