"""What equipment and the bestiary share: finding the header, and guessing at the columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from library.reading.columns import Column, Problems, Record, Values, cells_at, match, mostly
from library.reading.grid import Line, simplify
from library.reading.layout import EXTRA, NO_HEADER, Layout
from library.reading.sources import Source
from library.reading.text import MAX_COLUMNS, Question, Unreadable, check_columns, some_of

MAX_NOTES = 2000
NUMBER = re.compile(r"(?i)[-+$£€]?(?:\d*u?d)?\d[\d.,+ ]{0,12}(?:[a-z]{1,6}\.?)?")

_STAT = r"(?:armou?r|AP|AC|damage|dmg|HP|HD|hit points|uses)"
_AMOUNT = r"\d*u?d\d+(?:[-+]\d+)?|\d+"
_FOR_PLAY = re.compile(
    rf"(?i)\b(?:{_STAT}:? ?\+?({_AMOUNT})|({_AMOUNT}) ?{_STAT}|(\d*u?d\d+(?:[-+]\d+)?))\b"
)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,4}[.)])\s+")


def find_header(source: Source, columns: Sequence[Column]) -> tuple[list[Line], int]:
    """The grid, and the place of its header in it."""

    def merit(lines: list[Line]) -> tuple[int, int]:
        known = max((_known(line, columns) for line in lines[:40]), default=0)
        widths = Counter(line.width for line in lines if not line.aside)
        width, count = max(widths.items(), key=lambda item: (item[1], item[0]), default=(0, 0))
        return known if known > 1 else 0, width > 1 and 3 * count >= 2 * widths.total()

    *cut, whole = source.grids()
    lines = max(cut, key=merit, default=whole)
    if not any(merit(lines)):
        lines = whole
    if not lines:
        raise Unreadable("There is nothing to read but separators.")
    if all(len(line.cells) == 1 for line in lines):
        return _one_column(lines, columns)
    header = _header(lines, columns)
    if header == NO_HEADER:
        lines = [replace(x, cells=[_BULLET.sub("", x.cells[0]), *x.cells[1:]]) for x in lines]
    return _set_prose_aside(_aligned(_stacked(lines, header), header, columns), header), header


def guess_roles(titles: list[str], rows: list[Line], columns: Sequence[Column]) -> list[str]:
    """By title, then by what the cells hold. The names default to the first column of words."""
    by_looks = not titles
    titles = titles or [""] * max((len(row.cells) for row in rows), default=0)
    roles = match(titles, columns)
    cells = [cells_at(rows[:200], place) for place in range(len(titles))]
    for column in columns:
        for place, title in enumerate(titles):
            is_free = roles[place] == EXTRA and column.name not in roles
            if is_free and column.may_be_called(title) and mostly(column.fits, cells[place]):
                roles[place] = column.name
            if is_free and by_looks and mostly(re.compile(column.looks).fullmatch, cells[place]):
                roles[place] = column.name
    if "name" not in roles:
        words = [n for n, each in enumerate(cells) if each and not mostly(NUMBER.fullmatch, each)]
        # Under "Armor" or "Type" there may well be names.
        misfits = {c.name: c for c in columns}
        free = [
            n for n in words if roles[n] == EXTRA or not mostly(misfits[roles[n]].fits, cells[n])
        ]
        for place in sorted(free, key=lambda n: len(set(cells[n])) < len(cells[n]))[:1]:
            roles[place] = "name"
    return roles


def require(layout: Layout, role: str, what: str) -> None:
    if role not in layout.roles:
        raise Question(f"Which column holds {what}? Choose it above the column, or add a header.")
    if layout.header == NO_HEADER and len(layout.lines) == len(layout.roles) == 1:
        raise Question("Is that one line a header, or a name? Add a line “Name” above a name.")


def with_notes(record: Record, problems: Problems) -> Values:
    """The columns that are no field join the notes, as does a name's second line."""
    values = record.values
    name, _, more = (values.get("name") or "").partition("\n")
    notes = "\n".join(filter(None, [more, values.get("notes"), *record.remarks]))
    if len(notes) > MAX_NOTES:
        problems.add(record.number, "Notes", "with the other columns, it is over 2,000 characters.")
    return values | ({"name": name.strip()} if more else {}) | ({"notes": notes} if notes else {})


