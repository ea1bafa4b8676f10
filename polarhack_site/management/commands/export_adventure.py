import io
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.adventures import choosing, writing
from archive.adventures.forms import PackForm
from campaigns.refusals import Refused
from engine.web.shortcuts import checked
from polarhack_site.lookups import first_gm
from polarhack_site.start_up import MigratedCommand

_CREDITS = {"title": "title", "version": "as-version", "author": "author", "licence": "licence"}


class Command(MigratedCommand):
    help = "Write all of a campaign's prep as an adventure: a zipped folder of Markdown."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--campaign", metavar="ID", required=True, help="as in its address: /campaigns/ID/"
        )
        parser.add_argument("--library", action="store_true", help="write only the library")
        # Every command has a --version of its own.
        for name, flag in _CREDITS.items():
            parser.add_argument(f"--{flag}", dest=f"its_{name}", metavar=name.upper())

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        gm = first_gm(options["campaign"])
        given = {name: options[f"its_{name}"] for name in _CREDITS if options[f"its_{name}"]}
        form = PackForm(given | {"what": "library" if options["library"] else "all"}, gm)
        try:
            checked(form)
            pack = choosing.choose(gm, form.choice, form.manifest)
            writing.write(gm, pack, file := io.BytesIO())
            path.write_bytes(file.getbuffer())
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        except Refused as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Wrote {pack} to {path}: {pack.contents}.")
