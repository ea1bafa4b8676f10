import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.actions import campaign, corrections
from campaigns.refusals import Refused
from tests.cast import Visitor, by, fresh
from tests.world.pages import article, illustrate, png, shown, write
from world.actions import pictures, showing
from world.models import PagePicture
from world.steps import pages as steps


def upload(member, page, content):
    image = SimpleUploadedFile("map", content)
    return Visitor(member).send("world:upload_picture", page, image=image)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_map_stays_large_and_the_page_loads_a_small_copy(cast, kind):
    page = write(cast.gm, "Map")
    upload(cast.gm, page, png((3000, 300), kind=kind))
    served = [
        Visitor(cast.gm).open("world:picture", page, fresh(page).picture, **query).content
        for query in ({}, {"small": ""})
    ]
    assert [Image.open(io.BytesIO(each)).size for each in served] == [(3000, 300), (1000, 100)]


@pytest.mark.parametrize("content", [b"words", png()[:60], png(kind="TIFF")])
def test_a_bad_picture_gets_a_message(cast, content):
    response = upload(cast.gm, write(cast.gm, "Map"), content)
    assert response.status_code == 422
    assert "not a whole JPEG" in response.text


def test_a_picture_goes_only_to_those_who_may_read_its_page(cast):
    campaign.set_room_link(by(cast.gm), is_open=True)
    page, other = illustrate(cast.gm, write(cast.gm, "Map")), shown(cast.gm, "Other")

    def answers():
        link = fresh(cast.campaign).room_link
        return [
            Visitor(cast.player).open("world:picture", page, page.picture).status_code,
            Visitor(cast.second).open("world:picture", page, page.picture).status_code,
            Visitor().open("world:room_picture", link, page.picture).status_code,
            Visitor(cast.player).open("world:picture", other, page.picture).status_code,
        ]

    assert answers() == [404, 404, 404, 404]
    showing.show_to_players(by(cast.gm), page, [cast.player])
    assert answers() == [200, 404, 404, 404]
    showing.show_to_table(by(cast.gm), page)
    assert answers() == [200, 200, 200, 404]


def test_a_pin_shows_once_both_it_and_its_page_are_known(cast):
    page, lair = illustrate(cast.gm, shown(cast.gm, "Map")), write(cast.gm, "Lair")
    Visitor(cast.gm).send("world:pins", page, target="lair", x=125, y=900, hidden="on")
    assert 'x="12.5%" y="90%"' in article(cast.gm, page)
    showing.show_to_table(by(cast.gm), lair)
    assert "Lair" not in article(cast.player, page)
    assert "Mentioned in" not in article(cast.player, lair)
    pictures.reveal_pin(by(cast.gm), page.pins.get())
    assert f"?page={lair.pk}" in article(cast.player, page)
    assert f"?page={page.pk}" in article(cast.player, lair)


def test_a_replaced_picture_comes_back_with_undo_until_the_quota_needs_its_room(cast, monkeypatch):
    page = illustrate(cast.gm, write(cast.gm, "Map"))
    illustrate(cast.gm, page)
    corrections.undo(by(cast.gm), cast.last_entry())
    assert Visitor(cast.gm).open("world:picture", page, page.picture).status_code == 200
    monkeypatch.setattr(steps, "QUOTA_BYTES", 2 * PagePicture.objects.first().size)
    illustrate(cast.gm, write(cast.gm, "Second"))
    assert PagePicture.objects.count() == 2
    with pytest.raises(Refused, match="pictures may come to"):
        illustrate(cast.gm, write(cast.gm, "Third"))
    assert PagePicture.objects.filter(pk=page.picture).exists()
