"""From text to rows of cells, and back to CSV whose cells stay text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from library.reading import markdown
from library.reading.text import MAX_BYTES, Unreadable, check_columns

_MARKDOWN_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_DASHES = ("-", "–", "—")
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    r"""'*(?: \s*[=+@-] | [\t\r] | [–—]$ | [\s.,/:%$()e-]*\d[\d\s.,/:%$()e-]*$ | (?:true|false)$
        | (?:\d+[ /-])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /-]?\d+$
        | \d+[ /-](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$ )""",
    re.IGNORECASE | re.VERBOSE,
)

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Line:
    """A row that is not empty. `number` counts as the user's own editor or spreadsheet does."""

    number: int
    cells: list[str]
    # How many cells it had, with the empty ones at its end.
    written_width: int = 0
    # Whether the file marks it as a header.
    heads: bool = False
    # Whether it is no part of a table: a heading, prose or a footer.
    aside: bool = False
    # What a web page had in secret sections on this line.
    secret: str = ""

    @property
    def width(self) -> int:
        return max(self.written_width, len(self.cells))

    def text(self, place: int) -> str:
        """A lone dash is an empty cell. Our own files write a real one behind an apostrophe."""
        cell = self.cells[place] if place < len(self.cells) else ""
        if cell in _DASHES:
            return ""
        return cell[1:] if cell[:1] == "'" and cell[1:] in _DASHES else cell


def simplify(text: str) -> str:
    """A title without its case, spacing, punctuation and remark in parentheses."""
    return _simplify(text[:200])


@lru_cache(maxsize=1024)
def _simplify(text: str) -> str:
    return re.sub(r"\(.{0,40}\)|[\W_]", "", text.casefold())


def candidates(text: str) -> Iterator[list[Line]]:
    """The text cut at each separator that it might use, for the caller to find a header in."""
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        yield _delimited("\n" + text[declared.end() :], declared[1])
        return
    is_markdown = any(_MARKDOWN_RULE.fullmatch(line) for line in text.split("\n") if "|" in line)
    for separator in "|\t;," if is_markdown else "\t;,|":
        if separator in text:
            yield _markdown(text) if separator == "|" else _delimited(text, separator)
    yield _delimited(text, "\t")


def write(rows: Iterable[Sequence[object]]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(map(_guard, row) for row in rows)
    # Without the mark, Excel reads the file as the local code page.
    return output.getvalue().encode("utf-8-sig")


def check_quotes(lines: list[Line]) -> None:
    for line in lines:
        if line.cells[-1].endswith(_END):
            raise Unreadable(f'Row {line.number} opens a quote (") that is never closed.')


# Put after the text: it turns up inside a cell only when a quote was left open.
_END = "\x00"


def _delimited(text: str, separator: str) -> list[Line]:
    source = io.StringIO(f"{text}\n{_END}")
    rows = list(csv.reader(source, delimiter=separator, skipinitialspace=True))
    is_closed = rows[-1] == [_END]
    if separator == "\t" and not (is_closed and _is_quoted(text, len(rows) - 1)):
        # Text copied from a web page is not quoted, and may well start a cell with a quote.
        rows = [line.split("\t") for line in text.split("\n")]
    elif is_closed:
        rows.pop()
    return tidied(Line(number, row) for number, row in enumerate(rows, 1) if any(row))


def _is_quoted(text: str, rows: int) -> bool:
    """Tabbed text is quoted if a cell spans lines, or if no text follows a closing quote."""
    if rows <= text.count("\n"):
        return True
    try:
        list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False
    return True


def _markdown(text: str) -> list[Line]:
    lines: list[Line] = []
    has_rule = False
    for number, line in enumerate(text.split("\n"), 1):
        if _MARKDOWN_RULE.fullmatch(line):
            if "|" in line and lines and lines[-1].number == number - 1:
                lines[-1], has_rule = replace(lines[-1], heads=not has_rule or "--" in line), True
        elif line.strip():
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
            plain = [markdown.plain(cell.strip().replace("\\|", "|")) for cell in cells]
            lines.append(Line(number, plain, aside="|" not in line))
    return tidied(lines if has_rule else [replace(line, aside=False) for line in lines])


def tidied(rows: Iterable[Line]) -> list[Line]:
    """Without empty rows, the spaces around cells, and the empty columns on either side."""
    lines = []
    for row in rows:
        # Prose that is cut at the wrong separator may be wide, but never this wide.
        check_columns(sum(map(bool, row.cells)) // 20)
        cells = [cell and _unguard(cell.strip()) for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(Line(row.number, cells, row.width, row.heads, row.aside))
    # A sheet's table need not start in its first column.
    wide = [line for line in lines if len(line.cells) > 1]
    margin = min((next(n for n, c in enumerate(line.cells) if c) for line in wide), default=0)
    if not margin:
        return lines
    return [
        replace(line, cells=line.cells[margin:] or line.cells, written_width=line.width - margin)
        for line in lines
    ]


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_KEPT_AS_TEXT.match(cell) else cell


def _unguard(cell: str) -> str:
    if formula := re.fullmatch(r'="([^"]*)"', cell):
        return formula[1]
    is_guarded = cell.startswith("'") and cell[1:] not in _DASHES and _NOT_KEPT_AS_TEXT.match(cell)
    return cell[1:] if is_guarded else cell
