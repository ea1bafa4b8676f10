"""What one account may have."""

import contextlib
import io
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.actions import campaign
from campaigns.models import Campaign
from engine import quotas
from tests.campaigns.test_stream import connect
from tests.cast import Visitor, by, fresh, url
from tests.world.pages import write
from world.models import PagePicture


def test_an_account_runs_a_bounded_number_of_campaigns(cast, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS", 2)
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS_WITH_DELETED", 3)
    gm = Visitor(cast.gm)

    def start(name):
        return gm.send("campaigns:new", key=name, name=name)

    assert (start("Second").status_code, start("Second").status_code) == (200, 200)
    assert "Delete one first" in start("Third").text
    campaign.delete_campaign(by(cast.gm))
    assert start("Third").status_code == 200
    campaign.delete_campaign(by(cast.gm.user.seats.get(campaign__name="Third")))
    assert "counting deleted" in start("Fourth").text
    assert Campaign.objects.count() == 3
    assert Visitor(cast.player).send("campaigns:new", name="Theirs").status_code == 200


def test_an_imported_campaign_counts_too(cast, monkeypatch):
    gm = Visitor(cast.gm)
    export = io.BytesIO(gm.open("archive:export_campaign", cast.campaign).getvalue())
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS", 1)
    assert "Delete one first" in gm.send("archive:import_campaign", file=export).text
    assert Campaign.objects.count() == 1


def noise():
    file = io.BytesIO()
    Image.effect_noise((500, 500), 60).save(file, "PNG")
    return SimpleUploadedFile("map.png", file.getvalue())


@pytest.mark.both_databases
def test_one_storage_limit_covers_pictures_and_imports_and_lets_play_go_on(cast, settings):
    gm, page = Visitor(cast.gm), write(cast.gm, "Map")
    assert gm.send("world:upload_picture", page, image=noise()).status_code == 200
    stored = fresh(cast.gm.user).stored_bytes
    assert PagePicture.objects.get().size < stored < 3 * PagePicture.objects.get().size
    settings.STORAGE_BYTES = stored
    export = io.BytesIO(gm.open("archive:export_campaign", cast.campaign).getvalue())
    assert "can store" in gm.send("world:upload_picture", page, image=noise()).text
    assert "can store" in gm.send("archive:import_campaign", file=export).text
    assert (PagePicture.objects.count(), Campaign.objects.count()) == (1, 1)
    assert fresh(cast.gm.user).stored_bytes == stored
    assert gm.send("sheets:dice_box", cast.campaign, dice="d20").status_code == 200
    assert Visitor(cast.player).send("campaigns:new", name="Theirs").status_code == 200


def test_many_small_notes_reach_the_storage_limit_too(cast, settings):
    settings.STORAGE_BYTES, gm = 30_000, Visitor(cast.gm)
    told = [gm.send("campaigns:tell_table", cast.campaign, text="x" * 1000) for _ in range(30)]
    assert (told[0].status_code, "can store" in told[-1].text) == (200, True)


def test_an_account_has_a_bounded_number_of_streams(server, shared_cast):
    path = url("campaigns:stream", shared_cast.campaign)

    def status(client):
        with client.stream("GET", path) as response:
            return response.status_code

    with (
        connect(server, shared_cast.player) as greedy,
        connect(server, shared_cast.player) as their_phone,
        connect(server, shared_cast.gm) as other,
        contextlib.ExitStack() as streams,
    ):
        opened = [
            streams.enter_context(greedy.stream("GET", path)) for _ in range(quotas.MAX_STREAMS)
        ]
        assert {response.status_code for response in opened} == {200}
        assert (status(their_phone), status(other)) == (429, 200)
        assert "Close some" in their_phone.get(path).text
        opened[0].close()
        # The server hears of the closing a moment later.
        assert any(status(their_phone) == 200 or time.sleep(0.05) for _ in range(400))
