"""Roll tables. Rows run from mild to severe."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from rules.dice import parse
from rules.edge import Edge
from rules.expressions import Die, Expression, Pool
from rules.rollers import Roller


class Role(StrEnum):
    STIGMA = "stigma"
    TARRING = "tarring"
    OUT_OF_ACTION = "out-of-action"


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    name: str
    signs: str = ""
    effect: str = ""
    # What it does on a sheet, as `rules.effects.parse` reads it.
    does: str = ""
    fatal: bool = False
    part: str = ""
    # What only the GMs are told.
    secret: str = ""

    @property
    def range(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"

    @property
    def label(self) -> str:
        return " ".join(f"{self.part} {self.range} {self.name}".split())


@dataclass(frozen=True)
class Draw:
    row: Row
    dice: tuple[Die, ...]
    other: Row | None = None
    # The dice gave a row that had been drawn before, and this is the next.
    moved_on: bool = False
    # What the row's open text links to, as live text. The row itself has only the words.
    links: str = ""


@dataclass(frozen=True)
class Table:
    name: str
    dice: str
    rows: tuple[Row, ...]
    no_repeats: bool = False
    # Players may roll on it.
    is_open: bool = False

    @property
    def parts(self) -> list[str]:
        """The names of its parts, such as seasons. Each has a full set of rolls."""
        return list(dict.fromkeys(row.part for row in self.rows if row.part))

    @cached_property
    def expression(self) -> Expression:
        """A list that is numbered from 1 to 66 takes a die of 66 sides, not tens and units."""
        rolled = parse(self.dice)
        if min(row.low for row in self.rows) < rolled.minimum:
            pools = (Pool(**vars(p)) if isinstance(p, Pool) else p for p in rolled.pools)
            return replace(rolled, pools=tuple(pools))
        return rolled

    def draw(
        self,
        roller: Roller,
        edge: Edge = Edge.NONE,
        *,
        part: str = "",
        switch: bool = False,
        taken: Collection[int] = (),
    ) -> Draw:
        """Advantage keeps the earlier row and disadvantage the later; `switch` takes the other.

        A row whose place is `taken` gives way to the next of its part, and the last to the first.
        """
        rolls = [self.expression.roll(roller, f"the {self.name} table") for _ in range(edge.dice)]
        later = (edge is Edge.DISADVANTAGE) != switch
        kept, *others = sorted(rolls, key=lambda roll: roll.total, reverse=later)
        rolled = self._row(kept.total, part)
        row = self._next_free(rolled, taken)
        other = self._next_free(self._row(others[0].total, part), taken) if others else row
        dropped = (replace(die, kept=False) for roll in others for die in roll.dice)
        return Draw(row, (*kept.dice, *dropped), None if other == row else other, row != rolled)

    def taking(self, row: Row, taken: Collection[int]) -> list[int]:
        """The places that are taken once `row` is. A part that has run out starts afresh."""
        places = {place for place, each in enumerate(self.rows) if each.part == row.part}
        now = {*taken, self.rows.index(row)}
        return sorted(now - places if places <= now else now)

    def _next_free(self, row: Row, taken: Collection[int]) -> Row:
        gone = set(taken)
        free = [each for n, each in enumerate(self.rows) if each.part == row.part and n not in gone]
        return next((each for each in free if each.low >= row.low), free[0] if free else row)

    def _row(self, total: int, part: str) -> Row:
        rows = [row for row in self.rows if row.low <= total <= row.high]
        return next((row for row in rows if row.part == part), rows[0])
