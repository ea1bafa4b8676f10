"""How people write a table's rolls, the dice that make them, and whether they cover those."""

import contextlib
import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from library.reading.columns import Problems, Record, Values
from library.reading.grid import simplify
from library.reading.layout import Layout
from library.reading.text import Unreadable
from rules import dice
from rules.expressions import Expression
from rules.tables import Row, Table

MAX_PARTS = 50

DASH = "[-\u2010-\u2014\u2212]"
RANGE = (
    r"(?P<low>\d{1,4})(?:[.,]0{1,2})?"
    rf"(?:\s*(?:{DASH}|to|\.\.)\s*(?P<high>\d{{1,4}})"
    r"|(?P<up>\+|\s(?i:(?:or|and) (?:more|higher|above|over|up))\b)"
    r"|(?P<down>\s(?i:(?:or|and) (?:less|lower|below|under|fewer))\b))?"
)
DICE = re.compile(
    r"(?<![a-z0-9])(\d{0,2} ?d ?(?:\d{1,4}|%)(?: ?[-+] ?\d{1,2})?)(?![a-z0-9])", re.IGNORECASE
)

_ROLL_HEADERS = {"roll", "rolls", "range", "die", "dice", "number", "no", "from", "low", "min"}
_CELL_RANGE = re.compile(rf"{RANGE}[.):]?")

# Each with the number of its row in the file.
Rows = list[tuple[int, Row]]


def dice_in(title: str) -> str:
    """The dice that a title names, or a blank."""
    with contextlib.suppress(dice.DiceError):
        if dice.parse(whole := title.removeprefix("From ")).count:
            return whole
    found = DICE.search(title[:200])
    return found[1] if found else ""


def is_roll_header(cell: str) -> bool:
    named = dice_in(cell[:60])
    rest = simplify(cell[:60].replace(named, ""))
    return cell == "#" or rest in _ROLL_HEADERS or bool(named and not rest)


def read_range(cell: str) -> re.Match[str] | None:
    cell = re.sub(rf"^(?:≤|<=) ?(\d+)$|^(\d+){DASH}$", r"\1\2 or less", cell[:40])
    return _CELL_RANGE.fullmatch(re.sub(r"^(?:≥|>=) ?(\d+)$", r"\1+", cell))


def follows(earlier: str, later: str) -> bool:
    """On a d66, 21 follows 16."""
    first, second = read_range(earlier), read_range(later)
    if not (first and second):
        return False
    end = int(first["high"] or first["low"])
    return int(second["low"]) - end in ((1, 5) if end > 10 and end % 10 == 6 else (1,))


def of_row(record: Record, layout: Layout, problems: Problems) -> tuple[int, int] | None:
    values, column = record.values, layout.title("roll") or "Roll"
    cell = "-".join(filter(None, [values.get("roll"), values.get("to")]))
    if not (found := read_range(cell)):
        date = " A spreadsheet may have made a date of it." if re.search(r"\d[-/.]\w", cell) else ""
        problem = f"is not a roll such as 3 or 3-5.{date}"
        if re.match(rf"{DASH}\d", cell):
            problem = "is a negative roll. Add a number to the dice and the rows, to start at 1."
        problems.add(record.number, column, f"“{cell[:40]}” {problem}")
        return None
    # On percentile dice, 00 is 100, and a d10 shows 0 for 10.
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    if low and not high:
        high = 10
    if high < low:
        problems.add(record.number, column, f"the range {cell} runs backwards.")
    return low, high


def with_open_ends(rows: Rows, layout: Layout, rolled: Expression) -> Rows:
    """Stretch "3 or less" and "6+" to the ends of the dice."""
    ends: dict[tuple[int, int], Values] = {}
    for line in layout.rows:
        found = read_range(layout.cell(line, "roll"))
        if found and (found["up"] or found["down"]):
            low = int(found["low"])
            up, down = {"high": max(low, rolled.maximum)}, {"low": min(low, rolled.minimum)}
            ends[line.number, low] = up if found["up"] else down
    return [(n, replace(row, **ends.get((n, row.low), {}))) for n, row in rows]


def choose_dice(named: str, rows: Rows, column: str) -> Expression:
    number, first = min(rows, key=lambda each: each[1].low)
    highest = max(row.high for _, row in rows)
    if named:
        # In "Weather (d6 +1 in winter)", the rows show that the bonus is no part of the dice.
        rolled = parse(named)
        fits = first.low >= rolled.minimum and (rolled.bonus >= 0 or highest <= rolled.maximum)
        return rolled if fits else parse(re.split("[-+]", named)[0])
    if first.low > 1 and highest / first.low in dice.GAME_DICE and highest != 66:
        several = f"{first.low}d{highest // first.low}"
        raise Unreadable(
            f"Row {number}, column {column}: {_gap(1, first.low - 1)} "
            f"If it is rolled on {several}, put that on a line above the table."
        )
    return parse(f"d{highest}")


def parse(text: str) -> Expression:
    try:
        rolled = dice.parse(text)
    except dice.DiceError as error:
        raise Unreadable(f"The table's die cannot be rolled. {error}") from None
    if not rolled.count or len(str(rolled)) > 40:
        raise Unreadable("A table is rolled on dice, of up to 40 characters, such as 2d6.")
    return rolled


def check_cover(rows: Rows, rolled: Expression, column: str) -> None:
    """In each part, every total that the dice can give has exactly one row."""
    problems = Problems()
    parts = {row.part for _, row in rows}
    if "" in parts and len(parts) > 1:
        raise Unreadable("Column Part: give every row one, or none.")
    if len(parts) > MAX_PARTS:
        raise Unreadable(f"A table has up to {MAX_PARTS} parts.")
    totals = sorted(Table("", str(rolled), tuple(row for _, row in rows)).expression.totals())
    for part in sorted(parts):
        reached, last = totals[0] - 1, 0
        for number, row in sorted(rows, key=lambda item: item[1].low):
            if row.part != part:
                continue
            start, end = bisect_left(totals, row.low), bisect_right(totals, row.high)
            if row.low < totals[0] or row.high > totals[-1] or start >= end:
                problems.add(number, column, f"{rolled} cannot roll {row.range}.")
            elif row.low <= reached:
                problems.add(number, column, f"a roll of {row.low} overlaps row {last}.")
            elif missed := totals[bisect_right(totals, reached) : start]:
                problems.add(number, column, _gap(missed[0], missed[-1], part))
            if row.high > reached:
                reached, last = row.high, number
        if missed := totals[bisect_right(totals, reached) :]:
            problems.add(last, column, _gap(missed[0], missed[-1], part))
    problems.raise_any()


def _gap(low: int, high: int, part: str = "") -> str:
    where = f" in {part}" if part else ""
    return f"there is a gap{where}: nothing covers a roll of {Row(low, high, '').range}."
