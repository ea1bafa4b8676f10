"""A copy of everything as it stood at one moment, taken while people play."""

import contextlib
import sqlite3
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from polarhack_site.backups import file, rows


def take(path: Path) -> None:
    with file.draft_in(path.parent) as draft:
        (_copy_sqlite if connection.vendor == "sqlite" else _copy_postgresql)(draft)
        file.seal(draft)
        draft.replace(path)


def place_for(occasion: str) -> Path:
    """For a copy that nobody asked for, taken before something that might be regretted."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def _copy_sqlite(draft: Path) -> None:
    connection.ensure_connection()
    with contextlib.closing(sqlite3.connect(draft)) as copy:
        # In one step it reads one snapshot, which in WAL mode holds up no writer.
        connection.connection.backup(copy)


def _copy_postgresql(draft: Path) -> None:
    with file.as_database(draft) as copy:
        call_command("migrate", database=copy.alias, interactive=False, verbosity=0)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            rows.replace_all(connection, copy)
