"""Roll tables: what each column is, and the rows that they give."""

import re
import textwrap
from dataclasses import dataclass, replace

from django import forms

from library.forms import TableRowForm
from library.reading import ranges, table_parts, table_shapes
from library.reading.columns import (
    Column,
    Problems,
    Record,
    Values,
    cells_at,
    columns_of,
    match,
    records,
)
from library.reading.grid import Line, simplify
from library.reading.layout import EXTRA, NO_HEADER, SKIP, Choices, Layout, arrange
from library.reading.numbered_list import name_and_effect
from library.reading.ranges import Rows, check_cover, dice_in, is_roll_header, read_range
from library.reading.sources import Source
from library.reading.text import Question, check_rows, some_of
from rules import dice, effects
from rules.corruption import Severity
from rules.tables import Row, Table
from sheets.forms.effects import EffectForm

_column = columns_of(TableRowForm)

# Whether a rumour is true is for the GM too.
_TRUTH = ("truth", "true", "true or false", "true/false", "t/f")
_ROW_NUMBERS = ("", "no", "nr", "number", "row", "id", "index")
# Each may stand on a line of its own above the header.
SETTINGS = {"is_open": "Open to players", "no_repeats": "Draw without repeats"}

TO = Column("To", "to", forms.CharField(), ("high", "max"))
EFFECT = _column("Effect", "effect", "effects", "description", "notes")
NAME = Column("Name", "name", EFFECT.field, ("result", "stigma", "outcome", "entry"))
FIELDS = (
    NAME,
    _column("Signs", "signs", "sign", "visible signs"),
    EFFECT,
    _column("On the sheet", "does"),
    _column("Fatal", "fatal"),
    Column("Part", "part", forms.CharField(max_length=60), ("severity",)),
    _column("GM only", "secret", *_TRUTH, is_secret=True),
)
# Together, these are another way to write what a row does to tests.
_TO_TESTS = tuple(
    Column(title, name, EffectForm.base_fields[name])
    for title, name in (("Ability", "on"), ("Modifier", "modifier"), ("Advantage", "edge"))
)
PARALLEL = Column("A part of its own", "parallel", EFFECT.field)
COLUMNS = (Column("Roll", "roll", forms.CharField()), TO, *FIELDS, *_TO_TESTS, PARALLEL)


@dataclass(frozen=True)
class TableLayout(Layout):
    # The names of parts that stood on lines of their own, by the numbers of those lines.
    headings: dict[int, str]
    dice: str

    def is_expected(self, place: int, line: Line) -> bool:
        is_heading = line.number in self.headings or (not place and len(line.cells) == 1)
        return is_heading or bool(_setting(" ".join(line.cells)))


def lay_out(source: Source, choices: Choices) -> TableLayout:
    headings = table_parts.headings(source.text)
    shape = table_shapes.find(source.without(set(headings)))
    shape, stacked = table_shapes.unstacked(shape)
    headings = headings or stacked
    lines = [replace(line, aside=True) for line in shape.above]
    header = len(lines) if shape.header else NO_HEADER
    lines += [shape.header, *shape.lines] if shape.header else shape.lines
    layout = arrange(lines, header, choices, _guess_roles)
    return TableLayout(**vars(layout), headings=headings, dice=choices.dice)


