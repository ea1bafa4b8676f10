import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.transfer.checks import InvalidExport
from archive.transfer.zips import CODE_PAGES
from archive.vault import importing
from campaigns.refusals import Refused
from engine.log.intent import Intent
from polarhack_site.lookups import first_gm
from polarhack_site.start_up import MigratedCommand

_CHECKED = ("title", "kind", "status", "aliases", "tags", "text", "gm_text")


class Command(MigratedCommand):
    help = "Read a zipped folder of Markdown, such as an Obsidian vault, as hidden pages."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--campaign", metavar="ID", required=True, help="as in its address: /campaigns/ID/"
        )
        parser.add_argument(
            "--check", action="store_true", help="print the pages, and save nothing"
        )
        parser.add_argument(
            "--names-in", choices=CODE_PAGES, default="", help="the code page of the file names"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        gm = first_gm(options["campaign"])
        if path.is_dir():
            raise CommandError(f"{path} is a folder. Zip it, and import the zip.")
        try:
            with path.open("rb") as file:
                if options["check"]:
                    vault = importing.read(file, gm, options["names_in"])
                else:
                    vault, _ = importing.save(file, Intent(gm), options["names_in"])
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        except (InvalidExport, Refused) as error:
            raise CommandError(f"{error} Nothing was imported.") from None
        for why, names in vault.remarks.items():
            self.stderr.write(f"{why}: {', '.join(names)}")
        if options["check"]:
            pages = [{name: getattr(page, name) for name in _CHECKED} for page in vault.pages]
            self.stdout.write(json.dumps(pages, indent=2))
        else:
            self.stdout.write(f"Imported {vault} to {gm.campaign}.")