def doubts(layout: Layout, columns: Sequence[Column], rows: list[Values]) -> list[str]:
    found = []
    if not columns[0].is_called(layout.title("name")):
        headers = {column.name: column.header for column in columns}
        read_as = ", ".join(headers.get(role, "Notes") for role in layout.roles[:12])
        found.append(f"Some columns were guessed at, so check them. They were read as: {read_as}.")
    numbers = [
        title or f"column {place + 1}"
        for place, title in enumerate(layout.titles)
        if layout.roles[place] == EXTRA and mostly(NUMBER.fullmatch, cells_at(layout.rows, place))
    ]
    if numbers:
        found.append(f"These columns of numbers went to the notes: {some_of(numbers)}.")
    unused = [f"{row['name']} (“{number}”)" for row in rows if (number := _unused_number(row))]
    if unused:
        found.append(f"A number in a name or the notes does nothing in play: {some_of(unused)}.")
    return found


def _unused_number(row: Values) -> str:
    """The first of its words that looks like a number for play, and is in no field."""
    damages = [attack.get("damage") for attack in row.get("attacks", ())]
    used = {row.get("damage"), row.get("hp"), row.get("armor"), *damages}
    for found in _FOR_PLAY.finditer(f"{row['name']}\n{row.get('notes', '')}"):
        if re.sub(r"^1d", "d", (found[1] or found[2] or found[3]).lower()) not in used:
            return found[0]
    return ""


def _field(title: str, columns: Sequence[Column]) -> str:
    called = (c.name for c in columns if c.is_called(title))
    return next(called, "") or next((c.name for c in columns if c.may_be_called(title)), "")


def _known(line: Line, columns: Sequence[Column]) -> int:
    """How many fields the line's cells name. A line with numbers in it is taken for data."""
    cells = line.cells[:MAX_COLUMNS]
    has_numbers = any(NUMBER.fullmatch(cell) for cell in cells)
    if line.aside or (has_numbers and "name" not in map(simplify, cells)):
        return 0
    return len({_field(cell, columns) for cell in cells} - {""})


def _header(lines: list[Line], columns: Sequence[Column]) -> int:
    wide = [n for n, line in enumerate(lines) if len(line.cells) > 1 and not line.aside][:40]
    if not wide:
        return NO_HEADER
    known = {n: _known(lines[n], columns) for n in wide}
    first = lines[wide[0]]
    is_words = not any(NUMBER.fullmatch(cell) for cell in first.cells)
    if first.heads and is_words:
        return max(wide[:2], key=lambda n: known[n] if known[n] > 1 else 0)
    # A line of titles in words alone, over lines with numbers, is a header in another language.
    rest = [" ".join(lines[n].cells) for n in wide[1:]]
    is_foreign = is_words and mostly(re.compile(r"\d").search, rest)
    best = max(wide, key=lambda n: (_is_header(lines[n], columns) and 1000) or known[n])
    if known[best] > 1 or (known[best] and best == wide[0]):
        return best
    return wide[0] if is_foreign and not re.search(r"\d", "".join(first.cells)) else NO_HEADER


def _is_header(line: Line, columns: Sequence[Column]) -> bool:
    if line.heads:
        return len(line.cells) > 1 and not any(map(NUMBER.fullmatch, line.cells))
    starts_so = _field(line.cells[0], columns)
    return bool(starts_so) and 2 * _known(line, columns) > max(2, len(line.cells))


def _stacked(lines: list[Line], header: int) -> list[Line]:
    """Books set a long list in blocks side by side, under the same titles or under one header."""
    titles = [] if header == NO_HEADER else lines[header].cells
    width = next((n for n in range(2, len(titles)) if titles[n] == titles[0]), 0)
    if width and titles != (titles[:width] * len(titles))[: len(titles)]:
        return lines
    width = width or _block_width(len(titles), [x for x in lines[header + 1 :] if not x.aside])
    if not width:
        return lines
    blocks = [
        replace(line, cells=cells, written_width=min(width, line.width))
        for line in lines[header + 1 :]
        for start in range(0, len(line.cells), width)
        if any(cells := line.cells[start : start + width])
    ]
    return [*lines[:header], Line(lines[header].number, titles[:width]), *blocks]


