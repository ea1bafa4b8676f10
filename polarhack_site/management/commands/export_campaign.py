import io
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.transfer import campaign
from polarhack_site.lookups import first_gm
from polarhack_site.start_up import MigratedCommand


class Command(MigratedCommand):
    help = "Write a whole campaign, its secrets included, as one zip."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="ID", help="as in its address: /campaigns/ID/")
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        gm, content = first_gm(options["campaign"]), io.BytesIO()
        campaign.write(gm, content)
        try:
            options["file"].write_bytes(content.getvalue())
        except OSError as error:
            raise CommandError(f"Cannot write {options['file']}: {error.strerror}.") from None
        self.stdout.write(f"Exported {gm.campaign} to {options['file']}.")
