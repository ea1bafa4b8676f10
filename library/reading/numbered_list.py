"""A table written as a numbered or bulleted list, whose items may run over several lines."""

import re
from dataclasses import replace
from itertools import count

from library.reading import markdown
from library.reading.grid import Line
from library.reading.ranges import DASH, RANGE
from rules import effects

ITEM = re.compile(
    rf"[(\[]?(?P<roll>{RANGE})(?P<mark>[.):\]]\s*|\s+(?P<dash>{DASH}|:)\s+|\s+)(?P<text>\S.*)"
)

_DASHED_ITEM = re.compile(rf"(?P<roll>\d{{1,4}})\s+{DASH}\s+(?P<text>\S.*)")
_SIGNED = re.compile(rf"(\d{{1,4}}) +({DASH}(\d{{1,4}})\b.*)")
_BREAKS_OFF = re.compile(r"\b(?:of|the|an?|and|or|by|with|for|to|in|at|from|lose|take)$")
_BULLET = re.compile(r"^\s*[-*•]\s+(?=\S)")
_NAME_ENDS = re.compile(r"\s[-–—]\s+|:\s+|—| ?\n")


def numbered(raw: list[tuple[int, str]]) -> tuple[list[Line], list[Line]]:
    """The lines above the list, and its items, with any footer set aside."""
    indents = [_indent(line) for _, line in raw if ITEM.match(line.strip())]
    # Copying often loses the first line's indent.
    margin = max(indents[0], min(indents[1:], default=0)) if indents else 0
    above: list[Line] = []
    items: list[tuple[str, list[Line]]] = []
    first, previous = None, ""
    for number, line in raw:
        if _indent(line) <= margin + 1 and (item := _item(line.strip(), first, previous)):
            first = first or item
            items.append((item["roll"], [Line(number, [item["text"]])]))
        else:
            (items[-1][1] if items else above).append(Line(number, [line.strip()]))
        previous = line
    below = _take_footer([lines for _, lines in items])
    rows = [Line(lines[0].number, [roll, *_cells(lines)]) for roll, lines in items]
    return above, rows + [replace(line, aside=True) for line in below]


def with_bullets_numbered(raw: list[tuple[int, str]]) -> list[tuple[int, str]]:
    numbers = count(1)
    return [(n, _BULLET.sub(lambda _: f"{next(numbers)}. ", line)) for n, line in raw]


def name_and_effect(text: str) -> list[str]:
    """Split at the first dash, colon or line break, if what is before it could be a name."""
    parts = _NAME_ENDS.split(re.sub(r"[^\S\n]+", " ", text).strip(), maxsplit=1)
    return parts if 0 < len(parts[0]) <= 60 and "class=" not in parts[0] else [text]


def _cells(lines: list[Line]) -> list[str]:
    # Lines are joined as wrapped text, except that a bullet keeps its own.
    text = " ".join(" ".join(line.cells[0] for line in lines).split()).replace(" • ", "\n• ")
    # A bold opening that ends in a full stop is a name too.
    return name_and_effect(markdown.plain(re.sub(r"^\*\*([^*]{1,60})\.\*\* ", r"\1: ", text)))


def _item(line: str, first: re.Match[str] | None, previous: str) -> re.Match[str] | None:
    """A number with only a space and a small letter after it may be part of a sentence."""
    signed = _SIGNED.fullmatch(line)
    if signed and (int(signed[3]) <= int(signed[1]) or effects.is_mentioned(signed[2][:30])):
        # "4 -1 STR" is row 4, and no range.
        line = f"{signed[1]}. {signed[2]}"
    item = ITEM.match(line)
    if not (item and first) or item["mark"].strip() or not item["text"][0].islower():
        return item
    # After "4. A pack of", "5 wolves" goes on. After "1 - Snow", "4 - 6 wolves" is six wolves.
    if _BREAKS_OFF.search(previous[-20:].rstrip()):
        return None
    return (_DASHED_ITEM.match(line) if first["dash"] else None) or item


def _take_footer(items: list[list[Line]]) -> list[Line]:
    """A paragraph after the last item is not part of it, unless other items have them too."""
    gaps = [
        next((n for n in range(1, len(lines)) if lines[n].number > lines[n - 1].number + 1), 0)
        for lines in items
    ]
    if len(items) < 2 or any(gaps[:-1]) or not gaps[-1]:
        return []
    footer = items[-1][gaps[-1] :]
    del items[-1][gaps[-1] :]
    return footer


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
