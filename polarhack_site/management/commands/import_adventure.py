from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.adventures import reading
from archive.adventures.importing import import_adventure
from archive.adventures.merging import Merge
from archive.transfer.checks import InvalidExport
from campaigns.refusals import Refused
from engine.log.intent import Intent
from polarhack_site.lookups import first_gm
from polarhack_site.start_up import MigratedCommand


class Command(MigratedCommand):
    help = "Bring an adventure, or a newer version of it, into a campaign. All of it is hidden."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a zip, or a folder")
        parser.add_argument(
            "--campaign", metavar="ID", required=True, help="as in its address: /campaigns/ID/"
        )
        parser.add_argument(
            "--check", action="store_true", help="say what it would do, and save nothing"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        gm = first_gm(options["campaign"])
        try:
            with reading.zipped(path) if path.is_dir() else path.open("rb") as file:
                pack = reading.read(file, gm)
            merge = Merge(pack, gm.campaign)
            if not (options["check"] or merge.changes_nothing):
                import_adventure(Intent(gm), pack)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        except (InvalidExport, Refused) as error:
            raise CommandError(f"{error}\nNothing was imported.") from None
        self.stdout.write(f"{pack}: {pack.contents}.")
        for why, names in merge.differences.items():
            self.stdout.write("\n  ".join([f"{why}:", *names]))
        if merge.changes_nothing:
            self.stdout.write(f"{gm.campaign} has it already.")
        else:
            self.stdout.write("Nothing was saved." if options["check"] else "Imported.")
