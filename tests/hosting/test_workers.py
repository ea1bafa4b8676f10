import contextlib
import secrets

import httpx
import pytest

from tests.campaigns.test_stream import connect, listening, until
from tests.cast import PASSWORD, url
from tests.hosting.signing_in import hash_as_the_server_does, sign_in
from tests.server import Server

pytestmark = pytest.mark.postgresql


def workers_with_streams(server):
    def clients(process):
        return [c for c in process.net_connections() if c.raddr and c.laddr.port == server.port]

    return sum(bool(clients(process)) for process in server.processes())


def test_a_roll_reaches_the_streams_of_both_workers(shared_cast):
    cast, streams = shared_cast, []
    with Server("--workers", "2") as server, contextlib.ExitStack() as opened:
        while workers_with_streams(server) < 2:
            assert len(streams) < 200
            lines = opened.enter_context(listening(connect(server, cast.player), cast.campaign))
            until(lines, "event: ready")
            streams.append(lines)
        # A heartbeat would bring one entry too, but not five in a row.
        beats = 0
        for number in range(5):
            with connect(server, cast.gm) as gm:
                gm.post(url("sheets:dice_box", cast.campaign), data={"dice": f"d6 # roll{number}"})
            heard = [until(lines, f"roll{number}") for lines in streams]
            beats += any("event: beat" in text for text in heard)
        assert beats < 3
        assert server.stop() == 0
        assert "Traceback" not in server.output()


def test_two_machines_share_only_the_database_and_the_key(shared_cast, tmp_path):
    cast, key = shared_cast, secrets.token_urlsafe(50)
    hash_as_the_server_does(cast.gm.user)
    with (
        Server(POLARHACK_DATA=str(tmp_path / "a"), POLARHACK_SECRET_KEY=key) as first,
        Server(POLARHACK_DATA=str(tmp_path / "b"), POLARHACK_SECRET_KEY=key) as second,
        httpx.Client(base_url=first.url, trust_env=False) as gm,
    ):
        assert sign_in(gm, "gm", PASSWORD) == 302
        elsewhere = httpx.Client(base_url=second.url, cookies=gm.cookies, trust_env=False)
        with listening(elsewhere, cast.campaign) as lines:
            until(lines, "event: ready")
            note = {"text": "Across", "csrfmiddlewaretoken": gm.cookies["csrftoken"]}
            gm.post(url("campaigns:tell_table", cast.campaign), data=note)
            assert "event: entry" in until(lines, "Across")
    assert not list(tmp_path.glob("*/secret-key"))
