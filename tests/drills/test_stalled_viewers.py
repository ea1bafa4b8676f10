import contextlib
import socket
import time

import pytest

from tests.campaigns.test_stream import connect, listening, until
from tests.cast import Visitor, url
from tests.server import Server

# Once escaped, the notes must come to more than the 4 MB that Linux holds for a socket.
STALLED, NOTES = 20, 1200


def stall(server, member):
    """Open a stream, and stop reading."""
    viewer = socket.socket()
    viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    viewer.settimeout(30)
    viewer.connect(("127.0.0.1", server.port))
    path, session = url("campaigns:stream", member.campaign), Visitor(member).cookies["sessionid"]
    head = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={session.value}\r\n\r\n"
    viewer.sendall(head.encode())
    assert viewer.recv(12) == b"HTTP/1.1 200"
    return viewer


def read_until_hung_up(viewer):
    """Heartbeats would keep a plain read going for ever."""
    backlog, give_up = bytearray(), time.monotonic() + 120
    while more := viewer.recv(2**16):
        backlog += more
        assert time.monotonic() < give_up, "The server has not hung up."
    return backlog


@pytest.mark.slow
@pytest.mark.sqlite
def test_viewers_who_never_read_are_let_go_and_hold_up_nobody(shared_cast):
    cast = shared_cast
    with (
        Server() as server,
        connect(server, cast.gm) as gm,
        listening(connect(server, cast.player), cast.campaign) as lines,
        contextlib.ExitStack() as sockets,
    ):
        stalled = [sockets.enter_context(stall(server, cast.second)) for _ in range(STALLED)]
        before, sent = server.megabytes(), 0
        for number in range(NOTES):
            note = {"text": f"{'&' * 980} note {number}."}
            gm.post(url("campaigns:tell_table", cast.campaign), data=note).raise_for_status()
            sent += len(until(lines, f"note {number}."))
        growth = server.megabytes() - before
        backlog = read_until_hung_up(stalled[0])
    assert 0 < backlog.count(b"event: entry") < NOTES
    assert growth < STALLED * sent / 10**6 / 3
