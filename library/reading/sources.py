"""What kind of file this is, and the cells that its own structure gives."""

import json
import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from library.reading import grid, web_page, workbook
from library.reading.grid import Line
from library.reading.text import (
    NOT_TEXT,
    Unreadable,
    check_columns,
    check_rows,
    check_size,
    decode,
    tidy,
)
from rules import dice

_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_HTML = re.compile(r"(?i)<(?:table|tr|ol|ul|li)[\s>]")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/\w{1,12} )?([^\]#]{0,200})[^\]]{0,200}\]\](?:\{([^}]{0,200})\})?"
)
_RESULT_KEYS = ("name", "text", "description")
# Even at one cell to a line, no row takes more lines than this.
_LINES_A_ROW = 30


@dataclass(frozen=True)
class Source:
    text: str
    # Where the file itself says what the cells are. `text` then has a line for each row.
    lines: list[Line] | None = None
    encoding: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    secrets: dict[int, str] = field(default_factory=dict)

    def grids(self) -> list[list[Line]]:
        """Each way in which it might be cut into cells."""
        return [self.lines] if self.lines else list(grid.candidates(self.text))

    def without(self, numbers: set[int]) -> "Source":
        text = ("" if n in numbers else line for n, line in enumerate(self.text.split("\n"), 1))
        lines = self.lines and [line for line in self.lines if line.number not in numbers]
        return replace(self, text="\n".join(text), lines=lines)


def open_source(data: bytes, encoding: str = "", sheet: str = "") -> Source:
    check_size(len(data))
    if data.startswith(_OTHER_FILES):
        raise Unreadable(NOT_TEXT)
    if data.startswith(b"PK\x03\x04"):
        sheets = workbook.sheets_of(data)
        if sheet and sheet not in sheets:
            raise Unreadable(f"There is no sheet called {sheet[:60]} with anything in it.")
        sheet = sheet or next(iter(sheets), "")
        return replace(_of_cells(sheets.get(sheet, [])), sheet=sheet, sheets=list(sheets))
    text, encoding = decode(data, encoding)
    # Text copied from a chat often comes inside a code fence.
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text).rstrip("\n")
    if text.lstrip().startswith("<") and _HTML.search(text):
        source = _of_cells(web_page.lines_of(text))
    elif re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        source = _of_cells(_foundry_table(text))
    else:
        check_rows(len(re.findall(r"\w.*", text)) // _LINES_A_ROW)
        source = Source(text)
    return replace(source, encoding=encoding)


def _of_cells(lines: list[Line]) -> Source:
    check_size(sum(len(cell) for line in lines for cell in line.cells))
    text = "\n".join("\t".join(line.cells).replace("\n", " ").strip("\t") for line in lines)
    tidied = grid.tidied(lines)
    # A list, or one column, is better read as the text that it shows.
    cells = tidied if any(len(line.cells) > 1 for line in tidied) else None
    return Source(text, cells, secrets={x.number: x.secret for x in lines if x.secret})


def _foundry_table(text: str) -> list[Line]:
    """Foundry VTT's export of a roll table. Its version 13 renamed `text` to `description`."""
    try:
        table = json.loads(text)
        name, formula = _shown(table.get("name"))[0], _shown(table.get("formula"))[0]
        repeats = "Draw without repeats" if table.get("replacement") is False else ""
        lines = [
            Line(1, [name]),
            Line(2, [repeats]),
            Line(3, [formula or "Roll", "Name"], heads=True),
        ]
        check_rows(len(table["results"]))
        # Foundry gives every result whose range holds the roll, so a row may have several.
        edges = sorted({n for r in table["results"] for n in (r["range"][0], r["range"][1] + 1)})
        rows: dict[int, list[tuple[str, str]]] = {}
        for result in table["results"]:
            texts, secrets = zip(*(_shown(result.get(key)) for key in _RESULT_KEYS), strict=True)
            said = "\n".join(dict.fromkeys(filter(None, texts))), " ".join(dict.fromkeys(secrets))
            low, high = result["range"]
            for start in edges[edges.index(low) : edges.index(high + 1)]:
                rows.setdefault(start, []).append(said)
                check_columns(len(rows[start]))
        for low, end in (pair for pair in pairwise(edges) if pair[0] in rows):
            text, secret = (
                "; ".join(filter(str.strip, each)) for each in zip(*rows[low], strict=True)
            )
            cells = [f"{low:d}-{end - 1:d}", text or "—"]
            lines.append(Line(len(lines) + 1, cells, secret=secret.strip()))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable(
            "The only JSON that can be read is one whole roll table, as Foundry exports it."
        ) from None
    return lines


def _shown(html: str | None) -> tuple[str, str]:
    """The open and the secret text, with links as their words and inline rolls as our own."""
    text = re.sub(r"@\w{1,20}\[[^\]]{0,200}\]\{([^}]{0,200})\}", r"\1", tidy(html or ""))
    return web_page.shown(_INLINE_ROLL.sub(_as_link, text))


def _as_link(roll: re.Match[str]) -> str:
    try:
        return f"[[{dice.parse(roll[1])}]]"
    except dice.DiceError:
        return roll[2] or roll[1]
