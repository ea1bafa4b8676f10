import contextlib
import json
import sqlite3

import pytest

from campaigns.actions import talk
from campaigns.models import Entry
from notices.models import Notice
from tests.campaigns.test_stream import connect
from tests.cast import by
from tests.connections import close_every_connection
from tests.polarhack_site.world import World
from tests.server import Server, manage


def succeeds(*arguments, **where):
    close_every_connection()
    code, output = manage(*arguments, **where)
    assert code == 0, output
    return output


def refusal(*arguments, **where):
    close_every_connection()
    code, output = manage(*arguments, **where)
    assert (code, len(output.splitlines())) == (1, 1), output
    return output


def everything(**where):
    return json.loads(succeeds("dumpdata", "--all", **where))


@pytest.fixture
def elsewhere(tmp_path):
    """A new install on SQLite."""
    return {"POLARHACK_DATA": str(tmp_path / "elsewhere"), "DATABASE_URL": ""}


def test_everything_moves_to_a_new_install_and_back(shared_cast, tmp_path, elsewhere):
    """In the run on PostgreSQL, that is to SQLite, and then from SQLite to PostgreSQL."""
    cast, there, back = shared_cast, tmp_path / "there", tmp_path / "back"
    portrait = World(cast).url("sheets:portrait")
    # The server in between would otherwise send these, and mark them so.
    Notice.objects.update(due_at=None)
    with Server(**elsewhere) as server:
        player = connect(server, cast.player)
        server.stop()
        before = everything()
        succeeds("backup", there)
        succeeds("restore", there, **elsewhere)
        assert everything(**elsewhere) == before
        server.start()
        with player:
            assert player.get(portrait).content == b"picture"
    assert there.stat().st_mode & 0o077 == 0

    succeeds("backup", back, **elsewhere)
    succeeds("flush", "--no-input")
    succeeds("restore", back)
    assert everything() == before
    assert talk.tell_table(by(cast.gm), "Play goes on") == cast.last_entry()


def test_a_restore_replaces_data_only_when_told_and_keeps_it(shared_cast, tmp_path):
    backup = tmp_path / "backup"
    succeeds("backup", backup)
    later = Entry.objects.filter(pk=talk.tell_table(by(shared_cast.gm), "Later").pk)
    assert "Add --force" in refusal("restore", backup)
    with Server():
        assert "Stop the server" in refusal("restore", backup, "--force")
    assert later.exists()
    replaced = succeeds("restore", backup, "--force").split()[-1].removesuffix(".")
    assert not later.exists()
    succeeds("restore", replaced, "--force")
    assert later.exists()


def test_a_bad_backup_is_named_and_changes_nothing(shared_cast, tmp_path):
    good, bad, before = tmp_path / "good", tmp_path / "bad", everything()
    succeeds("backup", good)
    whole = good.read_bytes()
    with contextlib.closing(sqlite3.connect(good)) as backup:
        # Damage to a free page would harm nothing.
        lines = "SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_line'"
        middle = (backup.execute(lines).fetchone()[0] - 1) * 4096
    for content, cause in (
        (b"", "is not a backup"),
        (b"Name,HP", "is not a backup"),
        (whole[:middle], "cut short or damaged"),
        (whole[:middle] + b"\xff" * 4096 + whole[middle + 4096 :], "cut short or damaged"),
    ):
        bad.write_bytes(content)
        assert cause in refusal("restore", bad, "--force")
    with contextlib.closing(sqlite3.connect(good, isolation_level=None)) as backup:
        backup.execute(
            "INSERT INTO django_migrations VALUES (9999, 'sheets', '9999_x', '2099-01-01')"
        )
    assert "newer version" in refusal("restore", good, "--force")
    assert "Cannot restore" in refusal("restore", tmp_path / "none")
    assert everything() == before


@pytest.mark.sqlite
def test_a_backup_overwrites_only_another_backup(transactional_db, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "Pick another name" in refusal("backup", tmp_path / "notes")
    assert "Pick another place" in refusal("backup", tmp_path / "no/folder")
    for _ in range(2):
        succeeds("backup", tmp_path / "nightly")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["nightly", "notes"]
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.sqlite
def test_a_start_that_has_migrations_to_run_takes_a_backup_first(elsewhere, tmp_path):
    succeeds("reset_link", "Marit", "--new", **elsewhere)
    succeeds("migrate", "accounts", "0001", **elsewhere)
    for _ in range(2):
        with Server(**elsewhere):
            pass
    (backup,) = tmp_path.glob("elsewhere/backups/before-upgrade-*")
    with contextlib.closing(sqlite3.connect(backup)) as old:
        applied = old.execute("SELECT name FROM django_migrations WHERE app = 'accounts'")
        assert applied.fetchall() == [("0001_initial",)]
    succeeds("restore", backup, "--force", **elsewhere)
    succeeds("reset_link", "Marit", **elsewhere)


@pytest.mark.sqlite
def test_a_damaged_database_is_replaced_and_its_files_are_kept(elsewhere, tmp_path):
    folder, backup = tmp_path / "elsewhere", tmp_path / "backup"
    succeeds("reset_link", "Marit", "--new", **elsewhere)
    succeeds("backup", backup, **elsewhere)
    damaged = (folder / "polarhack.sqlite3").read_bytes()[:300_000]
    (folder / "polarhack.sqlite3").write_bytes(damaged)
    assert "restore a backup" in refusal("reset_link", "Marit", **elsewhere)
    succeeds("restore", backup, "--force", **elsewhere)
    succeeds("reset_link", "Marit", **elsewhere)
    (kept,) = (folder / "backups").iterdir()
    assert (kept / "polarhack.sqlite3").read_bytes() == damaged
    assert (kept / "secret-key").exists()


@pytest.mark.sqlite
def test_a_restore_over_the_demo_does_not_let_it_take_real_accounts(
    shared_cast, elsewhere, tmp_path
):
    succeeds("backup", tmp_path / "backup", POLARHACK_DATA=str(tmp_path / "first"))
    succeeds("demo", **elsewhere)
    succeeds("restore", tmp_path / "backup", "--force", **elsewhere)
    assert "already called gm" in refusal("demo", "--password", "mine now", **elsewhere)


@pytest.mark.sqlite
def test_a_backup_goes_where_a_link_points(transactional_db, tmp_path):
    (tmp_path / "latest").symlink_to(tmp_path / "far")
    succeeds("backup", tmp_path / "latest")
    assert ((tmp_path / "latest").is_symlink(), (tmp_path / "far").is_file()) == (True, True)
    assert "not an ordinary file" in refusal("backup", tmp_path)