def read(layout: TableLayout) -> tuple[Table, list[str]]:
    """The table, and what was in doubt."""
    rows = _rows(layout)
    column = layout.title("roll") or "Roll"
    above = [
        " ".join(x.cells) for x in layout.lines[: min(layout.used)] if x.cells != layout.titles
    ]
    settings = dict.fromkeys(filter(None, map(_setting, above)), True)
    above = [text for text in above if not _setting(text)]
    title = above[0].strip("#* ") if above and layout.header != 0 else ""
    named = layout.dice or dice_in(column) or dice_in(title)
    # Dice in the prose above are the table's only if its rolls end where they do.
    for found in filter(None, map(dice_in, [*above[:20], *layout.headings.values()])):
        if not named and ranges.parse(found).maximum == max(row.high for _, row in rows):
            named = found
    if "roll" not in layout.roles and named:
        totals = sorted(ranges.parse(named).totals())
        if len(totals) == max(row.high for _, row in rows):
            rows = [(n, replace(r, low=totals[r.low - 1], high=totals[r.low - 1])) for n, r in rows]
    rolled = ranges.choose_dice(named, rows, column) if not layout.dice else ranges.parse(named)
    rows = ranges.with_open_ends(_under_headings(rows, layout.headings), layout, rolled)
    check_cover(rows, rolled, column)
    parts = list(dict.fromkeys([*Severity, *(row.part for _, row in rows)]))
    ordered = sorted((row for _, row in rows), key=lambda row: (parts.index(row.part), row.low))
    heading = layout.title("name")
    name = ("" if is_roll_header(title) else title) or ("" if NAME.is_called(heading) else heading)
    table = Table(name[:60], str(rolled), tuple(ordered), **settings)
    return table, _doubts(table, layout, names_dice=bool(named))


def _setting(line: str) -> str:
    return next((name for name, words in SETTINGS.items() if simplify(line) == simplify(words)), "")


def _guess_roles(titles: list[str], rows: list[Line]) -> list[str]:
    has_rolls = any(read_range(row.cells[0]) and len(row.cells) > 1 for row in rows)
    if not titles:
        texts = max((len(row.cells) for row in rows), default=0) - has_rolls
        return ["roll"] * has_rolls + ["name", *["signs"] * (texts > 2), "effect"]
    roles = match(titles, (*FIELDS, *_TO_TESTS, TO))
    rolls_at = [n for n, title in enumerate(titles) if is_roll_header(title)]
    roll = min(rolls_at, key=lambda n: simplify(titles[n]) in _ROW_NUMBERS, default=0)
    if has_rolls or rolls_at:
        roles[roll] = "roll"
    for place in (n for n, t in enumerate(titles) if n != roll and simplify(t) in _ROW_NUMBERS):
        numbers = [cell.rstrip(".") for cell in cells_at(rows, place)]
        if numbers == [str(n) for n, _ in enumerate(rows, 1)]:
            roles[place] = SKIP
    unknown = [place for place, role in enumerate(roles) if role == EXTRA]
    if "part" in roles:
        # A severity beside rolls that run on is a remark, and the table is one.
        rolls, parts = cells_at(rows, roll), cells_at(rows, roles.index("part"))
        if len(set(rolls)) == len(rolls) and len(set(parts)) > 1:
            roles[roles.index("part")] = EXTRA
    elif named := [place for place in unknown if table_parts.names_parts(rows, roll, place)]:
        roles[named[0]] = "part"
        unknown.remove(named[0])
    cells = [cells_at(rows, place) for place in unknown]
    if not {"name", "signs", "effect", "part"} & set(roles) and table_parts.are_parallel(
        [titles[place] for place in unknown], cells
    ):
        return ["parallel" if place in unknown else role for place, role in enumerate(roles)]
    if unknown and not {"name", "signs"} & set(roles):
        roles[unknown[0]] = "name"
    return roles


def _rows(layout: Layout) -> Rows:
    if not {"name", "signs", "effect", "parallel"} & set(layout.roles):
        raise Question("Which column holds the results? Choose Name above it.")
    problems, rows = Problems(), Rows()
    parallel = [place for place, role in enumerate(layout.roles) if role == "parallel"]
    check_rows(len(layout.used) * len(parallel))
    found = records(layout, COLUMNS, problems, ["parallel"])
    places = parallel or [place for place, role in enumerate(layout.roles) if role == "name"]
    texts = [record.cells.get(place) or "" for record in found for place in places]
    has_names = len(texts) > 1 and all(len(_split(text)) > 1 for text in texts)
    has_rolls = "roll" in layout.roles
    for count, (line, record) in enumerate(zip(layout.rows, found, strict=True), 1):
        values = record.values
        rolls = ranges.of_row(record, layout, problems) if has_rolls else (count, count)
        if not rolls or None in values.values():
            continue
        # A dash is a result, which says that nothing happens.
        if set(layout.roles[: len(line.cells)]) <= {"roll", "to"}:
            problems.add(record.number, "Name", "the row has nothing in it.")
        values = {c.name: values[c.name] for c in FIELDS if c.name in values}
        results = [
            values | {"name": record.cells.get(n, "—"), "part": layout.titles[n][:60] or f"{n + 1}"}
            for n in parallel
        ]
        for each in results or [values]:
            texts_of_row = _texts(each, record, layout, problems, has_names=has_names)
            rows.append((record.number, Row(*rolls, **texts_of_row)))
    problems.raise_any()
    return rows


