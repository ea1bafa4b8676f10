import io
import re
import socket

import httpx
import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from archive.models import GameSession
from campaigns.models import Campaign, Entry
from encounters.models import Encounter
from journeys.models import Site
from sheets.models import Character
from tests.campaigns.test_stream import connect
from tests.cast import Visitor, url
from tests.server import Server


@pytest.fixture
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def demo(*arguments):
    output = io.StringIO()
    call_command("demo", *arguments, stdout=output)
    return output.getvalue().split()[-1]


def test_the_demo_is_played_once_and_opens_on_a_fight(db, data_folder):
    password = demo()
    assert (demo(), Campaign.objects.count()) == (password, 1)
    fight = Encounter.objects.get(state="running")
    assert fight.foes.filter(hidden=True).exists()
    assert fight.defences.filter(call__state="open").exists()
    effects = {each["name"] for hero in Character.objects.all() for each in hero.effects}
    assert {"Frost-Taken", "Wet through"} <= effects
    assert Site.objects.get().rooms.filter(found=True).count() == 5
    assert Entry.objects.filter(rolled=True).count() > 20
    assert (
        GameSession.objects.filter(ends__isnull=False, notes__text__gt="").distinct().count() == 3
    )
    assert demo("--password", "chosen") == "chosen"
    assert (
        Client().post("/accounts/login/", {"username": "player6", "password": "chosen"}).status_code
        == 302
    )


def test_the_demo_never_takes_over_a_real_account(cast, data_folder):
    with pytest.raises(CommandError, match="already called gm"):
        demo("--password", "chosen")


def test_serve_starts_from_an_empty_data_folder_and_serves_compressed_files(tmp_path):
    with Server("--demo", POLARHACK_DATA=str(tmp_path / "new"), DATABASE_URL="") as server:
        with httpx.Client(base_url=server.url, trust_env=False) as client:
            page = client.get("/accounts/login/")
            script = client.get(re.search(r'src="(/static/[^"]+htmx[^"]+)"', page.text)[1])
            missing = client.get("/nowhere/")
        assert server.url in server.output()
        assert "player1 to player6" in server.output()
    assert (page.headers["Content-Encoding"], script.headers["Content-Encoding"]) == (
        "gzip",
        "br",
    )
    assert "immutable" in script.headers["Cache-Control"]
    assert (missing.status_code, "Lost in the snow" in missing.text) == (404, True)
    assert (tmp_path / "new/secret-key").stat().st_mode & 0o077 == 0


def test_the_403_page_says_why(cast):
    response = Visitor(cast.player).open("encounters:screen", cast.campaign)
    assert (response.status_code, "Only a GM can do that." in response.text) == (403, True)


def test_a_fault_gets_the_500_page_and_changes_nothing(cast, monkeypatch):
    monkeypatch.setattr("engine.log.open_entry.OpenEntry.close", lambda self: 1 / 0)
    visitor, before = Visitor(cast.player), cast.state()
    visitor.raise_request_exception = False
    response = visitor.send("sheets:character:hp", cast.veikko, sign=-1)
    assert (response.status_code, "Something broke" in response.text) == (500, True)
    assert cast.state() == before


def test_only_a_campaigns_import_may_be_very_large(server, shared_cast):
    with connect(server, shared_cast.gm) as gm:
        file = {"file": ("large", bytes(30 * 2**20))}
        portrait = gm.post(url("sheets:upload_portrait", shared_cast.veikko), files=file)
        campaign = gm.post(url("archive:import_campaign"), files=file)
    assert (portrait.status_code, "over 20 MB" in portrait.text) == (413, True)
    assert (campaign.status_code, "not a zip" in campaign.text) == (422, True)


def test_a_large_import_is_not_taken_in_from_someone_signed_out(server):
    """The answer comes while all of the body is still to be sent."""
    head = (
        f"POST {url('archive:import_campaign')} HTTP/1.1\r\nHost: localhost\r\n"
        f"HX-Request: true\r\nContent-Length: {100 * 2**20}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == b"HTTP/1.1 401"
