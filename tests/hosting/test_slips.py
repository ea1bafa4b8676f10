"""A wrong folder, a second server, a kill at the worst moment: none of them costs data."""

import contextlib
import gzip
import os
import signal
import sqlite3
import subprocess
import sys

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from benchmarks.server import MANAGE, ROOT, environment, free_port
from campaigns.models import Campaign
from polarhack_site import file_locks, health
from polarhack_site.backups import file
from polarhack_site.schema import Schema
from tests.campaigns.test_stream import connect
from tests.cast import url
from tests.hosting.test_backups import refusal, succeeds
from tests.hosting.test_releases import select
from tests.server import Server

# Root may write anywhere, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)


class UsersServer(Server):
    command = [*AS_A_USER, *Server.command]


def at(folder):
    return {"POLARHACK_DATA": str(folder), "DATABASE_URL": ""}


def copy_of_the_tests_database(folder):
    folder.mkdir()
    with contextlib.closing(sqlite3.connect(folder / "polarhack.sqlite3")) as copy:
        connection.connection.backup(copy)
    (folder / "secret-key").write_text(settings.SECRET_KEY)
    return folder / "polarhack.sqlite3"


def killed_at(migration, *arguments, **where):
    command = [sys.executable, "-m", "tests.hosting.killed", *migration, *map(str, arguments)]
    result = subprocess.run(command, cwd=ROOT, env=environment(**where), timeout=120, check=False)
    assert result.returncode == -signal.SIGKILL


