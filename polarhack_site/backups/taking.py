"""A copy of everything as it stood at one moment, taken while people play."""

import contextlib
import functools
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from polarhack_site.backups import file, rows
from polarhack_site.backups.contents import Contents
from polarhack_site.schema import Schema


class WouldLoseData(Exception):
    pass


def take(path: Path) -> None:
    with file.draft_in(path.parent) as draft:
        _copy(draft)
        draft.replace(path)


def take_checked(path: Path, **notes: str) -> Contents:
    """For a backup that takes another's place, which a damaged or empty one must never do."""
    with file.draft_in(path.parent) as draft:
        _copy(draft, **notes)
        if not file.is_whole(draft):
            raise WouldLoseData("The database is damaged. Restore your last backup.")
        new = Contents.of(draft)
        if path.exists() and path.stat().st_size and new.is_empty_beside(old := Contents.of(path)):
            raise WouldLoseData(
                f"{path} holds {old}, and the database only {new}. "
                "Check POLARHACK_DATA and DATABASE_URL, or pick another name."
            )
        draft.replace(path)
    return new


def backups_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def remove_abandoned_drafts() -> None:
    folders = {settings.DATA_DIR, settings.DATA_DIR / "backups"}
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).resolve().parent)
    for folder in folders:
        file.remove_abandoned_drafts(folder)


def place_for(occasion: str) -> Path:
    """For a copy that nobody asked for, taken before something that might be regretted."""
    return backups_folder() / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def _copy(draft: Path, **notes: str) -> None:
    (_copy_sqlite if connection.vendor == "sqlite" else _copy_postgresql)(draft)
    file.seal(draft, **notes)


def _copy_sqlite(draft: Path) -> None:
    connection.ensure_connection()
    with contextlib.closing(sqlite3.connect(draft)) as copy:
        # In one step it reads one snapshot, which in WAL mode holds up no writer.
        connection.connection.backup(copy)


def _copy_postgresql(draft: Path) -> None:
    draft.write_bytes(_empty_database())
    with file.as_database(draft) as copy, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        rows.replace_all(connection, copy)


@functools.cache
def _empty_database() -> bytes:
    """Migrating takes seconds, which the backup of a server that is stopping does not have."""
    with file.draft_in(settings.DATA_DIR) as draft:
        with file.as_database(draft) as empty:
            Schema(empty).upgrade()
        return draft.read_bytes()
