"""What one account may have."""

import contextlib
import io
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.actions import campaign, corrections
from campaigns.models import Campaign, Change
from community import running
from engine import quotas
from sheets.actions import gear, harm
from sheets.models import Character, Portrait
from tests.archive.test_moves import potion, send
from tests.campaigns.test_stream import connect
from tests.cast import Visitor, by, fresh, url
from tests.community.home import make_home, offer, set_out
from tests.encounters.fight import Fight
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


@pytest.mark.both_databases
def test_a_full_account_gets_room_by_erasing_the_pictures_that_it_removed(cast, settings):
    gm, player = Visitor(cast.gm), Visitor(cast.player)
    kept, *removed = (write(cast.gm, f"Map {number}") for number in range(7))
    for page in (kept, *removed):
        gm.send("world:upload_picture", page, image=noise())
    player.send("sheets:upload_portrait", cast.veikko, image=noise())
    player.send("campaigns:tell_table", cast.campaign, text="x" * 9000)
    player.send("campaigns:tell_table", cast.campaign, text="y" * 9000)
    stored = fresh(cast.gm.user).stored_bytes
    settings.STORAGE_BYTES = int(stored / 1.2)
    assert "Free up space" in gm.send("world:upload_picture", kept, image=noise()).text
    assert "Free up space" in gm.text("campaigns:home")
    assert {gm.send("world:remove_picture", page).status_code for page in removed} == {200}

    player.send("archive:free_space", pictures="on")
    assert PagePicture.objects.count() == 7
    assert fresh(cast.player.user).stored_bytes > 18_000 + len(Portrait.objects.get().image)
    gm.send("archive:free_space", pictures="on")

    assert PagePicture.objects.get().pk == fresh(kept).picture
    assert PagePicture.objects.get().size < fresh(cast.gm.user).stored_bytes < stored
    assert gm.send("world:upload_picture", removed[0], image=noise()).status_code == 200


@pytest.mark.both_databases
def test_erasing_a_deleted_home_leaves_nothing_of_it_and_frees_its_room(cast, settings):
    make_home(cast)
    gm, player = Visitor(cast.gm), Visitor(cast.player)
    gm.send("world:upload_picture", write(cast.gm, "Map"), image=noise())
    running.end(by(cast.runner), set_out(offer(cast.runner), cast.veikko))
    Fight.begun(cast).attack("Veikko", "Husk", 1, 1)
    corrections.amend(by(cast.gm), harm.deal_damage(by(cast.gm), [cast.ansa], "3"), {"amount": 1})
    settings.STORAGE_BYTES = 1000
    gm.send("archive:free_space", campaigns=cast.campaign.pk)
    assert gm.send("campaigns:delete", cast.campaign).status_code == 200
    player.send("archive:free_space", campaigns=cast.campaign.pk)
    assert Campaign.objects.count() == 2

    gm.send("archive:free_space", campaigns=cast.campaign.pk)

    assert not any(model.objects.exists() for model in (Campaign, Change, PagePicture, Character))
    assert fresh(cast.gm.user).stored_bytes == 0


def test_a_campaign_is_not_erased_while_a_thing_that_left_it_needs_its_log(cast):
    flask, there = potion(cast), campaign.found(cast.player.user, "The Long Night")
    send(cast.veikko, there)
    campaign.delete_campaign(by(cast.gm))
    gm = Visitor(cast.gm)
    assert "is identified" in gm.send("archive:free_space", campaigns=cast.campaign.pk).text
    gear.identify(by(there), fresh(flask))
    gm.send("archive:free_space", campaigns=cast.campaign.pk)
    assert Campaign.objects.get() == there.campaign
    assert "Troll tears" in Visitor(there).text("sheets:sheet", cast.veikko)
    assert Visitor(there).open("archive:history", cast.veikko).status_code == 200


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
