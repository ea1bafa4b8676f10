"""The parts of a Markdown text that a link can name, and that an import can move."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.core.exceptions import ValidationError
from markdown_it.token import Token

from campaigns.text import links
from campaigns.text.names import name_key
from engine.markdown import checkboxes, parser

FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]+\]")


class Section(NamedTuple):
    """A heading and all that is under it, by their lines."""

    heading: str
    start: int
    end: int


class Outline:
    """Raises ValidationError for a text that is past the parser's limits."""

    def __init__(self, text: str) -> None:
        self.lines, self.tokens = checkboxes.lines_of(text), parser.blocks(text)

    def text(self, start: int, end: int) -> str:
        return "\n".join(self.lines[start:end])

    def walk(self) -> Iterator[tuple[Token, list[Token]]]:
        """Each token that holds text, and the blocks that it is in, outermost first."""
        around: list[Token] = []
        for token in self.tokens:
            if token.nesting > 0:
                around.append(token)
            elif token.nesting < 0:
                around.pop()
            else:
                yield token, around

    def sections(self) -> list[Section]:
        """One ends at the next heading of its rank, or with the quote or item that it is in."""
        sections: list[Section] = []
        unended: list[tuple[int, Token]] = []
        for inline, around in self.walk():
            if not around or (heading := around[-1]).type != "heading_open":
                continue
            start = span(heading)[0]
            while unended:
                place, last = unended[-1]
                is_over = sections[place].end <= start
                if not (is_over or (heading.level <= last.level and heading.tag <= last.tag)):
                    break
                sections[place] = sections[place]._replace(end=min(start, sections[place].end))
                unended.pop()
            end = span(around[-2])[1] if around[1:] else len(self.lines)
            unended.append((len(sections), heading))
            sections.append(Section(links.plain(inline.content), start, end))
        return sections

    @cached_property
    def footnotes(self) -> dict[str, tuple[int, int]]:
        """The lines of each footnote, by its mark, such as `[^1]`."""
        notes = (token for token in self.tokens if token.type == "footnote_reference_open")
        return {f"[^{token.meta['label']}]": span(token) for token in notes}

    def with_footnotes(self, part: str) -> str:
        """A part of this text, followed by the footnotes that it uses and lacks."""
        found = list(FOOTNOTE_MARK.finditer(part))
        has = {mark[0] for mark in found if part.startswith(":", mark.end())}
        marks = dict.fromkeys(mark[0] for mark in found if mark[0] not in has)
        lacking = (self.footnotes[mark] for mark in marks if mark in self.footnotes)
        return "\n\n".join([part, *(self.text(*lines).strip() for lines in lacking)])

    def part(self, name: str) -> str:
        """The section under a heading, or the paragraph that ends in `^name`. Blank if none."""
        key = heading_key(name)
        if name.startswith("^"):
            named = (t for t in self.tokens if t.type == "inline" and t.content.endswith(name))
            found = (token.content for token in named)
        else:
            sections = (each for each in self.sections() if heading_key(each.heading) == key)
            found = (self.text(each.start, each.end) for each in sections)
        return self.with_footnotes(next(found, ""))


def headings(text: str) -> list[str]:
    try:
        return [section.heading for section in Outline(text).sections()]
    except ValidationError:
        return []


def span(token: Token) -> tuple[int, int]:
    """A block's first line, and the one after its last."""
    start, end = token.map or (0, 0)
    return start, end


def heading_key(heading: str) -> str:
    """Links leave out a heading's formatting and punctuation."""
    return "-".join(re.findall(r"[^\W_]+", name_key(heading)))
