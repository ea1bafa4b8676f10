"""How large a library may grow. Copying or replacing one is a single write, which on SQLite every
other table waits for, and these limits keep that wait short."""

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

from campaigns.models import Campaign, RollTable
from campaigns.refusals import Refused
from library.shelves import MODELS

MAX_ROWS = 12_000
MAX_TABLES_MB = 10


def check(campaign: Campaign) -> None:
    shelves = (model._default_manager.filter(campaign=campaign) for model in MODELS)
    if sum(rows.count() for rows in shelves) > MAX_ROWS:
        raise Refused(
            f"A library holds up to {MAX_ROWS:,} creatures, things, classes and tables in all. "
            "Remove some, or replace a whole list."
        )
    tables = RollTable.objects.filter(campaign=campaign)
    size = tables.aggregate(size=Sum(Length(Cast("rows", TextField()))))["size"] or 0
    if size > MAX_TABLES_MB * 2**20:
        raise Refused(f"A library's tables hold up to {MAX_TABLES_MB} MB in all. Remove some.")
