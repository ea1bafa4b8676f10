import io
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.transfer import campaign
from polarhack_site.lookups import first_gm
from polarhack_site.start_up import MigratedCommand


class Command(MigratedCommand):
    help = "Write a whole campaign, its secrets included, as one zip. A home has its games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="ID", help="as in its address: /campaigns/ID/")
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        gm, content = first_gm(options["campaign"]), io.BytesIO()
        path: Path = options["file"]
        if path.is_file() and path.stat().st_size and not campaign.is_export(path):
            raise CommandError(
                f"{path} exists, and is not an exported campaign. Pick another name."
            )
        campaign.write(gm, content, every_secret=True)
        try:
            path.write_bytes(content.getvalue())
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Exported {gm.campaign} to {path}.")
