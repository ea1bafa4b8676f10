"""The grid as it was understood, and the GM's corrections to that."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from library.reading.grid import Line, check_quotes, simplify
from library.reading.text import check_columns, check_rows, some_of

NO_HEADER = -1
# What a column can be, besides a field: kept in the notes or effect under its title, or dropped.
EXTRA, SKIP = "extra", "skip"
# A footnote's mark. Raised digits after a lone letter, as in "m²", are a power.
_MARK = (
    r"\[\^[^\]]{1,20}\]|(?<!\[)\[\d\d?\]|(?<!\b[^\W\d])[⁰¹²³⁴-⁹]{1,2}|[†‡]{1,2}|\*{1,3}(?![\d*])"
)
_MARKS_AT_END = re.compile(rf"(?<=\S) ?(?:{_MARK})(?:,?(?:{_MARK})){{0,3}}(?=$| \()")
_FOOTNOTE = re.compile(rf"({_MARK}):? ?(\S.*)")


@dataclass(frozen=True)
class Choices:
    """What the GM has said. Anything else is guessed. A place is an index in the grid."""

    encoding: str = ""
    sheet: str = ""
    dice: str = ""
    header: int | None = None
    columns: Mapping[int, str] = field(default_factory=dict)
    rows: Mapping[int, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    lines: list[Line]
    header: int
    titles: list[str]
    # For each column, a field's name, EXTRA or SKIP. Blank where cells run on past the header.
    roles: list[str]
    used: frozenset[int]
    # The text of the file's secret sections, by the number of the line that each was in.
    secrets: Mapping[int, str] = field(default_factory=dict, kw_only=True)

    @cached_property
    def is_download(self) -> bool:
        """Our own download holds no markup: each cell is just what was stored."""
        return "Riders on" in self.titles or {"To", "Fatal", "Part"} <= set(self.titles)

    @cached_property
    def footnotes(self) -> dict[str, str]:
        return {mark: text for _, mark, text in _footnotes(self.lines)}

    def without_marks(self, cell: str, *, is_prose: bool) -> tuple[str, list[str]]:
        """The cell, and the footnotes that it points to. A mark with none may stay as written."""
        if not (found := _marks(cell)):
            return cell, []
        notes = [self.footnotes[m] for m in re.findall(_MARK, found[0]) if m in self.footnotes]
        if not notes and (is_prose or "*" in found[0]):
            return cell, []
        return cell[: found.start()] + cell[found.end() :], notes

    @property
    def rows(self) -> list[Line]:
        return [line for place, line in enumerate(self.lines) if place in self.used]

    def title(self, role: str) -> str:
        return self.titles[self.roles.index(role)] if role in self.roles else ""

    def cell(self, line: Line, role: str) -> str:
        return line.text(self.roles.index(role)) if role in self.roles else ""

    def is_expected(self, place: int, line: Line) -> bool:
        """Whether a line can be left out with no warning, as a title can, but not a heading."""
        is_title = not place and len(line.cells) == 1 and not line.cells[0].startswith("#")
        return is_title or (line.heads and line.aside and place > self.header)

    def doubts(self) -> list[str]:
        footnotes = {place for place, _, _ in _footnotes(self.lines)}
        left_out = [
            f"row {line.number} (“{' '.join(line.cells)[:40].strip('# ')}”)"
            for place, line in enumerate(self.lines)
            if not (place in self.used or place in footnotes or place == self.header)
            and not (_repeats(line.cells, self.titles) or self.is_expected(place, line))
        ]
        return [f"Left out: {some_of(left_out)}."] if left_out else []


def arrange(
    lines: list[Line],
    header: int,
    choices: Choices,
    guess_roles: Callable[[list[str], list[Line]], list[str]],
) -> Layout:
    if choices.header is not None and NO_HEADER <= choices.header < len(lines):
        header = choices.header
    titles = [] if header == NO_HEADER else lines[header].cells
    footnotes = {place for place, _, _ in _footnotes(lines)}
    used = frozenset(
        place
        for place, line in enumerate(lines)
        if place != header
        and choices.rows.get(place, place > header and place not in footnotes and _is_data(line))
        and not _repeats(line.cells, titles)
    )
    rows = [lines[place] for place in sorted(used)]
    width = max(len(line.cells) for line in lines)
    check_rows(len(rows))
    check_quotes(lines)
    check_columns(width)
    if titles:
        titles = titles + [""] * (min(lines[header].width, width) - len(titles))
    guessed = guess_roles(titles, rows) + [""] * width
    roles = [choices.columns.get(place, guessed[place]) for place in range(width)]
    return Layout(lines, header, titles + [""] * (width - len(titles)), roles, used)


def _marks(cell: str) -> re.Match[str] | None:
    return _MARKS_AT_END.search(cell, max(0, len(cell) - 40))


def _footnotes(lines: list[Line]) -> list[tuple[int, str, str]]:
    """The place, mark and text of each line that starts with a mark which a cell above ends in."""
    marks, found = set[str](), []
    for place, line in enumerate(lines):
        note = _FOOTNOTE.fullmatch(", ".join(line.cells)) if marks else None
        if note and note[1] in marks:
            found.append((place, note[1], note[2]))
            continue
        for ending in filter(None, map(_marks, line.cells)):
            marks.update(re.findall(_MARK, ending[0]))
    return found


def _is_data(line: Line) -> bool:
    """A spreadsheet's sum is not, nor is a row of signs alone, such as units."""
    is_sum = simplify(line.cells[0]) in ("total", "totals", "grandtotal", "sum")
    is_signs = not line.cells[0] and not re.search(r"\w", "".join(line.cells))
    return not (line.aside or (len(line.cells) > 1 and (is_sum or is_signs)))


def _repeats(cells: list[str], titles: list[str]) -> bool:
    if not any(titles) or simplify(cells[0]) != simplify(titles[0]):
        return False
    return [simplify(c) for c in cells if c] == [simplify(t) for t in titles if t]
