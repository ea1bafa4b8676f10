"""Entries and recaps in Discord's Markdown, with users' text kept as text."""

import re
from collections.abc import Iterable, Iterator

from django.utils.text import Truncator

from archive.recap import Recap
from campaigns.models import Line

MAX_CONTENT = 2000
# Escaping can double a character, and an emoji may count twice, so a piece this long always fits.
_PIECE = 900


def escape(text: str) -> str:
    """No formatting, link, timestamp or emoji code, and nothing that looks like a mention."""
    marked = re.sub(r"([\\*_~`|<>\[\]#:-])", r"\\\1", text)
    return marked.replace("@", "@\N{ZERO WIDTH SPACE}")


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def of_line(line: Line, *, follows: bool) -> Iterator[str]:
    faces = ", ".join(str(die["face"]) for die in line.dice)
    faces = "" if line.text.endswith(f": {faces}") else faces
    rest = " · ".join(filter(None, [line.text, faces and f"rolled {faces}", line.detail]))
    subject = " ".join(line.subject.split())[: _PIECE // 8]
    start = f"{'↳ ' * follows}**{escape(subject)}** " if subject else "↳ "
    for piece in _pieces(rest, _PIECE - len(subject)):
        yield start + piece
        start = "↳ "


def of_narration(text: str) -> Iterator[str]:
    return (f"↳ *{piece}*" for piece in _pieces(text))


def of_notices(texts: list[str], pings: list[str], link: str) -> list[str]:
    first, *rest = map(shortened, texts)
    mentions = (f"<@{user}>" for user in pings)
    return [" ".join([*mentions, first]) + (link and f" · [Open](<{link}>)"), *rest]


def of_recap(title: str, recap: Recap) -> Iterator[str]:
    yield f"**Recap of {escape(title)}**"
    if not recap.parts:
        yield "A quiet one."
    for rows in recap.rows(shortened, "•"):
        yield from rows


def packed(rows: Iterable[str], joint: str = "\n", room: int = MAX_CONTENT) -> Iterator[str]:
    """As few messages as will hold the rows."""
    message = ""
    for row in rows:
        if message and length(f"{message}{joint}{row}") > room:
            yield message
            message = ""
        message = f"{message}{joint}{row}" if message else row
    if message:
        yield message


def shortened(text: str) -> str:
    return escape(Truncator(" ".join(text.split())).chars(_PIECE))


def _pieces(text: str, size: int = _PIECE) -> Iterator[str]:
    text = " ".join(text.split())
    return (escape(text[start : start + size]) for start in range(0, len(text), size))
