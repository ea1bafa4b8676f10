"""The shapes that a roll table comes in, each brought to a header and rows."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from engine.markdown.secrecy import is_for_gms
from library.reading import markdown, numbered_list, ranges
from library.reading.grid import Line, tidied
from library.reading.ranges import DICE, dice_in, follows, is_roll_header, read_range
from library.reading.sources import Source
from library.reading.text import Unreadable, check_columns
from rules.dice import GAME_DICE

MAX_BLOCKS = 10


@dataclass(frozen=True)
class Shape:
    above: list[Line]
    # None where there was none: the cells are then the roll, a name, and an effect.
    header: Line | None
    lines: list[Line]


def find(source: Source) -> Shape:
    grids = source.grids()
    if shaped := [shape for lines in grids if (shape := _across(lines) or _grid(lines))]:
        widest = max(shaped, key=lambda shape: len(shape.header.cells) if shape.header else 0)
        return _with_one_die(_with_items_split(_in_one_column(widest)))
    raw = [(n, line) for n, line in enumerate(source.text.split("\n"), 1) if line.strip()]
    if shape := _counted(raw) or _cell_per_line(raw):
        return shape
    for text in (raw, numbered_list.with_bullets_numbered(raw)):
        above, items = numbered_list.numbered(text)
        if items:
            return Shape(above, None, items)
    return _without_rolls(grids, raw)


def unstacked(shape: Shape) -> tuple[Shape, dict[int, str]]:
    """Where the header comes again with another title, the titles name parts, by their lines."""
    titles = shape.header.cells if shape.header else []
    roll = next((n for n, title in enumerate(titles) if is_roll_header(title)), None)
    name = 0 if roll else 1
    if not shape.header or roll is None or is_for_gms(shape.header.text(name)):
        return shape, {}
    again = [x for x in shape.lines if x.text(roll).casefold() == titles[roll].casefold()]
    parts = {line.number: line.text(name) for line in (shape.header, *again)}
    # A later header must not bring a secret into a column that the first has open.
    secret = [n for line in again for n, title in enumerate(line.cells) if is_for_gms(title)]
    if len(set(parts.values())) < 2 or not all(is_for_gms(shape.header.text(n)) for n in secret):
        return shape, {}
    lines = [replace(line, aside=line.aside or line.number in parts) for line in shape.lines]
    header = replace(shape.header, cells=[*titles[:name], "Name", *titles[name + 1 :]])
    return Shape(shape.above, header, lines), parts


def _grid(lines: list[Line]) -> Shape | None:
    for place, line in [(n, x) for n, x in enumerate(lines) if len(x.cells) > 1][:20]:
        above, below = lines[:place], lines[place + 1 :]
        if read_range(line.cells[0]):
            rows = [row for row in lines[place:] if not row.aside]
            rolled = sum(len(row.cells) > 1 and bool(read_range(row.cells[0])) for row in rows)
            if 2 * rolled <= len(rows):
                return None
            if above and len(above[-1].cells) >= len(line.cells):
                return Shape(above[:-1], above[-1], _with_footer(lines[place:]))
            return Shape(above, None, _with_footer(lines[place:]))
        rolls = [n for n, cell in enumerate(line.cells) if is_roll_header(cell)]
        if rolls and below and rolls[0] < len(below[0].cells) and len(below[0].cells) > 1:
            return Shape(above, line, _with_footer(below))
    return None


def _with_footer(lines: list[Line]) -> list[Line]:
    """Lines under the last row that have no separator and no roll are a page's footer."""
    end = len(lines)
    while end and lines[end - 1].width == 1 and not re.match(r"\d", lines[end - 1].cells[0]):
        end -= 1
    return lines[:end] + [replace(line, aside=True) for line in lines[end:]]


def _across(lines: list[Line]) -> Shape | None:
    """A table whose rolls run along its first row."""
    wide = [line for line in lines if len(line.cells) > 1]
    if len(wide) < 2:
        return None
    top, *rest = wide
    has_labels = not read_range(top.cells[0])
    rolls = top.cells[has_labels:]
    if len(rolls) < 2 or not all(follows(a, b) for a, b in pairwise(rolls[:100])):
        return None
    check_columns(len(rolls))
    above = [line for line in lines if line.number < top.number]
    prose = [replace(x, aside=True) for x in lines if len(x.cells) == 1 and x.number > top.number]
    if any(read_range(line.cells[0]) for line in rest):
        if not (has_labels and all(read_range(line.cells[0]) for line in rest)):
            return None
        # One die picks the row, and another the column.
        rows = [
            Line(line.number, [line.cells[0], roll, cell])
            for line in rest
            for roll, cell in zip(rolls, line.cells[1:], strict=False)
        ]
        sizes = [f"d{re.findall(r'[0-9]+', cell)[-1]}" for cell in (rest[-1].cells[0], rolls[-1])]
        return Shape(above, Line(top.number, [*sizes, "Name"]), rows + prose)
    columns = zip_longest(*(line.cells for line in wide), fillvalue="")
    turned = [Line(top.number, list(cells)) for cells in columns]
    return Shape(above, turned[0] if has_labels else None, turned[has_labels:] + prose)


