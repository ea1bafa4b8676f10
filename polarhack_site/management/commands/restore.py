from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from polarhack_site.backups.file import NotABackup
from polarhack_site.backups.restoring import restore
from polarhack_site.start_up import HostCommand


# It does not migrate first: the database that it replaces may be damaged, or from a newer version.
class Command(HostCommand):
    help = "Bring back a backup, into SQLite or PostgreSQL. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the data that is here")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            replaced = restore(path, overwrite=options["force"])
        except NotABackup as error:
            raise CommandError(f"{path} {error}. Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {path}: {error.strerror}.") from None
        self.stdout.write(f"Restored {path}.")
        if replaced:
            self.stdout.write(f"What was here before is kept in {replaced}.")
