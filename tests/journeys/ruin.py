"""Shorthand for making a small site and exploring it."""

import io

from PIL import Image

from journeys.actions import exploring, mapping
from journeys.models import Site
from tests.cast import by, fresh
from world.actions import pictures
from world.models import PagePicture

ROOMS = {"Gate": (150, 500), "Hall": (450, 500), "Vault": (800, 200), "Well": (800, 800)}
WAYS = [
    ("Gate", "Hall", {"name": "Arch"}),
    ("Hall", "Vault", {"name": "Loose stone", "hidden": True, "locked": True}),
    ("Hall", "Well", {"name": "Chute", "one_way": True}),
]


def drawn_map(east="teal", size=(400, 300)):
    """Sand in the west, where the Gate and the Hall are. It is stored with no loss."""
    image, file = Image.new("RGB", size, east), io.BytesIO()
    image.paste("tan", (0, 0, size[0] * 6 // 10, size[1]))
    image.save(file, "WEBP", lossless=True)
    return PagePicture.from_export(file.getvalue())


class Ruin:
    """The party stands in its first room. It has no events, unless the plan says so."""

    def __init__(self, cast, rooms=ROOMS, ways=WAYS, party=None, picture=None, **plan):
        self.cast, gm = cast, cast.gm
        mapping.make_site(by(gm), "The Belfry", {"event_up_to": 0, **plan})
        self.pk = Site.objects.get(campaign=cast.campaign).pk
        if picture:
            picture = drawn_map() if picture is True else picture
            pictures.set_picture(by(gm), self.site.page, picture)
        for title, (x, y) in rooms.items():
            mapping.add_room(by(gm), self.site, title, {"x": x, "y": y})
        for start, end, way in ways:
            mapping.add_way(by(gm), self[start], self[end], way)
        exploring.enter_site(by(gm), self.site, party or [cast.veikko])

    @property
    def site(self):
        return fresh(Site(pk=self.pk))

    def __getitem__(self, title):
        return self.site.rooms.get(pin__target__title=title)

    def way(self, name):
        return self.site.ways.get(name=name)

    def go(self, title, *faces, **options):
        intent = by(self.cast.gm, *faces, **options)
        return exploring.go_to_room(intent, self[title], self.site.turn)

    def do(self, action, *faces, **options):
        return action(by(self.cast.gm, *faces), self.site, self.site.turn, **options)
