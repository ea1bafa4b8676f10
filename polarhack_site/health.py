"""Whether an action taken now would be kept."""

import contextlib
import logging
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone

from engine.log.locks import writing

MIN_FREE_BYTES = 20 * 2**20
# More than an ordinary action writes, with all its tables and indexes.
_PROBE_BYTES = 100_000

logger = logging.getLogger(__name__)


def check_writable() -> None:
    """Raises a DatabaseError if the database is down or read-only. It changes no row."""
    # An open connection can still write to a file that has lost its rights, but a new one cannot.
    if not database_files.are_writable():
        raise OperationalError("SQLite's files are read-only")
    with writing(), connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_session WHERE 1 = 0")


def check_room() -> None:
    """Raises a DatabaseError if the disk is full."""
    # SQLite reuses the room in its own files for a while, so one write proves too little.
    folders = [settings.DATA_DIR, *database_files.folders]
    if min(shutil.disk_usage(folder).free for folder in folders) < MIN_FREE_BYTES:
        raise OperationalError("The disk is full")
    # Only a write shows a quota, or the disk of a PostgreSQL on another machine.
    probe = Session(secrets.token_hex(16), secrets.token_urlsafe(_PROBE_BYTES), timezone.now())
    with writing():
        probe.save(force_insert=True)
    with writing():
        probe.delete()


class DatabaseFiles:
    """SQLite goes on writing to files that were moved, replaced or deleted, and reports success.
    The next start would find none of it."""

    def __init__(self) -> None:
        self._opened: dict[Path, int | None] = {}
        self._were_in_place = True

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        if connection.vendor != "sqlite":
            yield
            return
        database = Path(connection.settings_dict["NAME"]).resolve()
        # SQLite removes the -wal file when its last connection closes, so one is kept open.
        with contextlib.closing(sqlite3.connect(database)) as kept_open:
            kept_open.execute("PRAGMA schema_version").fetchall()
            self._opened = {path: _inode(path) for path in (database, Path(f"{database}-wal"))}
            try:
                yield
            finally:
                self._opened = {}

    @property
    def folders(self) -> set[Path]:
        return {path.parent for path in self._opened}

    def are_writable(self) -> bool:
        return all(os.access(path, os.W_OK) for path in self._opened)

    def are_in_place(self) -> bool:
        gone = [path for path, inode in self._opened.items() if _inode(path) != inode]
        if gone and self._were_in_place:
            logger.error(
                "%s was moved, replaced or deleted, so nothing more can be saved. Put it back, "
                "or stop the server and start it with POLARHACK_DATA set to where it is now.",
                gone[0],
            )
        self._were_in_place = not gone
        return not gone


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


database_files = DatabaseFiles()
