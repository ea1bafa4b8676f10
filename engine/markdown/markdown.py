"""Users' Markdown as safe HTML, and as Markdown that is safe to hand to another program."""

import hashlib
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import count, repeat
from typing import NamedTuple

import nh3
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.utils.html import conditional_escape, linebreaks
from django.utils.safestring import SafeString
from markdown_it.token import Token

from campaigns.text import links
from campaigns.text.links import Link
from engine.markdown import checkboxes, parser
from engine.markdown.checkboxes import Checkbox
from engine.markdown.sections import heading_key

MAX_LINK_CHARACTERS = 50_000
MAX_MARKS = 1000

_SHOWN_PLAIN = '<p class="muted">This has too much formatting, so it shows as plain text.</p>'
_ATTRIBUTES = {
    "a": {"href", "title"},
    "ol": {"start", "class"},
    "blockquote": {"class"},
    "h3": {"data-heading"},
    "h4": {"data-heading"},
}
# What is only text here, but elsewhere is HTML, a comment, a remote image or a script's address.
_ACTIVE_ELSEWHERE = re.compile(
    r"""\\[\\<] | <(?=[A-Za-z/!?%])(?!br\ ?/?>|https?://[^\s<>]*+>) | (?<=%)%
      | (?<=!)\[(?!\[) | (?<=\])\((?!https?://|mailto:|[/\#])""",
    re.VERBOSE,
)


class _Rendered(NamedTuple):
    # The cache limits how many things it holds, not their size. Packed, HTML is about as small as
    # the text that it came from.
    packed: bytes
    marks: list[Link | Checkbox]


def validate(text: str) -> None:
    """For forms. It is no validator of the model's, since an export may hold an older text."""
    cache.set(_key(text), _render(text))


def to_html(text: str) -> SafeString:
    """For where nothing can be tapped, such as on paper. A link is only its words."""
    return SafeString("".join(map(_inert, to_pieces(text))))


def to_words(text: str) -> SafeString:
    """For inside a paragraph. Emphasis and links stay, and each block becomes a line."""
    # The log keeps <em> for how a roll went, and colours it.
    html = re.sub(r"(</?)em>", r"\1i>", _with_bullets(to_html(text)))
    words = nh3.clean(html, tags={"a", "code", "i", "s", "strong"})
    return SafeString(re.sub(r"\n+", "\n", words).strip())


def _with_bullets(html: str) -> str:
    """Each item of a list starts with its bullet or number, as text."""
    lists: list[Iterator[str]] = []

    def replaced(tag: re.Match[str]) -> str:
        if tag[1] == "li":
            return next(lists[-1])
        if tag[1] == "ul":
            lists.append(repeat("• "))
        elif tag[1] == "ol":
            lists.append(f"{number}. " for number in count(int(tag[2] or 1)))
        else:
            lists.pop()
        return ""

    return re.sub(r'<(li|/?[ou]l)(?: start="(\d+)")?[^>]*>\n?', replaced, html)


def to_pieces(text: str) -> list[SafeString | Link | Checkbox]:
    """Live text: its HTML, cut where a link or a checkbox stands. What those become depends on
    the viewer, and is not cached here. HTML comes first, last and between every two."""
    rendered = _cached(text)
    pieces = zlib.decompress(rendered.packed).decode().split("\0")
    return [rendered.marks[int(p)] if n % 2 else SafeString(p) for n, p in enumerate(pieces)]


def relink(text: str, by: Callable[[Link], Link | str]) -> str:
    """The text with its links replaced. Brackets in code are no link."""
    has_table = text.startswith("|") or "\n|" in text

    def replaced(found: re.Match[str]) -> str:
        link = Link.read(found)
        if (new := by(link)) == link:
            return found[0]
        # Other programs end a table's cell at a bar, even in a link.
        escapes_bars = "\\|" in found[0] or (has_table and "|" not in found[0])
        return str(new).replace("|", "\\|") if escapes_bars else str(new)

    return parser.replace(links.LINK, text, replaced)


def without_links(text: str) -> str:
    """As someone reads it who can follow no link. A label hides the name behind it."""
    return relink(text, lambda link: link.text)


def for_download(text: str) -> str:
    """A text that reads in other programs as it does here, and cannot reach what follows it."""
    safe = parser.replace(_ACTIVE_ELSEWHERE, text, _disarmed)
    if "```" not in safe and "~~~" not in safe:
        return safe
    try:
        last = parser.blocks(f"{safe}\n\nend")[-1]
    except ValidationError:
        return re.sub(r"[`~]", r"\\\g<0>", safe)
    return f"{safe}\n{last.markup}" if last.type == "fence" else safe