def _split(text: str) -> list[str]:
    parts = name_and_effect(text)
    return parts if re.search(r"[^\W\d]", parts[0]) else [text]


def _texts(
    values: Values, record: Record, layout: Layout, problems: Problems, *, has_names: bool
) -> Values:
    name, effect = values.get("name", ""), values.get("effect", "")
    parts = [name] if "effect" in layout.roles else _split(name)
    if len(parts) > 1 and (has_names or len(name) > 60 or "\n" in name or effects.find(parts[1])):
        name, effect = parts
    apart = {each.name: values[each.name] for each in _TO_TESTS if each.name in values}
    values = {name: value for name, value in values.items() if name not in apart}
    # Where the file has columns for it, as our download does, a blank in them means nothing.
    if apart or {each.name for each in _TO_TESTS} <= set(layout.roles):
        values.setdefault("does", str(effects.Effect(**apart)))
    elif "does" not in layout.roles:
        values["does"] = str(effects.find(effect or name) or "")
    short = name or values.get("signs") or effect or " ".join(record.remarks) or "—"
    effect = " ".join(filter(None, [name if len(name) > 60 else "", effect, *record.remarks]))
    if len(effect) > 500:
        problems.add(record.number, "Effect", "with the other columns, it is over 500 characters.")
    if len(short) > 60:
        short = textwrap.shorten(short, 60, placeholder="…").removeprefix("…") or short[:60]
    part = table_parts.name_of(values.get("part", ""))
    return values | {"name": short, "effect": effect, "part": part}


def _under_headings(rows: Rows, headings: dict[int, str]) -> Rows:
    """Headings make parts only if the rolls start again under each."""
    if not headings or len({row.low for _, row in rows}) == len(rows):
        return rows
    return [(number, replace(row, part=_heading_over(number, headings))) for number, row in rows]


def _heading_over(number: int, headings: dict[int, str]) -> str:
    return table_parts.name_of(headings.get(max(n for n in (0, *headings) if n < number), ""))


def _doubts(table: Table, layout: TableLayout, *, names_dice: bool) -> list[str]:
    doubts, rolled = [], dice.parse(table.dice)
    is_flat_66 = table.expression != rolled
    if "roll" not in layout.roles and not names_dice:
        doubts.append(f"There are no rolls, so the rows were numbered in order, for a {rolled}.")
    elif is_flat_66:
        doubts.append("The rolls start at 1, so this is a die of 66 sides, not two d6.")
    elif not names_dice and rolled.maximum not in (*dice.GAME_DICE, 66, 100):
        doubts.append(f"No die is named, and the rolls make a {rolled}. Are rows missing?")
    if layout.headings and not table.parts:
        doubts.append("The rolls run on through the parts, so it is one table without them.")
    if table.parts:
        doubts.append(f"It has parts, each rolled by itself: {some_of(table.parts)}.")
    if extra := [t for t, role in zip(layout.titles, layout.roles, strict=True) if role == EXTRA]:
        doubts.append(f"These columns join the effect, and are no parts: {some_of(extra)}.")
    idle = [
        f"{row.range} ({row.name})"
        for row in table.rows
        if not row.does and effects.is_mentioned(f"{row.name} {row.effect}")
    ]
    if idle:
        doubts.append(
            f"These rows speak of tests, but will not apply by themselves: {some_of(idle)}. "
            "Open a row after saving to say what it does."
        )
    return doubts