def _block_width(titles: int, rows: list[Line]) -> int:
    """Cells past the header are a block if they have numbers just where the first block has."""

    def has_second_block(row: Line, width: int) -> bool:
        numbers = [bool(NUMBER.fullmatch(row.text(n))) for n in range(width + titles)]
        return any(numbers) and bool(row.text(width)) and numbers[:titles] == numbers[width:]

    # An empty column may stand between the blocks.
    widths = (titles, titles + 1) if titles > 1 else ()
    return next(
        (w for w in widths if 2 * sum(has_second_block(r, w) for r in rows) >= len(rows) > 0), 0
    )


def _aligned(lines: list[Line], header: int, columns: Sequence[Column]) -> list[Line]:
    """A page of several tables becomes one grid, whatever columns each of them has."""
    later = range(header + 1, len(lines))
    starts = [header, *(n for n in later if _is_header(lines[n], columns))]
    if header == NO_HEADER or len(starts) == 1:
        return lines
    aligned, titles = list(lines), dict[str, str]()
    secret = [column.name for column in columns if column.is_secret]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        own = lines[start].cells
        roles = guess_roles(own, [x for x in lines[start + 1 : end] if not x.aside], columns)
        keys = [
            f"{simplify(title)} {own[:n].count(title)}" if role in (EXTRA, *secret) else role
            for n, (role, title) in enumerate(zip(roles, own, strict=True))
        ]
        titles |= {key: title for key, title in zip(keys, own, strict=True) if key not in titles}
        check_columns(len(titles))
        for place in range(start + 1, end):
            if (line := lines[place]).width > 1 and not line.aside:
                cells = dict(zip(keys, line.cells, strict=False))
                moved = [cells.get(key, "") for key in titles] + line.cells[len(keys) :]
                aligned[place] = replace(line, cells=moved)
    for start in starts[1:]:
        aligned[start] = replace(lines[start], heads=True, aside=True)
    aligned[header] = replace(lines[header], cells=list(titles.values()), heads=True)
    return aligned


def _set_prose_aside(lines: list[Line], header: int) -> list[Line]:
    """A line with no separator is a heading or prose if it reads so, or a table starts after it."""
    marked, before_table = list(lines), False
    first = next(n for n, line in enumerate(lines) if len(line.cells) > 1)
    for place in reversed(range(len(lines))):
        line = lines[place]
        if line.width > 1:
            before_table = line.heads or (place == first and header == NO_HEADER)
        elif before_table or re.search(r"^#|[.:!]$|.{61}", line.cells[0][:61]):
            marked[place] = replace(line, aside=True)
    return marked


def _one_column(lines: list[Line], columns: Sequence[Column]) -> tuple[list[Line], int]:
    """Either a list of names, or a table that a web page copied one cell to a line."""
    cells = [line.cells[0] for line in lines]
    header = next((n for n, cell in enumerate(cells[:20]) if columns[0].is_called(cell)), NO_HEADER)
    after = cells[header + 1 : MAX_COLUMNS] if header != NO_HEADER else []
    titles = list(takewhile(lambda cell: any(c.is_called(cell) for c in columns[1:]), after))
    if not titles:
        names = [
            replace(x, cells=[_BULLET.sub("", cell)], aside=cell.startswith("# ") or "##" in cell)
            for x, cell in zip(lines, cells, strict=True)
        ]
        return names, header
    width = len(titles) + 1
    if (len(cells) - header) % width:
        raise Unreadable(
            f"This has one cell to a line, and they do not come out as rows of {width}. "
            "Put a dash for each empty cell, or paste it into a spreadsheet first."
        )
    starts = range(header, len(cells), width)
    return lines[:header] + [Line(lines[n].number, cells[n : n + width]) for n in starts], header
