"""What must be in place before a command runs. Each step is quick when it has nothing to do."""

import contextlib
import sqlite3
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from polarhack_site.backups import taking
from polarhack_site.schema import Schema

_MIGRATING = 0x706F6C61


class HostCommand(BaseCommand):
    """A command whose troubles with the database or the disk end in one line, with the remedy."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except (DatabaseError, sqlite3.Error) as error:
            remedy = (
                f"Check that {connection.settings_dict['NAME']} can be written and that its disk "
                "has room, or restore a backup."
                if connection.vendor == "sqlite"
                else "Check DATABASE_URL, that PostgreSQL is running, and that the user owns it."
            )
            reason = str(error).partition("\n")[0]
            raise CommandError(f"Cannot use the database ({reason}). {remedy}") from None
        except OSError as error:
            raise CommandError(f"{error}. Check the data folder's room and rights.") from None

    def prepare(self) -> None:
        pass


class MigratedCommand(HostCommand):
    def prepare(self) -> None:
        migrate()


def migrate() -> None:
    with _one_machine_at_a_time():
        schema = Schema(connection)
        if schema.is_newer:
            raise CommandError(
                "This database is from a newer version of Polarhack Table. "
                "Upgrade to that version, or restore a backup that this one made."
            )
        if not schema.is_behind:
            return
        if connection.vendor == "sqlite" and not schema.is_empty:
            taking.take(backup := taking.place_for("upgrade"))
            print(
                f"Upgrading the database. It is backed up as it was in {backup}.", file=sys.stderr
            )
        call_command("migrate", interactive=False, verbosity=0)


@contextlib.contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])
