"""The shapes that a roll table comes in, each brought to a header and rows."""

import re
from dataclasses import dataclass

from library.reading import grid
from library.reading.columns import simplify
from library.reading.grid import Line
from library.reading.text import Unreadable

RANGE = r"(?P<low>\d{1,4})(?:[.,]0{1,2})?(?:\s*(?:[-–—−]|to|\.\.)\s*(?P<high>\d{1,4})|(?P<up>\+))?"
DICE = re.compile(r"(?<![a-z0-9])(\d{0,2} ?d ?(?:\d{1,4}|%))(?![a-z0-9])", re.IGNORECASE)

_ROLL_HEADERS = {"roll", "rolls", "range", "die", "dice", "number", "no", "from", "low", "min"}
_CELL_RANGE = re.compile(rf"{RANGE}[.):]?")
_LIST_ITEM = re.compile(rf"[(\[]?(?P<roll>{RANGE})(?:[.):\]]\s*|\s+[-–—:]\s+|\s+)(?P<text>\S.*)")
_BULLET = re.compile(r"[-*•]\s+(\S.*)")
_NAME_ENDS = re.compile(r"\s+[-–—]\s+|:\s+|—")


@dataclass(frozen=True)
class Shape:
    title: str
    # None where there was none: the cells are then the roll, a name, and an effect.
    header: Line | None
    lines: list[Line]


def is_roll_header(cell: str) -> bool:
    rest = simplify(DICE.sub("", cell[:60]))
    return cell == "#" or rest in _ROLL_HEADERS or (not rest and bool(DICE.search(cell[:60])))


def read_range(cell: str) -> re.Match[str] | None:
    return _CELL_RANGE.fullmatch(cell)


def find(text: str) -> Shape:
    grids = list(grid.candidates(text))
    shaped = [shape for lines in grids if (shape := _grid(lines))]
    if shaped:
        return max(shaped, key=lambda shape: len(shape.header.cells) if shape.header else 0)
    raw = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if shape := _cell_per_line(raw) or _numbered(raw) or _bulleted(raw):
        return shape
    raise Unreadable("No rows were found. Start each with its roll, as “1” or “3-5”.")


def _grid(lines: list[Line]) -> Shape | None:
    for place, line in enumerate(lines[:20]):
        above, below = lines[:place], lines[place + 1 :]
        if len(line.cells) < 2:
            continue
        if read_range(line.cells[0]):
            rows = lines[place:]
            if 2 * sum(len(r.cells) > 1 and bool(read_range(r.cells[0])) for r in rows) <= len(
                rows
            ):
                return None
            if above and len(above[-1].cells) >= len(line.cells):
                return Shape(_title(above[:-1]), above[-1], rows)
            return Shape(_title(above), None, rows)
        rolls = [n for n, cell in enumerate(line.cells) if is_roll_header(cell)]
        if rolls and below and rolls[0] < len(below[0].cells) and len(below[0].cells) > 1:
            return Shape(_title(above), line, below)
    return None


def _cell_per_line(raw: list[tuple[int, str]]) -> Shape | None:
    cells = [(number, line.strip()) for number, line in raw]
    start = next((n for n, (_, cell) in enumerate(cells) if read_range(cell)), None)
    if start is None or any(
        _LIST_ITEM.match(cell) and not DICE.match(cell) for _, cell in cells[:start]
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
    return Shape(_title([Line(number, [cell]) for number, cell in above]), header, lines)


def _numbered(raw: list[tuple[int, str]]) -> Shape | None:
    above: list[Line] = []
    items: list[tuple[int, str, list[str]]] = []
    margin = 0
    for number, line in raw:
        indent = len(line) - len(line.lstrip())
        item = _LIST_ITEM.match(line.strip())
        if item and (not items or indent <= margin + 1):
            margin = indent if not items else margin
            items.append((number, item["roll"], [item["text"]]))
        elif items:
            items[-1][2].append(line.strip())
        else:
            above.append(Line(number, [line.strip()]))
    lines = [Line(number, [roll, *_split(" ".join(parts))]) for number, roll, parts in items]
    return Shape(_title(above), None, lines) if lines else None


def _bulleted(raw: list[tuple[int, str]]) -> Shape | None:
    count = iter(range(1, len(raw) + 1))
    numbered = []
    for number, line in raw:
        bullet = _BULLET.fullmatch(line.strip())
        numbered.append((number, f"{next(count)}. {bullet[1]}" if bullet else line))
    return _numbered(numbered)


def _split(text: str) -> list[str]:
    text = re.sub(r"\*\*(.{1,100}?)\*\*", r"\1", " ".join(text.split()))
    parts = _NAME_ENDS.split(text, maxsplit=1)
    return parts if len(parts[0]) <= 60 else [text]


def _title(lines: list[Line]) -> str:
    return " ".join(lines[0].cells).strip("#* ") if lines else ""
