"""Cutting a note that is too long for one page, at its headings where it has them."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from django.core.exceptions import ValidationError

from engine.markdown import markdown
from engine.markdown.sections import Outline, span
from world.models.page import MAX_TEXT

# Room for the link to the next part.
_SPARE = 200
# A shorter text is not checked against the parser's limits, as no ordinary one comes near them.
_SHORT = 5000
_PARAGRAPH, _ROW, _LINE = 7, 8, 9


class _Cut(NamedTuple):
    place: int
    # A heading's rank, or one of the worse places above.
    rank: int
    # What the part after it must start with: a table's header.
    header: str = ""


def split(text: str) -> list[str]:
    if _fits(text, MAX_TEXT):
        return [text]
    try:
        outline = Outline(text)
    except ValidationError:
        return [text[at : at + MAX_TEXT - _SPARE] for at in range(0, len(text), MAX_TEXT - _SPARE)]

    def parts(start: _Cut, end: int, cuts: list[_Cut]) -> Iterator[str]:
        bare = (start.header + text[start.place : end]).strip()
        for part in (outline.with_footnotes(bare), bare)[: 1 + (len(bare) <= _SHORT)]:
            if _fits(part, MAX_TEXT - _SPARE):
                yield part
                return
        middle, reach = (start.place + end) // 2, (end - start.place) * 0.4
        near = (each for each in cuts if abs(each.place - middle) < reach)
        cut = min(near, key=lambda c: (c.rank, abs(c.place - middle)), default=_Cut(middle, _LINE))
        yield from parts(start, cut.place, [each for each in cuts if each.place < cut.place])
        yield from parts(cut, end, [each for each in cuts if each.place > cut.place])

    return [part for part in parts(_Cut(0, 0), len(text), list(_cuts(outline))) if part]


def _cuts(outline: Outline) -> Iterator[_Cut]:
    places = [0, *accumulate(len(line) + 1 for line in outline.lines)]
    yield from (_Cut(place, _LINE) for place in places)
    header, first_row = "", 0
    for token in outline.tokens:
        line = span(token)[0]
        if token.type == "table_open":
            header, first_row = outline.text(line, line + 2)[: _SHORT // 2] + "\n", line + 2
        if token.type == "heading_open" and not token.level:
            yield _Cut(places[line], int(token.tag[1]))
        elif token.type == "tr_open" and line > first_row:
            yield _Cut(places[line], _ROW, header)
        elif token.map and (not token.level or (token.type, token.level) == ("list_item_open", 1)):
            yield _Cut(places[line], _PARAGRAPH)


def _fits(text: str, most: int) -> bool:
    if not _SHORT < len(text) <= most:
        return len(text) <= most
    try:
        markdown.validate(text)
    except ValidationError:
        return False
    return True
