"""Roll tables: their columns, and ranges that cover every roll once."""

import re
import textwrap
from dataclasses import asdict, replace

from django import forms

from campaigns.forms.fields import named
from library.forms import TableRowForm
from library.reading import grid, table_shapes
from library.reading.columns import Column, Problems, Values, match, read_line
from library.reading.grid import Line
from library.reading.ranges import DICE, is_roll_header, read_range
from library.reading.table_shapes import Shape
from library.reading.text import Unreadable, check_rows
from rules import dice
from rules.abilities import MAX_MODIFIER, Ability
from rules.corruption import Severity
from rules.tables import Row, Table

_row = TableRowForm.base_fields

TO = Column("To", "to", forms.CharField(), ("high", "max"))
NAME = Column("Name", "name", _row["effect"], ("result", "stigma", "outcome", "entry"))
SIGNS = Column("Signs", "signs", _row["signs"], ("sign", "visible signs"))
COLUMNS = (
    NAME,
    SIGNS,
    Column("Effect", "effect", _row["effect"], ("effects", "description", "notes")),
    Column("Ability", "ability", _row["ability"]),
    Column("Modifier", "modifier", _row["modifier"]),
    Column("Advantage", "edge", _row["edge"]),
    Column("Fatal", "fatal", _row["fatal"]),
    Column("Part", "part", forms.ChoiceField(choices=named(Severity)), ("severity",)),
)
_ON_TESTS = re.compile(
    rf"""(?:(?P<modifier>[-+−–][1-{MAX_MODIFIER}])|(?P<edge>(?:dis)?advantage))
        \s(?:to|on)\s(?P<ability>{"|".join(Ability)}|all)(?:\stests)?\.?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


# Each with the number of its row in the file.
Rows = list[tuple[int, Row]]


def read(text: str) -> tuple[Table, list[str]]:
    """The table, and what was in doubt."""
    text, headings = table_shapes.take_parts(text)
    shape = table_shapes.find(text)
    check_rows(len(shape.lines))
    grid.check_quotes(shape.lines)
    header = shape.header or _assumed_header(shape)
    place = next((n for n, cell in enumerate(header.cells) if is_roll_header(cell)), 0)
    roll = Column(header.cells[place] or "1", "roll", forms.CharField())
    known = match(header, (*COLUMNS, TO))
    known[place] = roll
    if NAME not in known and SIGNS not in known and None in known:
        known[known.index(None)] = NAME

    problems = Problems()
    rows: Rows = []
    for line in shape.lines:
        if line.cells != header.cells:
            values, rest = read_line(line, header, known, problems)
            if row := _row_of(line.number, values, rest, roll.header, problems):
                rows.append((line.number, row))
    problems.raise_any()
    if not rows:
        raise Unreadable("There are no rows under the header.")
    named_dice = DICE.search(f"{roll.header} {shape.title}")
    rolled = _named_dice(named_dice[1], rows) if named_dice else _guess_dice(rows, roll.header)
    rows = _in_parts(rows, headings)
    # "6+" runs to the top of the die.
    rows = [(n, replace(row, high=row.high or max(row.low, rolled.maximum))) for n, row in rows]
    check_cover(rows, rolled, roll.header)
    parts = ["", *Severity]
    ordered = sorted((row for _, row in rows), key=lambda row: (parts.index(row.part), row.low))
    doubts = []
    if not named_dice and rolled.maximum not in (*dice.GAME_DICE, 100):
        doubts.append(f"No die is named, and the rolls make a {rolled}. Are rows missing?")
    if headings and not ordered[0].part:
        doubts.append("The rolls run on through the parts, so it is one table without them.")
    if shape.footer:
        doubts.append(f"Row {shape.footer.number} stands apart, and from there on is left out.")
    return Table(_name(shape, header, known), str(rolled), tuple(ordered)), doubts


def write(table: Table) -> bytes:
    """A range takes two columns, because a spreadsheet would turn "2-3" into a date."""
    header = [f"From {table.dice}", TO.header, *(column.header for column in COLUMNS)]
    rows = (
        [row.low, row.high, *(column.write(asdict(row)[column.name]) for column in COLUMNS)]
        for row in table.rows
    )
    return grid.write([[table.name], header, *rows])


def _assumed_header(shape: Shape) -> Line:
    width = max(len(line.cells) for line in shape.lines)
    names = ["Roll", "Name", "Effect"] if width <= 3 else ["Roll", "Name", "Signs", "Effect"]
    return Line(0, names)


def _row_of(
    number: int, values: Values, rest: list[str], column: str, problems: Problems
) -> Row | None:
    cell = "-".join(filter(None, [values.pop("roll", ""), values.pop("to", "")]))
    found = read_range(cell)
    if not found:
        date = " A spreadsheet may have made a date of it." if re.search(r"\d[-/.]\w", cell) else ""
        problems.add(number, column, f"“{cell[:40]}” is not a roll such as 3 or 3-5.{date}")
        return None
    # On percentile dice, 00 is 100.
    low, high = (
        100 if n == "00" else int(n) for n in (found["low"], found["high"] or found["low"])
    )
    if high < low:
        problems.add(number, column, f"the range {cell} runs backwards.")
    if None in values.values():
        return None
    name, effect = values.pop("name", ""), [values.pop("effect", ""), *rest]
    if len(name) > 60:
        effect.insert(0, name)
    values["effect"] = " ".join(filter(None, effect))
    if len(values["effect"]) > 500:
        problems.add(number, "Effect", "with the other columns, it is over 500 characters.")
    if not (name := name or values.get("signs") or values["effect"]):
        problems.add(number, "Name", "the row has nothing in it.")
    if len(name) > 60:
        name = textwrap.shorten(name, 60, placeholder="…").removeprefix("…") or name[:60]
    return Row(low, 0 if found["up"] else high, name, **_with_bearing(values))


def _with_bearing(values: Values) -> Values:
    """An effect that is just "-1 to DEX tests" applies itself, unless columns say otherwise."""
    said = _ON_TESTS.fullmatch(" ".join(values["effect"].split()))
    if not said or values.keys() & {"ability", "modifier", "edge"}:
        return values
    return values | {
        "ability": said["ability"].upper().replace("ALL", ""),
        "modifier": int(re.sub("[−–]", "-", said["modifier"] or "0")),
        "edge": (said["edge"] or "").lower(),
    }


def _in_parts(rows: Rows, headings: dict[int, str]) -> Rows:
    """A tarring table has parts if its rolls start again under each heading."""
    if not headings or len({row.low for _, row in rows}) == len(rows):
        return rows
    return [
        (number, replace(row, part=headings.get(max(n for n in (0, *headings) if n < number), "")))
        for number, row in rows
    ]


def _named_dice(text: str, rows: Rows) -> dice.Expression:
    """In "Weather (d6 +1 in winter)", the rows show that the bonus is no part of the dice."""
    rolled = _parse(text)
    fits = min(row.low for _, row in rows) >= rolled.minimum
    return rolled if fits else _parse(text.partition("+")[0])


def _guess_dice(rows: Rows, column: str) -> dice.Expression:
    number, first = min(rows, key=lambda each: each[1].low)
    highest = max(max(row.low, row.high) for _, row in rows)
    if first.low > 1 and highest / first.low in dice.GAME_DICE:
        several = f"{first.low}d{highest // first.low}"
        raise Unreadable(
            f"Row {number}, column {column}: {_gap(1, first.low - 1)} "
            f"If it is rolled on {several}, put that on a line above the table."
        )
    return _parse(f"d{highest}")


def _parse(text: str) -> dice.Expression:
    try:
        return dice.parse(text)
    except dice.DiceError as error:
        raise Unreadable(f"The table's die cannot be rolled. {error}") from None


def check_cover(rows: Rows, rolled: dice.Expression, column: str) -> None:
    problems = Problems()
    parts = {row.part for _, row in rows}
    if parts not in ({""}, set(Severity)):
        raise Unreadable("Column Part: give every row one, and have mild, moderate and severe.")
    for part in sorted(parts):
        reached, last = rolled.minimum - 1, 0
        for number, row in sorted(rows, key=lambda item: item[1].low):
            if row.part != part:
                continue
            if row.low < rolled.minimum or row.high > rolled.maximum:
                problems.add(number, column, f"{rolled} cannot roll {row.range}.")
            elif row.low <= reached:
                problems.add(number, column, f"a roll of {row.low} overlaps row {last}.")
            elif row.low > reached + 1:
                problems.add(number, column, _gap(reached + 1, row.low - 1))
            if row.high > reached:
                reached, last = row.high, number
        if reached < rolled.maximum:
            problems.add(last, column, _gap(reached + 1, rolled.maximum))
    problems.raise_any()


def _gap(low: int, high: int) -> str:
    return f"there is a gap: nothing covers a roll of {Row(low, high, '').range}."


def _name(shape: Shape, header: Line, known: list[Column | None]) -> str:
    """The title, or else the heading over the results, such as "Weather"."""
    heading = header.cells[known.index(NAME)] if NAME in known else ""
    title = "" if is_roll_header(shape.title) else shape.title
    return (title or ("" if NAME.is_called(heading) else heading))[:60]
