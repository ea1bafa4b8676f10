"""What a crash, a full disk or a database's restart leaves behind."""

import contextlib
import resource
import subprocess
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection

from campaigns.actions import talk
from tests.campaigns.test_stream import connect, listening, until
from tests.cast import by, fresh, url
from tests.connections import close_every_connection
from tests.drills.load import Load, assert_nothing_is_lost
from tests.server import Server, manage


def test_eight_writers_on_one_character_lose_no_update(shared_cast):
    workers = "2" if connection.vendor == "postgresql" else "1"
    with Server("--workers", workers) as server, Load(server, shared_cast) as load:
        load.wait_for(400)
    assert set(load.statuses) == {200}
    assert fresh(shared_cast.veikko).coins == len(load.acknowledged)
    assert_nothing_is_lost(shared_cast, load.acknowledged)


@pytest.mark.slow
def test_twenty_kills_under_load_lose_nothing_that_was_acknowledged(shared_cast):
    with Server() as server, Load(server, shared_cast) as load:
        for kill in range(20):
            load.wait_for(5 + kill)
            server.kill()
            server.start()
        load.wait_for(20)
    assert set(load.statuses) == {200}
    assert_nothing_is_lost(shared_cast, load.acknowledged)


def test_a_backup_taken_under_load_restores(shared_cast, tmp_path):
    with Server() as server, Load(server, shared_cast) as load:
        load.wait_for(50)
        before = list(load.acknowledged)
        assert manage("backup", tmp_path / "backup")[0] == 0
        load.wait_for(50)
    assert set(load.statuses) == {200}
    close_every_connection()
    assert manage("restore", tmp_path / "backup", "--force")[0] == 0
    assert fresh(shared_cast.veikko).coins < len(load.acknowledged)
    assert_nothing_is_lost(shared_cast, before)


@contextlib.contextmanager
def full_disk(server):
    """The system refuses the database's writes, as it does when there is no room for them."""
    if connection.vendor == "sqlite":
        pid, unlimited = server.process.pid, resource.RLIM_INFINITY
        room = Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size // 2
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, unlimited))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        return
    processes = settings.POSTGRES.processes()
    # Only their own user may limit them. The first to be refused a write takes the rest down.
    ids = {"user": processes[0].uids().real, "group": processes[0].gids().real}
    try:
        for process in processes:
            subprocess.run(["prlimit", "--fsize=8192", f"--pid={process.pid}"], check=False, **ids)
        yield
    finally:
        with postgresql_down("immediate"):
            pass


@contextlib.contextmanager
def postgresql_down(mode):
    close_every_connection()
    settings.POSTGRES.stop(mode)
    try:
        yield
    finally:
        settings.POSTGRES.start()


def test_a_full_disk_gives_an_error_and_no_half_written_action(shared_cast):
    with (
        Server() as server,
        Load(server, shared_cast) as load,
        connect(server, shared_cast.gm) as gm,
    ):
        load.wait_for(50)
        with full_disk(server):
            load.wait_until(lambda: load.statuses[503] >= 20)
            # A short note might still fit where a larger action did not.
            long_note = {"text": "x" * 1000}
            for _ in range(20):
                told = gm.post(url("campaigns:tell_table", shared_cast.campaign), data=long_note)
                if told.status_code != 200:
                    break
            health = gm.get("/healthz").status_code
        load.wait_for(50)
        assert (health, gm.get("/healthz").status_code) == (503, 200)
    assert (told.status_code, "its disk is full" in told.text) == (503, True)
    assert set(load.statuses) == {200, 503}
    assert_nothing_is_lost(shared_cast, load.acknowledged)


@pytest.mark.postgresql
@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_streams_recover_when_postgresql_restarts(shared_cast, mode):
    cast = shared_cast
    with (
        Server("--workers", "2") as server,
        listening(connect(server, cast.second), cast.campaign) as lines,
    ):
        until(lines, "event: ready")
        with Load(server, cast) as load:
            load.wait_for(30)
            with postgresql_down(mode):
                load.wait_until(lambda: load.statuses[503] >= 10)
            load.wait_for(30)
        talk.tell_table(by(cast.gm), "The last word")
        heard = until(lines, "The last word")
    assert set(load.statuses) == {200, 503}
    assert heard.count("event: entry") == fresh(cast.veikko).coins + 1
    assert_nothing_is_lost(cast, load.acknowledged)
