from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.transfer import campaign
from archive.transfer.checks import InvalidExport
from campaigns.refusals import Refused
from polarhack_site import file_locks
from polarhack_site.lookups import user_called
from polarhack_site.start_up import MigratedCommand


class Command(MigratedCommand):
    help = "Make a new campaign from an exported zip."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--owner", metavar="USER", required=True, help="who becomes its GM")

    def handle(self, *args: Any, **options: Any) -> None:
        owner = user_called(options["owner"])
        try:
            with file_locks.importing(), options["file"].open("rb") as file:
                made = campaign.read(file, owner, is_trusted=True)
        except OSError as error:
            raise CommandError(f"Cannot read {options['file']}: {error.strerror}.") from None
        except (InvalidExport, Refused) as error:
            raise CommandError(f"{error} Nothing was imported.") from None
        self.stdout.write(f"Imported {made} as {made.pk}")
