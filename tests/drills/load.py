"""Eight writers on one character, and the check that nothing they were promised is lost."""

import contextlib
import threading
import time
import uuid
from collections import Counter

import httpx

from campaigns.models import Change, Entry
from tests.campaigns.test_stream import connect
from tests.cast import fresh, url

WRITERS = 8
PATIENCE_SECONDS = 60


def earn_a_coin(client, character, key):
    path = url("sheets:coins", character)
    return client.post(path, data={"sign": 1}, headers={"Idempotency-Key": key})


class Load:
    """A writer sends an action again until it is acknowledged, as a player would."""

    def __init__(self, server, cast):
        self.cast, self.acknowledged, self.statuses = cast, [], Counter()
        self._clients = [connect(server, who) for who in [cast.gm, cast.player] * (WRITERS // 2)]
        self._threads = [threading.Thread(target=self._write, args=[c]) for c in self._clients]
        self._stopping = threading.Event()

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self._stopping.set()
        for thread, client in zip(self._threads, self._clients, strict=True):
            thread.join()
            client.close()

    def wait_for(self, more):
        wanted = len(self.acknowledged) + more
        self.wait_until(lambda: len(self.acknowledged) >= wanted)

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            assert time.monotonic() < deadline, self.statuses
            time.sleep(0.005)

    def _write(self, client):
        key = uuid.uuid4().hex
        while not self._stopping.is_set():
            with contextlib.suppress(httpx.TransportError):
                status = earn_a_coin(client, self.cast.veikko, key).status_code
                self.statuses[status] += 1
                if status == 200:
                    self.acknowledged.append(key)
                    key = uuid.uuid4().hex
                    continue
            time.sleep(0.05)


def assert_nothing_is_lost(cast, acknowledged):
    """Every acknowledged action is there once, each is whole, and the sheets agree with the log."""
    entries = Entry.objects.filter(campaign=cast.campaign)
    earnings = entries.filter(lines__text="gains 1 coin", changes__row=cast.veikko.pk)
    keys = list(earnings.values_list("key", flat=True))
    assert {uuid.uuid5(uuid.NAMESPACE_OID, key) for key in acknowledged} <= set(keys)
    assert fresh(cast.veikko).coins == len(keys) == len(set(keys))
    assert not entries.filter(lines=None).exists()

    replayed = {}
    for change in Change.objects.filter(entry__in=entries, model="sheets.character"):
        row = replayed.setdefault(("Character", change.row), {})
        assert (change.before or {}).items() <= row.items()
        row.update(change.after)
    assert replayed == {key: row for key, row in cast.state().items() if key[0] == "Character"}
