import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.models import RollTable
from engine.log.intent import Intent
from library import importing
from library.reading.layout import EXTRA, SKIP, Choices
from library.reading.text import ENCODINGS, MAX_BYTES, Question, Unreadable
from polarhack_site.lookups import first_gm
from polarhack_site.start_up import MigratedCommand
from rules.tables import Role


class Command(MigratedCommand):
    help = "Read a roll table, equipment or a bestiary into a campaign's library."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--kind", choices=importing.KINDS, required=True)
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("--check", action="store_true", help="print the rows, and save nothing")
        where.add_argument("--campaign", metavar="ID", help="as in its address: /campaigns/ID/")
        parser.add_argument(
            "--role", choices=[role.value for role in Role], help="the rules' table to replace"
        )
        parser.add_argument("--encoding", choices=ENCODINGS, default="", help="if it is misread")
        parser.add_argument("--sheet", default="", help="of a workbook; the first if left out")
        parser.add_argument(
            "--columns", default="", help="what each column holds, such as name,hp,skip,notes"
        )

    def needs_data(self, options: dict[str, Any]) -> bool:
        return not options["check"]

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        if options["role"] and options["kind"] != "table":
            raise CommandError("--role goes with --kind table.")
        roles = [role.strip() for role in options["columns"].split(",") if role.strip()]
        known = [*(column.name for column in importing.COLUMNS[options["kind"]]), EXTRA, SKIP]
        if set(roles) - set(known):
            raise CommandError(f"--columns takes these: {', '.join(known)}.")
        choices = Choices(options["encoding"], options["sheet"], columns=dict(enumerate(roles)))
        try:
            with path.open("rb") as file:
                reading = importing.read(options["kind"], file.read(MAX_BYTES + 1), choices)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        except Question as error:
            raise CommandError(f"Nothing was saved.\n{error} Here, use --columns.") from None
        except Unreadable as error:
            raise CommandError(f"Nothing was saved.\n{error}") from None
        for doubt in [*reading.doubts, *reading.doubts_for(options["role"] or "")]:
            self.stderr.write(doubt)
        if options["check"]:
            self.stdout.write(json.dumps(reading.rows, indent=2))
            return
        gm = first_gm(options["campaign"])
        onto = None
        if options["role"]:
            onto = RollTable.objects.get(campaign=gm.campaign, role=options["role"])
        title = reading.table and reading.table.name
        reading.save(Intent(gm), name=onto.name if onto else title or path.stem[:60], onto=onto)
        self.stdout.write(f"Saved {len(reading.rows):,} rows to {gm.campaign}.")
