from dataclasses import asdict

from django.db import models

from campaigns.models.tracked import LibraryRow
from rules.stand_ins.tables import TABLES
from rules.tables import Draw, Row, Table


class RollTable(LibraryRow):
    """`role` is blank for the GM's own tables, and says which rule draws on the others."""

    role = models.CharField(max_length=20, blank=True)
    dice = models.CharField(max_length=40)
    rows = models.JSONField(default=list)

    class Meta:
        ordering = ["-role", "name"]

    def describe(self, drawn: Draw) -> list[str]:
        return [
            f"{drawn.row.signs} {drawn.row.effect}".removeprefix(drawn.row.name).strip(),
            f"The other row: {drawn.other.name}" if drawn.other else "",
            "Stand-in table" if self.stand_in else "",
        ]

    @property
    def table(self) -> Table:
        return Table(self.name, self.dice, tuple(Row(**row) for row in self.rows))

    @classmethod
    def starting_rows(cls) -> list["RollTable"]:
        return [
            cls(
                role=role,
                name=table.name,
                dice=table.dice,
                rows=[asdict(row) for row in table.rows],
                stand_in=True,
            )
            for role, table in TABLES.items()
        ]