@pytest.mark.sqlite
@pytest.mark.parametrize(
    "command",
    [
        "backup FILE",
        "export_campaign 1 FILE",
        "import_campaign FILE --owner gm",
        "import_library FILE --kind table --campaign 1",
        "reset_link gm",
    ],
)
def test_a_command_that_reads_data_refuses_where_there_is_none(command, tmp_path, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", str(tmp_path / "typo.sqlite3"))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=r"no Polarhack Table data in .*typo.*POLARHACK_DATA"):
        call_command(*command.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.sqlite
def test_a_backup_says_what_it_took_and_an_empty_one_never_replaces_it(
    shared_cast, tmp_path, capsys
):
    backup, entries = tmp_path / "backup", shared_cast.campaign.entries.count()
    call_command("backup", backup)
    said, good = capsys.readouterr().out, backup.read_bytes()
    assert f"accounts, 1 campaign and {entries} log entr" in said
    assert str(connection.settings_dict["NAME"]) in said

    assert str(tmp_path / "typo") in refusal("backup", backup, **at(tmp_path / "typo"))
    call_command("flush", interactive=False)
    with pytest.raises(CommandError, match=r"1 campaign .* only 0 accounts"):
        call_command("backup", backup)
    call_command("reset_link", "Marit", "--new")
    with pytest.raises(CommandError, match=r"only 1 account, 0 campaigns"):
        call_command("backup", backup)
    assert backup.read_bytes() == good


@pytest.mark.sqlite
def test_a_damaged_database_never_replaces_a_good_backup(shared_cast, tmp_path):
    database, backup = copy_of_the_tests_database(tmp_path / "data"), tmp_path / "backup"
    call_command("backup", backup)
    good = backup.read_bytes()
    [(page,)] = select(database, "SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_line'")
    with database.open("r+b") as damaged:
        damaged.seek((page - 1) * 4096)
        damaged.write(b"\xff" * 4096)
    assert "is damaged" in refusal("backup", backup, **at(database.parent))
    assert backup.read_bytes() == good


@pytest.mark.sqlite
def test_a_second_server_is_refused_and_leaves_the_firsts_import_alone(server, tmp_path):
    staged = Campaign.objects.create(name="Still being imported")
    for where in ({}, {"POLARHACK_DATA": str(tmp_path)}):
        said = refusal("serve", "--port", free_port(), **where)
        assert f"the server on port {server.port} (process {server.process.pid})" in said
    assert Campaign.objects.filter(pk=staged.pk).exists()


def test_a_start_discards_an_import_only_when_nobody_can_be_at_work_on_it(db):
    staged = Campaign.objects.filter(pk=Campaign.objects.create(name="Being imported").pk)
    with file_locks.importing():
        file_locks.discard_abandoned_imports()
    assert staged.exists()
    file_locks.discard_abandoned_imports()
    assert staged.exists() == (connection.vendor == "postgresql")


@pytest.mark.both_databases
def test_a_first_start_that_was_killed_starts_again(tmp_path):
    where = at(tmp_path)
    if connection.vendor == "postgresql":
        where["DATABASE_URL"] = settings.POSTGRES.create("killed")
    # Left to itself, Django records this one outside its transaction, since it makes an index.
    killed_at(("axes", "0008_accessfailurelog"), "serve", "--port", free_port(), **where)
    succeeds("reset_link", "Marit", "--new", **where)


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_killed_upgrade_or_restore_of_the_release_leaves_it_whole(tmp_path):
    release, folder = tmp_path / "release", tmp_path / "data"
    packed = settings.BASE_DIR / "tests/fixtures/database-0.1.0.sqlite3.gz"
    release.write_bytes(gzip.decompress(packed.read_bytes()))
    folder.mkdir()
    database = folder / "polarhack.sqlite3"
    database.write_bytes(release.read_bytes())
    applied = "SELECT app, name FROM django_migrations"
    wanted = set(MigrationLoader(None).disk_migrations)
    last = max(wanted - set(select(release, applied)))

    killed_at(last, "serve", "--port", free_port(), **at(folder))
    killed_at(last, "restore", release, "--force", **at(folder))
    for query in (applied, "SELECT sql FROM sqlite_master"):
        assert select(database, query) == select(release, query)
    assert list(folder.glob(".polarhack-*"))

    with Server(**at(folder)):
        assert set(select(database, applied)) == wanted
    entries = "SELECT public_id FROM campaigns_entry ORDER BY id"
    assert select(database, entries) == select(release, entries)
    assert not list(folder.glob(".polarhack-*"))


def test_tables_that_an_older_version_made_and_never_recorded_are_taken_over(transactional_db):
    # Such a database has not come to the migrations that follow it either.
    call_command("migrate", "accounts", "0004", verbosity=0)
    record = MigrationRecorder.Migration.objects.filter(app="sessions")
    record.delete()
    Schema(connection).upgrade()
    assert record.exists()


def test_a_draft_that_is_being_worked_on_is_not_removed(tmp_path):
    with file.draft_in(tmp_path) as first, file.draft_in(tmp_path):
        assert first.exists()


@pytest.mark.sqlite
def test_nothing_is_acknowledged_while_the_data_is_not_where_it_was(shared_cast, tmp_path):
    folder, moved = tmp_path / "data", tmp_path / "moved"
    database = copy_of_the_tests_database(folder)
    wal = folder / "polarhack.sqlite3-wal"
    with UsersServer(**at(folder)) as server, connect(server, shared_cast.gm) as gm:

        def tell(text):
            told = gm.post(url("campaigns:tell_table", shared_cast.campaign), data={"text": text})
            return told.status_code, httpx.get(f"{server.url}/healthz", trust_env=False).status_code

        # The session was made in the tests' database, after the copy.
        with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as copy:
            copy.execute("ATTACH ? AS tests", [connection.settings_dict["NAME"]])
            copy.execute("INSERT INTO django_session SELECT * FROM tests.django_session")
        for each in (folder, database, wal):
            each.rename(moved)
            assert tell("Note lost") == (503, 503)
            assert "moved or deleted" in gm.get("/").text
            moved.rename(each)
            assert tell("Note kept") == (200, 200)
        assert server.output().count("Put it back") == 3
        assert "Traceback" not in server.output()
        database.chmod(0o400)
        assert gm.get("/healthz").status_code == 503
        database.chmod(0o600)
    notes = select(database, "SELECT count(*) FROM campaigns_entry")
    assert notes == [(shared_cast.campaign.entries.count() + 3,)]


def test_a_disk_that_is_nearly_full_is_not_healthy(db, monkeypatch):
    client = Client(raise_request_exception=False)
    assert (client.get("/healthz").status_code, Session.objects.count()) == (200, 0)
    monkeypatch.setattr(health, "MIN_FREE_BYTES", 2**60)
    assert client.get("/healthz").status_code == 503


def test_a_read_only_database_is_not_healthy(transactional_db, tmp_path, monkeypatch):
    client = Client(raise_request_exception=False)
    assert client.get("/healthz").status_code == 200
    if connection.vendor == "sqlite":
        copy = copy_of_the_tests_database(tmp_path / "data")
        connection.close()
        monkeypatch.setitem(connection.settings_dict, "NAME", f"{copy.as_uri()}?mode=ro")
    else:
        connection.cursor().execute("SET default_transaction_read_only = ON")
    try:
        answer = client.get("/healthz")
    finally:
        connection.close()
        monkeypatch.undo()
    assert (answer.status_code, "read-only" in answer.text) == (503, True)


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("name", "mode", "remedy"),
    [
        ("secret-key", 0o000, "the user who owns the data folder"),
        ("", 0o500, "room and rights"),
        ("polarhack.sqlite3", 0o400, "can be written"),
    ],
)
def test_missing_rights_stop_the_start_with_a_remedy(shared_cast, tmp_path, name, mode, remedy):
    folder = copy_of_the_tests_database(tmp_path / "data").parent
    (folder / name).chmod(mode)
    result = subprocess.run(
        [*AS_A_USER, *MANAGE, "serve", "--port", str(free_port())],
        env=environment(**at(folder)),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert remedy in result.stderr


@pytest.mark.sqlite
def test_sqlite_syncs_as_far_as_the_drive(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
