"""A post in Discord's Markdown, cut into messages between paragraphs, or else between sentences.

It is made from the HTML that the table reads. So it shows no more than that does, and whatever is
only text here is only text there.
"""

import re
import textwrap
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import quote

from engine.markdown import markdown
from herald import wording

_MARKS = {"strong": "**", "h3": "**", "h4": "**", "th": "**", "em": "*", "s": "~~"}
_PARAGRAPHS = {"p", "h3", "h4", "pre", "ul", "ol", "table"}
_SENTENCE_END = re.compile(r"(?<=[.!?…] )|(?<=[.!?…][\"”’] )|(?<=。)")
# Escaping can double a character, so a piece this long fits in a message with its link and marks.
_PIECE, _LONGEST_LINK = 800, 300


class _Run(NamedTuple):
    """Words that are formatted alike."""

    text: str
    marks: str = ""
    link: str = ""

    def __str__(self) -> str:
        if not (words := self.text.strip()):
            return self.text
        shown = f"{self.marks}{wording.escape(words)}{self.marks[::-1]}"
        return self.text.replace(words, f"[{shown}](<{self.link}>)" if self.link else shown)

    def pieces(self) -> Iterator[str]:
        """Each closes its own marks, so a message may end after any of them."""
        for sentence in _SENTENCE_END.split(self.text):
            for piece in textwrap.wrap(sentence, _PIECE, drop_whitespace=False):
                yield str(self._replace(text=piece))


def messages(text: str, heading: str = "") -> list[str]:
    reader = _Reader()
    reader.feed(markdown.to_html(text))
    reader.close()
    reader.end_row()
    rows = [heading, *reader.rows] if heading else reader.rows
    return [message.strip() for message in wording.packed(rows) if message.strip()]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[str] = []
        self._runs: list[_Run] = []
        self._open: list[str] = []
        self._link = self._bullet = ""
        # For each open list, its next number, or None if it has bullets.
        self._numbers: list[int | None] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in ("br", "hr", "li", "tr", "ul", "ol"):
            self.end_row()
        match tag:
            case "hr":
                self.rows += ["⁂", ""]
            case "a":
                link = quote(given.get("href") or "", safe="%/:?&=#+,;~")
                is_usable = link.startswith(("http://", "https://")) and len(link) <= _LONGEST_LINK
                self._link = link if is_usable else ""
            case "ul" | "ol":
                self._numbers.append(int(given.get("start") or 1) if tag == "ol" else None)
            case "li" if (number := self._numbers[-1]) is not None:
                self._bullet, self._numbers[-1] = f"{number}. ", number + 1
            case "li":
                self._bullet = "• "
            case "td" | "th" if self._runs:
                self._runs.append(_Run("· "))
        self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self.end_row()
        if tag in ("ul", "ol"):
            self._numbers.pop()
        if tag in _PARAGRAPHS and not self._numbers and self.rows and self.rows[-1]:
            self.rows.append("")
        if tag == "a":
            self._link = ""
        self._open.remove(tag)

    def handle_data(self, data: str) -> None:
        marks = "".join(sorted({_MARKS.get(tag, "") for tag in self._open}, reverse=True))
        lines = data.split("\n") if "pre" in self._open else [data.replace("\n", " ")]
        for place, line in enumerate(lines):
            if place:
                self.end_row()
            if self._runs or line.strip():
                self._runs.append(_Run(line, marks, self._link))

    def end_row(self) -> None:
        if not self._runs:
            return
        start = ("> " if "blockquote" in self._open else "") + self._bullet
        room = wording.MAX_CONTENT - len(start)
        parts = ["".join(map(str, self._runs))]
        if wording.length(parts[0]) > room:
            pieces = (piece for run in self._runs for piece in run.pieces())
            parts = list(wording.packed(pieces, "", room))
        self.rows += [start + part.strip() for part in parts]
        self._runs, self._bullet = [], ""
