"""Bringing a backup back. It is checked and migrated as a copy, before anything is touched."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from accounts.models import User
from polarhack_site import configuration, file_locks, start_up
from polarhack_site.backups import file, rows, taking
from polarhack_site.schema import Schema


def restore(path: Path, *, overwrite: bool) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    is_sqlite = connection.vendor == "sqlite"
    database = Path(connection.settings_dict["NAME"]).resolve()
    with (
        file_locks.sole_owner("a restore"),
        file.draft_in(database.parent if is_sqlite else settings.DATA_DIR) as draft,
    ):
        shutil.copyfile(path, draft)
        folder_files = file.unseal(draft)
        # A migration may have to read sessions, which are signed with the backup's key.
        own_key = folder_files.get("secret-key", "").strip()
        settings.SECRET_KEY = configuration.secret_key() or own_key or settings.SECRET_KEY
        _bring_up_to_date(draft)
        if not is_sqlite:
            start_up.migrate()
        # This comes first: failing to open a damaged database leaves our own lock on it.
        if _sqlite_is_in_use(database) if is_sqlite else _postgresql_is_in_use():
            raise CommandError("The database is in use. Stop the server, then restore.")
        has_data = _has_data()
        if has_data and not overwrite:
            raise CommandError("There is data here already. Add --force to replace all of it.")
        replaced = _set_aside() if has_data else None
        if is_sqlite:
            connection.close()
            for suffix in ("-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            draft.replace(database)
        else:
            with file.as_database(draft) as backup:
                rows.replace_all(backup, connection)
    # Left behind, it would let the demo take over real accounts that have its names.
    (settings.DATA_DIR / "demo-password").unlink(missing_ok=True)
    for name, text in folder_files.items():
        (settings.DATA_DIR / name).touch(mode=0o600)
        (settings.DATA_DIR / name).write_text(text, encoding="utf-8")
    return replaced


def _bring_up_to_date(draft: Path) -> None:
    with file.as_database(draft) as backup:
        schema = Schema(backup)
        if schema.is_newer:
            raise file.NotABackup("is from a newer version. Upgrade Polarhack Table first")
        if schema.is_behind:
            schema.upgrade()


def _has_data() -> bool:
    try:
        return not Schema(connection).is_empty and User.objects.exists()
    except DatabaseError:
        # It is damaged, which is a reason to restore, and may still be worth something.
        return True


def _set_aside() -> Path:
    """As a backup, or if it is too damaged for that, as a folder of its files."""
    place = taking.place_for("restore")
    try:
        taking.take(place)
    except (DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        database = Path(connection.settings_dict["NAME"]).resolve()
        place = place.with_suffix("")
        place.mkdir(mode=0o700)
        kept = (settings.DATA_DIR / name for name in file.FOLDER_FILES)
        for each in filter(Path.exists, (database, Path(f"{database}-wal"), *kept)):
            shutil.copy(each, place)
    return place


def _sqlite_is_in_use(database: Path) -> bool:
    connection.close()
    with contextlib.closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as probe:
        try:
            # In WAL mode, every open connection holds a shared lock.
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _postgresql_is_in_use() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None
