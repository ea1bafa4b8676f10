"""What the party has not found of a site never reaches a player or the room's screen."""

import io
import re

import pytest
from PIL import Image

from campaigns.actions import campaign
from journeys.actions import exploring, mapping
from tests.cast import Cast, Visitor, by, fresh
from tests.journeys.ruin import Ruin, drawn_map
from tests.journeys.test_secrets import received_by_player
from world.actions import showing

SEEN = {"Gate": (150, 500), "Hall": (450, 500)}


def play(cast, *, secrets, has_picture):
    campaign.set_room_link(by(cast.gm), is_open=True)
    rooms, ways = SEEN | {"Well": (800, 800)}, [("Gate", "Hall", {}), ("Hall", "Well", {})]
    if secrets:
        rooms = {"Gate": SEEN["Gate"], "Lair": (700, 100), **SEEN, "Pit": (900, 300)}
        ways = [
            ("Gate", "Lair", {"hidden": True, "name": "A secret door"}),
            ("Lair", "Hall", {"one_way": True, "name": "A secret chute"}),
            ("Gate", "Hall", {}),
            ("Pit", "Hall", {}),
            ("Pit", "Lair", {"locked": True, "name": "A secret lock"}),
        ]
    picture = has_picture and drawn_map("crimson" if secrets else "teal")
    ruin = Ruin(cast, rooms, ways, picture=picture)
    page = ruin.site.page
    showing.show_to_table(by(cast.gm), page)
    if secrets:
        exploring.unlock_way(by(cast.gm), ruin.way("A secret lock"))
        mapping.change_room(by(cast.gm), ruin["Pit"], {"x": 950, "width": 900})
    ruin.go("Hall")
    player, link = Visitor(cast.player), fresh(cast.campaign).room_link
    pages = received_by_player(cast)
    world = player.text("world:index", cast.campaign, page=page.pk)
    pages.append(
        re.sub(r"[0-9a-f-]{32,36}", "", re.search(r"(?s)<svg class=.floor.*?</svg>", world)[0])
    )
    if not has_picture:
        return pages
    assert str(page.picture) not in world
    assert player.open("world:picture", page, page.picture).status_code == 404
    assert Visitor().open("world:room_picture", link, page.picture).status_code == 404
    assert b".webp" not in player.open("archive:export_pages", cast.campaign).getvalue()
    maps = (
        player.open("journeys:seen_map", ruin.site),
        Visitor().open("journeys:room_map", link, ruin.site),
    )
    return [*pages, *(each.content for each in maps)]


@pytest.mark.parametrize("has_picture", [False, True])
def test_two_sites_that_differ_in_what_is_unseen_give_a_player_the_same_bytes(db, has_picture):
    plain = play(Cast("-a1"), secrets=False, has_picture=has_picture)
    secret = play(Cast("-b2"), secrets=True, has_picture=has_picture)
    assert all(text in plain[0] for text in ("Map of The Belfry: Gate, Hall", "Unexplored"))
    for one, other in zip(plain, secret, strict=True):
        assert one == other


def test_the_picture_shows_the_rooms_that_were_found_and_nothing_between(cast):
    ruin = Ruin(cast, picture=True)
    ruin.go("Hall")
    sent = Image.open(io.BytesIO(Visitor(cast.player).open("journeys:seen_map", ruin.site).content))
    assert sent.size == (184, 48)
    assert [sent.getpixel((x, 24))[3] for x in (30, 92, 150)] == [255, 0, 255]
