from dataclasses import asdict
from typing import Any

from django.db import models

from campaigns.models.campaign import GMS, TABLE, Campaign
from campaigns.models.tracked import LibraryRow
from campaigns.text.names import find_named, name_key
from campaigns.validators import (
    MAX_DICE_LENGTH,
    Between,
    Validator,
    choices_of,
    flag,
    list_of,
    parse_dice,
    record,
    text,
    validate_effect,
)
from rules import effects
from rules.stand_ins import journeys
from rules.stand_ins.tables import TABLES
from rules.tables import Draw, Role, Row, Table

MAX_ROWS = 5000

_ROW: dict[str, Validator] = {
    "low": Between(0, 100_000),
    "high": Between(0, 100_000),
    "name": text(60, blank=False),
    "signs": text(500),
    "effect": text(500),
    "does": validate_effect,
    "fatal": flag,
    "part": text(60),
    "secret": text(500),
}

_PURPOSES: dict[str, str] = {
    Role.STIGMA: "The rules roll on this table for each new stigma.",
    Role.TARRING: "The rules roll on this table when a character's tarring rises.",
    Role.OUT_OF_ACTION: "The rules roll on this table for a character who is Out of Action.",
}
_PURPOSES_BY_NAME = {
    name_key(name): "Journeys roll on the table of this name, unless a leg picks another."
    for name in journeys.EVENTS.values()
}


def validate_table_dice(value: str) -> None:
    parse_dice(value)


def validate_rows(value: Any) -> None:
    list_of(record(_ROW, optional=_ROW.keys() - {"low", "high", "name"}), MAX_ROWS)(value)


def validate_drawn(value: Any) -> None:
    list_of(Between(0, MAX_ROWS - 1), MAX_ROWS)(value)


class RollTable(LibraryRow):
    """`role` is blank for the GM's own tables, and says which rule draws on the others."""

    role = models.CharField(max_length=20, blank=True, choices=choices_of(Role))
    dice = models.CharField(max_length=MAX_DICE_LENGTH, validators=[validate_table_dice])
    rows = models.JSONField(default=list, validators=[validate_rows])
    is_open = models.BooleanField("open to players", default=False)
    no_repeats = models.BooleanField("draw without repeats", default=False)
    # With `no_repeats`, the places of the rows that have come up.
    drawn = models.JSONField(default=list, blank=True, validators=[validate_drawn])

    counters = ("drawn",)

    class Meta:
        ordering = ["-role", "name"]

    @property
    def audience(self) -> str:
        """Players may name an open table and roll on it. Its rows are never shown to them."""
        return TABLE if self.is_open else GMS

    @property
    def purpose(self) -> str:
        return _PURPOSES.get(self.role) or _PURPOSES_BY_NAME.get(name_key(self.name), "")

    def describe(self, drawn: Draw) -> list[str]:
        return [
            f"{drawn.row.signs} {drawn.row.effect}".removeprefix(drawn.row.name).strip(),
            "" if effects.find(drawn.row.effect) else effects.parse(drawn.row.does).sentence,
            f"The other row: {drawn.other.name}" if drawn.other else "",
            "The next row that had not come up" * drawn.moved_on,
            "Stand-in table" if self.stand_in else "",
        ]

    @property
    def table(self) -> Table:
        rows = tuple(Row(**row) for row in self.rows)
        return Table(self.name, self.dice, rows, self.no_repeats, self.is_open)

    @classmethod
    def named(cls, campaign: Campaign, name: str) -> "RollTable | None":
        return find_named(cls.objects.filter(campaign=campaign).defer("rows"), name)

    @classmethod
    def starting_rows(cls) -> list["RollTable"]:
        return [
            cls(
                role=role,
                name=table.name,
                dice=table.dice,
                rows=[asdict(row) for row in table.rows],
                no_repeats=table.no_repeats,
                stand_in=True,
            )
            for role, table in [*TABLES.items(), *(("", each) for each in journeys.TABLES)]
        ]