def escape(text: str) -> str:
    """Users' text as one line of Markdown in which it stays text."""
    marked = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", marked)


def _disarmed(found: re.Match[str]) -> str:
    return "&lt;" if found[0] == "<" else found[0] if len(found[0]) > 1 else f"\\{found[0]}"


def _inert(piece: SafeString | Link | Checkbox) -> str:
    if isinstance(piece, Checkbox):
        return "☑ " if piece.is_ticked else "☐ "
    return conditional_escape(piece.text if isinstance(piece, Link) else piece)


def _key(text: str) -> str:
    return f"markdown:{hashlib.sha256(text.encode()).hexdigest()[:32]}"


def _cached(text: str) -> _Rendered:
    """A stored text that is over the limits shows as it was typed."""
    rendered: _Rendered | None = cache.get(key := _key(text))
    if rendered is None:
        try:
            rendered = _render(text)
        except ValidationError:
            html = _SHOWN_PLAIN + linebreaks(links.plain(text).replace("\0", ""), autoescape=True)
            rendered = _Rendered(zlib.compress(html.encode(), 1), [])
        cache.set(key, rendered)
    return rendered


def _render(text: str) -> _Rendered:
    page = _Page(text)
    tokens = parser.parse(page.masked.text)
    page.mark_checkboxes(tokens)
    if len(page.marks) > MAX_MARKS:
        raise ValidationError(f"This has over {MAX_MARKS:,} [[links]] and checkboxes. Split it.")
    page.mark_headings(tokens)
    page.check_addresses(tokens)
    schemes = {"http", "https", "mailto"}
    html = nh3.clean(parser.render(tokens), attributes=_ATTRIBUTES, url_schemes=schemes)
    # The parser lets no NUL through, so one can stand on each side of a mark's number.
    cut = page.masked.words.sub("\0\\1\0", html)
    return _Rendered(zlib.compress(cut.encode(), 1), page.marks)


class _Page:
    """A text on its way to HTML, in which a word of `masked` stands for each of `marks`."""

    def __init__(self, text: str) -> None:
        self._text, self._found = text, parser.outside_code(links.LINK, text)
        self.masked = parser.Masked(text, self._found)
        self._links = list(map(Link.read, self._found))
        self.marks: list[Link | Checkbox] = [*self._links]

    def mark_checkboxes(self, tokens: list[Token]) -> None:
        lines, starts = checkboxes.lines_of(self._text), self._line_numbers()
        for item, inline in zip(tokens, tokens[2:], strict=False):
            if not (item.type == "list_item_open" and inline.children and inline.map):
                continue
            first, line = inline.children[0], starts[inline.map[0]]
            found, digest = checkboxes.MARK.match(first.content), checkboxes.digest_of(lines[line])
            if found and digest is not None:
                label = self._plain(inline.content)[found.end() :][:80]
                first.content = self.masked.word(len(self.marks)) + first.content[found.end() :]
                self.marks.append(Checkbox(line, digest, found[1] != " ", label))

    def mark_headings(self, tokens: list[Token]) -> None:
        for place, token in enumerate(tokens):
            # A text sits under the screen's own two levels of heading.
            if token.type in ("heading_open", "heading_close"):
                token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
            if token.type == "heading_open":
                token.attrSet("data-heading", heading_key(self._plain(tokens[place + 1].content)))

    def check_addresses(self, tokens: list[Token]) -> None:
        """One long address can be used many times. None may hold a mark, which becomes HTML."""
        parts = [part for token in tokens for part in token.children or () if part.attrs]
        if sum(len(str(value)) for p in parts for value in p.attrs.values()) > MAX_LINK_CHARACTERS:
            raise ValidationError(
                f"Written out, its links come to over {MAX_LINK_CHARACTERS:,} characters. "
                "Use fewer links, or shorter ones."
            )
        for part in parts:
            part.attrs = {name: self._plain(str(value)) for name, value in part.attrs.items()}

    def _plain(self, masked: str) -> str:
        return self.masked.words.sub(lambda word: self._links[int(word[1])].text, masked)

    def _line_numbers(self) -> list[int]:
        """Where each line of the masked text starts in the real one. A link may span several."""
        starts = [0]
        for line in checkboxes.lines_of(self.masked.text):
            spanned = (self._found[number][0] for number in self.masked.numbers_in(line))
            starts.append(starts[-1] + len(checkboxes.lines_of("-".join(spanned))))
        return starts
