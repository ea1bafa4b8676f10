"""The tables and lists in HTML, as a browser or spreadsheet puts it on the clipboard."""

import re
from html.parser import HTMLParser

from library.reading.grid import Line
from library.reading.text import (
    MAX_COLUMNS,
    check_columns,
    check_rows,
    has_secret_class,
    raised,
    tidy,
)

_BLOCKS = {"p", "div", "br", "li", "ol", "ul", "dt", "dd", "caption", "blockquote", "pre"}
_HEADINGS = {f"h{n}" for n in range(1, 7)}
_UNSEEN = {"style", "script", "title", "template"}
# Control characters, which `tidy` keeps out of a page's own text, stand around what is secret.
_SECRET = re.compile("\x0e([^\x0f]*)\x0f?")


def lines_of(html: str) -> list[Line]:
    """A line for each row of a table, and one marked `aside` for any other line of text."""
    page = _Page()
    page.feed(html)
    page.close()
    page.end_row()
    return page.lines


def without_secrets(cell: str) -> tuple[str, str]:
    """The open and the secret text of a cell that may hold HTML with secret sections."""
    return shown(cell) if has_secret_class(cell) else (cell, "")


def shown(html: str) -> tuple[str, str]:
    """A piece of HTML as plain text: what is open, and what is secret."""
    lines = lines_of(html)
    text = "\n".join(filter(None, (" ".join(line.cells).strip() for line in lines)))
    return text, " ".join(line.secret for line in lines if line.secret)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.text: list[str] = []
        self.row: list[str] = []
        # The open cell's columns and rows, or None between cells.
        self.span: tuple[int, int] | None = None
        # Cells that reach down from earlier rows: by column, their text and the rows left.
        self.reaching: dict[int, tuple[str, int]] = {}
        self.tags: list[str] = []
        # For each open list, its next number, or None if it has bullets.
        self.lists: list[int | None] = []
        self.unseen = self.is_raised = False
        # The tag that opened a secret section, once for each of its kind that is still open.
        self.secret: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        numbers = {name: int(v) for name, v in attrs if v and re.fullmatch(r"[0-9]{1,4}", v)}
        self.unseen, self.is_raised = tag in _UNSEEN, tag == "sup" or self.is_raised
        opens = tag not in ("br", "hr", "img") and has_secret_class(self.get_starttag_text() or "")
        if tag in self.secret or (opens and not self.secret):
            self.secret.append(tag)
        if tag in ("table", "tr"):
            self.end_row()
        elif tag in ("td", "th"):
            self._end_cell()
            self.span = min(numbers.get("colspan", 1), MAX_COLUMNS), numbers.get("rowspan", 1)
            self.tags.append(tag)
        elif tag in _BLOCKS | _HEADINGS:
            self.text.append("\n" + self._indent())
        if tag in ("ol", "ul"):
            self.lists.append(numbers.get("start", 1) if tag == "ol" else None)
        elif tag == "li" and not self.secret:
            self._start_item(numbers.get("value"))

    def handle_endtag(self, tag: str) -> None:
        self.unseen = self.is_raised = False
        if tag in self.secret:
            self.secret.pop()
        if tag in ("table", "tr"):
            self.end_row()
        elif tag in ("td", "th"):
            self._end_cell()
        elif tag in ("b", "strong") and self.text[-1:] and not self.span:
            # An item's bold opening is its name.
            if "".join(self.text[-4:-1]).rstrip("\n\t ").endswith("\f"):
                self.text[-1] = re.sub(r"\.( ?)$", r":\1", self.text[-1])
        elif tag in _BLOCKS | _HEADINGS:
            if tag in ("ol", "ul"):
                self.lists = self.lists[:-1]
                self.text.append("" if self.lists else "\n\v")
            self.text.append("\n" + self._indent())

    def handle_data(self, data: str) -> None:
        text = re.sub(r"\s+", " ", tidy(raised(data) if self.is_raised else data))
        if not self.unseen:
            self.text.append(f"\x0e{text}\x0f" if self.secret and text.strip() else text)

    def end_row(self) -> None:
        self._end_cell()
        if self.tags:
            self._fill_from_above()
            is_caption = len(self.tags) == 1 and len(self.row) > 1 and not any(self.row[1:])
            self._add(self.row, heads="td" not in self.tags, aside=is_caption)
        self.row, self.tags = [], []

    def _indent(self) -> str:
        return "\t" if self.lists and not self.span else ""

    def _start_item(self, value: int | None) -> None:
        number = self.lists[-1] if self.lists else None
        if number is not None:
            number = value or number
            self.lists[-1] = number + 1
        indent = self._indent() if len(self.lists) > 1 else ""
        # The form feed holds the mark to the item's first words, across any paragraph tag.
        self.text.append(f"\n{indent}{'•' if number is None else f'{number}.'}\f")

    def _end_cell(self) -> None:
        text = re.sub(r"\f\s*", " ", "".join(self.text))
        self.text = []
        lines = [line for line in text.split("\n") if line.strip() or "\v" in line]
        if not self.span:
            for line in lines:
                indent = "    " if line.startswith("\t") else ""
                self._add([indent + " ".join(line.split())], aside=True)
            return
        cell = "\n".join(" ".join(line.split()) for line in lines if line.strip())
        self._fill_from_above()
        for each in [cell, *[""] * (self.span[0] - 1)]:
            if self.span[1] > 1:
                self.reaching[len(self.row)] = (each, self.span[1] - 1)
            self.row.append(each)
        check_columns(len(self.row))
        self.span = None

    def _fill_from_above(self) -> None:
        while above := self.reaching.pop(len(self.row), None):
            if above[1] > 1:
                self.reaching[len(self.row)] = (above[0], above[1] - 1)
            self.row.append(above[0])

    def _add(self, cells: list[str], *, heads: bool = False, aside: bool = False) -> None:
        secret = " ".join(" ".join(_SECRET.findall(" ".join(cells))).split())
        cells = [_SECRET.sub("", cell).rstrip() for cell in cells]
        self.lines.append(Line(len(self.lines) + 1, cells, heads=heads, aside=aside, secret=secret))
        check_rows(len(self.lines) // 2)
