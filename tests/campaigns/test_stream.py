"""The stream, over a real server."""

import asyncio
import contextlib
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from campaigns.actions import talk
from campaigns.models import Entry
from engine.live import cursors
from engine.live.hub import Hub, Stream
from engine.live.reader import Ticket
from tests.cast import Visitor, by, change, url
from tests.server import Server


def connect(server, member):
    cookies = {"sessionid": Visitor(member).cookies["sessionid"].value, "csrftoken": "x" * 32}
    headers = {"X-CSRFToken": "x" * 32}
    return httpx.Client(
        base_url=server.url, cookies=cookies, headers=headers, timeout=20, trust_env=False
    )


@contextlib.contextmanager
def listening(client, campaign, **query):
    with client, client.stream("GET", url("campaigns:stream", campaign), params=query) as response:
        assert response.headers["X-Accel-Buffering"] == "no"
        yield response.iter_lines()


def until(lines, wanted):
    heard = []
    for line in lines:
        heard.append(line)
        if wanted in line:
            return "\n".join(heard)
    raise AssertionError(f"The stream ended without {wanted!r}: {heard}")


def test_a_secret_roll_sends_a_player_nothing_at_all(server, shared_cast):
    cast = shared_cast
    with (
        listening(connect(server, cast.player), cast.campaign) as lines,
        connect(server, cast.gm) as gm,
    ):
        until(lines, "event: ready")
        gm.post(
            url("sheets:dice_box", cast.campaign), data={"dice": "d6 ambush", "roll-secret": "on"}
        )
        gm.post(url("campaigns:tell_table", cast.campaign), data={"text": "line one\r\revent: end"})
        heard = until(lines, "</article>")
    assert heard.count("event: entry") == 1
    assert "\nevent: end" not in heard
    assert "line one" in heard
    assert "ambush" not in heard


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_heartbeat_brings_what_another_process_wrote(server, shared_cast):
    with listening(connect(server, shared_cast.player), shared_cast.campaign) as lines:
        until(lines, "event: ready")
        talk.tell_table(by(shared_cast.gm), "From a command")
        heard = until(lines, "From a command")
    assert "event: beat" in heard


def test_no_heartbeat_comes_before_the_greeting():
    stream = Stream(ticket=None)
    stream.beat()
    stream.push("event: ready\n\n")
    stream.greeted = True
    stream.beat()
    assert asyncio.run(stream.pull()) == b"event: ready\n\nevent: beat\ndata: \n\n"


def test_a_stream_resumes_after_the_last_entry_seen(server, shared_cast):
    seen, *_ = (talk.tell_table(by(shared_cast.gm), text) for text in ("first", "second", "third"))
    with listening(
        connect(server, shared_cast.player), shared_cast.campaign, after=seen.public_id
    ) as lines:
        heard = until(lines, "event: ready")
    assert "first" not in heard
    assert heard.index("second") < heard.index("third")


@pytest.mark.parametrize(("ages", "sent"), [((60, 1), [1]), ((1, 0), [0, 1]), ((60, 30), [])])
def test_a_pages_stream_starts_a_little_before_the_page_did(cast, ages, sent):
    visitor, now = Visitor(cast.player), timezone.now()
    query = {"after": cursors.for_page(), "poll": ""}
    for number, age in enumerate(ages):
        entry = talk.tell_table(by(cast.gm), f"Note {number}")
        Entry.objects.filter(pk=entry.pk).update(at=now - timedelta(seconds=age))
    heard = visitor.get(url("campaigns:stream", cast.campaign), query).text
    assert [number for number in (0, 1) if f"Note {number}" in heard] == sent
    assert heard.endswith("event: ready\ndata: \n\n")


def test_a_page_that_is_far_behind_is_told_to_fetch_its_log_afresh(server, shared_cast):
    seen, *_, newest = (talk.tell_table(by(shared_cast.gm), "x") for _ in range(102))
    with listening(
        connect(server, shared_cast.player), shared_cast.campaign, after=seen.public_id
    ) as lines:
        assert [next(lines), next(lines)] == ["event: ready", f"data: {newest.public_id}"]


@pytest.mark.parametrize("step", ["campaigns:remove", "campaigns:demote"])
def test_a_stream_ends_when_its_viewer_is_removed_or_demoted(server, shared_cast, step):
    cast = shared_cast
    with connect(server, cast.gm) as gm:
        gm.post(url("campaigns:promote", cast.campaign, cast.player))
        with listening(connect(server, cast.player), cast.campaign) as lines:
            until(lines, "event: ready")
            gm.post(url(step, cast.campaign, cast.player))
            assert [line for line in lines if line.startswith("event")][-1] == "event: end"


def test_nothing_is_sent_after_signing_out(server, shared_cast):
    cast, player = shared_cast, connect(server, shared_cast.player)
    with listening(player, cast.campaign) as lines, connect(server, cast.gm) as gm:
        until(lines, "event: ready")
        player.post(url("accounts:logout"))
        gm.post(url("campaigns:tell_table", cast.campaign), data={"text": "afterwards"})
        rest = "\n".join(lines)
    assert "signed-out" in rest
    assert "afterwards" not in rest


def test_a_poll_brings_what_the_stream_would_and_ends(cast):
    seen = talk.tell_table(by(cast.gm), "Seen already")
    talk.tell_table(by(cast.gm), "News")
    talk.roll_dice(by(cast.gm, 3, secret=True), "d6 # ambush")

    def poll(member, role):
        query = {"after": seen.public_id, "as": role, "poll": ""}
        return Visitor(member).get(url("campaigns:stream", cast.campaign), query).text

    heard = poll(cast.player, "player")
    assert (heard.count("event: entry"), "News" in heard, "ambush" in heard) == (1, True, False)
    assert heard.endswith("event: ready\ndata: \n\n")
    assert "ambush" in poll(cast.gm, "gm")
    reload = "event: end\ndata: seat\n\n"
    assert poll(cast.player, "gm") == reload
    change(cast.campaign, is_home=True)
    assert poll(cast.player, "player") == poll(cast.gm, "gm") == reload
    assert "News" in poll(cast.player, "member")


def test_a_stream_that_opens_while_the_server_stops_ends_at_once(monkeypatch):
    hub = Hub()
    monkeypatch.setattr(hub, "_wake", lambda campaign_id: None)

    async def open_late():
        hub.start()
        hub.close()
        await asyncio.sleep(0)
        with hub.open(Ticket(uuid.uuid4(), 0, "", page=None)) as stream:
            return stream.has_ended

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, open_late()).result()


def test_ctrl_c_ends_open_streams_cleanly(shared_cast):
    with (
        Server() as server,
        listening(connect(server, shared_cast.gm), shared_cast.campaign) as lines,
    ):
        until(lines, "event: ready")
        assert server.stop() == 0
        # A stream that was cut off, not ended, would raise here.
        assert not any(line.startswith("event: entry") for line in lines)
        assert "Traceback" not in server.output()
