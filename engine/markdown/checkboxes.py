"""Markdown's task lists: `- [ ] Buy oil`."""

import re
import zlib
from typing import NamedTuple

MARK = re.compile(r"\[([ xX])\](?:\s+|$)")

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_ITEM = re.compile(r"(?P<start>[-+*>.)\d\s]*\[)[ xX](?P<rest>\].*)")


class Checkbox(NamedTuple):
    line: int
    # A checksum of the label, so that a tick cannot land on another line after an edit.
    digest: int
    is_ticked: bool
    label: str


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(text)[::2]


def digest_of(line: str) -> int | None:
    item = _ITEM.fullmatch(line)
    return zlib.crc32(item["rest"].encode()) if item else None


def ticked(text: str, line: int, digest: int, *, is_ticked: bool) -> str | None:
    """The text with that box set, or None if the box is no longer on that line."""
    pieces = _LINE_END.split(text)
    if not (0 <= 2 * line < len(pieces) and digest_of(pieces[2 * line]) == digest):
        return None
    mark = "x" if is_ticked else " "
    pieces[2 * line] = _ITEM.sub(rf"\g<start>{mark}\g<rest>", pieces[2 * line], count=1)
    return "".join(pieces)