def _counted(raw: list[tuple[int, str]]) -> Shape | None:
    """A die is named, and under it are just as many lines, which have no numbers."""
    for place, (_, title) in enumerate(raw[:3]):
        body = raw[place + 1 :]
        if re.fullmatch(rf"(?i)1? ?d ?{len(body)}", dice_in(title).strip()):
            starts = [bool(re.match(r"\W*\d|\s*[-*•] ", line)) for _, line in body]
            if 2 * sum(starts) < len(body) and not (body and re.match(r"\W*1\b", body[0][1])):
                return Shape(_plain(raw[: place + 1]), None, _plain(body))
    return None


def _without_rolls(grids: list[list[Line]], raw: list[tuple[int, str]]) -> Shape:
    for lines in grids:
        wide = [n for n, line in enumerate(lines) if len(line.cells) > 1]
        if wide and (lines[wide[0]].heads or "name" in map(str.casefold, lines[wide[0]].cells)):
            return Shape(lines[: wide[0]], lines[wide[0]], lines[wide[0] + 1 :])
    if len(raw) < 2:
        raise Unreadable("No rows were found. Start each with its roll, as “1” or “3-5”.")
    first = raw[0][1].strip()
    has_title = bool(dice_in(first) or re.search("^#|:$", first)) or len(raw) - 1 in GAME_DICE
    return Shape(_plain(raw[:has_title]), None, _plain(raw[has_title:]))


def _plain(raw: list[tuple[int, str]]) -> list[Line]:
    return [Line(number, [markdown.plain(line.strip())]) for number, line in raw]


def _with_one_die(shape: Shape) -> Shape:
    """Two columns of d6 are a d66. Any other table on two dice is refused by its shape."""
    titles = shape.header.cells if shape.header else []
    rows = [line for line in shape.lines if not line.aside]
    if not (shape.header and len(titles) > 2 and all(dice_in(title) for title in titles[:2])):
        return shape
    seconds = [line.text(1) for line in rows]
    if not (any(seconds) and all(read_range(cell) for cell in seconds if cell)):
        return shape
    if not all(seconds):
        raise Unreadable(
            f"This has a table nested in a table: some rows roll again on {titles[1]}. "
            "Make the inner table one of its own, or write its results into the row."
        )
    tens, joined = "", []
    for line, units in zip(rows, seconds, strict=True):
        tens = line.cells[0] or tens
        if {str(ranges.parse(dice_in(title))) for title in titles[:2]} != {"d6"} or len(tens) > 1:
            raise Unreadable(
                f"This has two dice columns, {titles[0]} and {titles[1]}, and only a d66 can be "
                "rolled so. Number the rows for one die instead."
            )
        roll = "-".join(tens + digit for digit in re.findall(r"\d+", units))
        joined.append(Line(line.number, [roll, *line.cells[2:]]))
    aside = [line for line in shape.lines if line.aside]
    return Shape(shape.above, Line(shape.header.number, ["d66", *titles[2:]]), joined + aside)


def _cell_per_line(raw: list[tuple[int, str]]) -> Shape | None:
    cells = [(number, line.strip()) for number, line in raw]
    start = next((n for n, (_, cell) in enumerate(cells) if read_range(cell)), None)
    if start is None or any(
        numbered_list.ITEM.match(cell) and not DICE.match(cell) for _, cell in cells[:start]
    ):
        return None
    head = next((n for n in reversed(range(start)) if is_roll_header(cells[n][1])), start)
    width, body = start - head, cells[start:]
    # Counting cells off by the header's width keeps a result such as "10" from starting a row.
    regular = width > 1 and len(body) % width == 0 and all(read_range(c) for _, c in body[::width])
    lines: list[Line] = []
    for place, (number, cell) in enumerate(body):
        if place % width == 0 if regular else read_range(cell):
            lines.append(Line(number, []))
        lines[-1].cells.append(cell)
    header = Line(cells[head][0], [cell for _, cell in cells[head:start]]) if width > 1 else None
    above = cells[: head if header else start]
    return Shape(_plain(above), header, lines)


def _in_one_column(shape: Shape) -> Shape:
    """Books set a long table in blocks, side by side."""
    rows = [line for line in shape.lines if not line.aside] or shape.lines
    first = rows[0].cells
    for width in (n for n in range(2, min(len(first) - 1, MAX_BLOCKS)) if read_range(first[n])):
        cut = (
            (x.number, x.cells[n : n + width]) for x in rows for n in range(0, len(x.cells), width)
        )
        blocks = tidied(Line(number, cells) for number, cells in cut)
        starts = {block.cells[0]: read_range(block.cells[0]) for block in blocks}
        # The rolls may run down each block in turn, or along each line.
        order = {cell: int(found["low"]) or 100 for cell, found in starts.items() if found}
        blocks.sort(key=lambda block: order.get(block.cells[0], 0))
        if all(follows(a.cells[0], b.cells[0]) for a, b in pairwise(blocks)):
            break
    else:
        return shape
    header = shape.header
    if header and header.text(width) and not is_roll_header(header.text(width)):
        return shape
    if header and any(is_for_gms(t) for t in header.cells[width:] if t not in header.cells[:width]):
        return shape
    blocks += [line for line in shape.lines if line.aside]
    return Shape(shape.above, header and Line(header.number, header.cells[:width]), blocks)


def _with_items_split(shape: Shape) -> Shape:
    """A word processor's list has a tab after each number, which makes it look like a grid."""
    if shape.header or not all(len(x.cells) == 2 and x.cells[0][-1:] in ".)" for x in shape.lines):
        return shape
    lines = [
        Line(line.number, [line.cells[0], *numbered_list.name_and_effect(line.cells[1])])
        for line in shape.lines
    ]
    return replace(shape, lines=lines)
