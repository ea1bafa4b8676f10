"""Our Markdown parser. Whatever needs to know a text's structure asks it, so all agree.

A short text can take a parser seconds and give megabytes: a table's missing cells are filled in,
and each `[` is followed to its end. The limits count work, not time, so that a text gets the same
answer on every machine. Past them, parsing raises ValidationError.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

MAX_BLOCKS = 4000
MAX_STEPS = 60_000

CALLOUT = re.compile(r"\[!(?P<kind>[^\]\n]{1,80})\][-+]?[ \t]*(?P<title>.*)")
# It names a paragraph, for a link to lead to. "10 ^2" is arithmetic.
BLOCK_ID = re.compile(r"(?<!\S)\^(?=\d{0,5}[A-Za-z]|\d{6})[A-Za-z0-9-]+\Z")

_BETWEEN_BACKTICKS = re.compile(r"`(?:[^\n]|\n(?!\n))*`")
_HIGHLIGHT = re.compile(r"==(?![\s=])(?:[^=]|=(?!=))+(?<!\s)==")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
# A cell or a paragraph is three tokens: its start, its text and its end.
_MAX_TOKENS = 3 * MAX_BLOCKS


class Masked:
    """A text in which each match is replaced by one plain word, which the parser passes through.

    That keeps the bar in a link from ending a table's cell. It also shows which token a match
    falls in, which the parser does not say of anything shorter than a line.
    """

    def __init__(self, text: str, matches: list[re.Match[str]]) -> None:
        # No text can hold its own hash.
        self._prefix = f"m{hashlib.sha256(text.encode()).hexdigest()[:20]}x"
        self.words = re.compile(rf"{self._prefix}(\d+)x")
        numbers = iter(range(len(matches)))
        self.text = substitute(text, matches, lambda _: self.word(next(numbers)))

    def word(self, number: int) -> str:
        return f"{self._prefix}{number}x"

    def numbers_in(self, text: str) -> list[int]:
        return [int(number) for number in self.words.findall(text)]


def parse(text: str) -> list[Token]:
    return _full.parse(text, _limits(1))


def render(tokens: list[Token]) -> str:
    return str(_full.renderer.render(tokens, _full.options, {}))


def blocks(text: str) -> list[Token]:
    """The structure alone, with each block's lines. It takes a text of any length.

    People indent without meaning code, so here only a fence makes a block of code.
    """
    return _structure.parse(text, _limits(1 + len(text) // 20_000))


def outside_code(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that are in no fence or `code span`. In a text past the limits, that is all."""
    matches = list(pattern.finditer(text))
    if not (matches and ("`" in text or "~~~" in text)):
        return matches
    masked = Masked(text, matches)
    # Parsing is slow, and most matches are not even between two backticks.
    has_fence = "```" in masked.text or "~~~" in masked.text
    if not (has_fence or any(map(masked.words.search, _BETWEEN_BACKTICKS.findall(masked.text)))):
        return matches
    try:
        in_code = set(masked.numbers_in(" ".join(_code(masked.text))))
    except ValidationError:
        return matches
    return [match for number, match in enumerate(matches) if number not in in_code]


def replace(pattern: re.Pattern[str], text: str, by: Callable[[re.Match[str]], str]) -> str:
    """As `pattern.sub`, except that code is left alone."""
    return substitute(text, outside_code(pattern, text), by)


def substitute(
    text: str, matches: Iterable[re.Match[str]], by: Callable[[re.Match[str]], str]
) -> str:
    pieces, end = [], 0
    for match in matches:
        pieces += [text[end : match.start()], by(match)]
        end = match.end()
    return "".join(pieces) + text[end:]


def _code(text: str) -> Iterator[str]:
    limits = _limits(1 + len(text) // 20_000)
    for token in blocks(text):
        if token.type == "fence":
            yield token.content
        elif "`" in token.content:
            spans = _structure.inline.parse(token.content, _structure, limits, [])
            yield from (span.content for span in spans if span.type == "code_inline")


def _limits(pages: int) -> dict[str, Any]:
    return {"steps": pages * MAX_STEPS, "tokens": pages * _MAX_TOKENS}


def _take_step(env: Any) -> None:
    env["steps"] -= 1
    if env["steps"] < 0:
        raise ValidationError(
            "This has too many brackets, quotes or lists inside one another to be formatted. "
            "Take some out, or put that part between two lines of ```."
        )


def _check_blocks(state: StateBlock | StateCore) -> None:
    if len(state.tokens) > state.env["tokens"]:
        raise ValidationError(
            f"This has more than about {MAX_BLOCKS:,} table cells, list items and paragraphs. "
            "Make its tables smaller, or split it."
        )


def _count_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule that matches nothing. The parser tries it first, wherever a block may start."""
    _take_step(state.env)
    _check_blocks(state)
    return False


class _CountingInline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """The parser calls this for each step that it looks ahead for the end of a link."""
        _take_step(state.env)
        super().skipToken(state)


def _highlight(state: StateInline, silent: bool) -> bool:
    if not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        outer_end, state.pos, state.posMax = state.posMax, found.start() + 2, found.end() - 2
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = outer_end
    state.pos = found.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    """`<br>` is the one tag that is read, since a table's cell has no other way to break a line."""
    if not (found := _LINE_BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _callouts_and_block_ids(state: StateCore) -> None:
    for place, token in enumerate(state.tokens):
        if token.type != "inline":
            continue
        token.content = BLOCK_ID.sub("", token.content).rstrip()
        quote, found = state.tokens[place - 2], CALLOUT.match(token.content)
        if found and quote.type == "blockquote_open":
            quote.attrSet("class", "callout")
            title = found["title"].strip() or found["kind"].partition("|")[0].capitalize()
            token.content = f"**{title}**{token.content[found.end() :]}"


def _make_parser() -> MarkdownIt:
    # This preset escapes HTML.
    parser = MarkdownIt("js-default", {"breaks": True})
    parser.inline = _CountingInline()
    within = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "count", _count_line, {"alt": within})
    parser.core.ruler.after("block", "count", _check_blocks)
    # Images would load from other hosts.
    return parser.use(footnote_plugin).disable("image")


_structure = _make_parser().disable(["code", "footnote_inline", "footnote_ref", "footnote_tail"])
_structure.disable("inline")

_full = _make_parser()
_full.inline.ruler.before("link", "highlight", _highlight)
_full.inline.ruler.before("autolink", "line_break", _line_break)
_full.core.ruler.before("inline", "callouts", _callouts_and_block_ids)
# The plugin's own marks are links by id, which would clash between the texts on one screen.
_full.add_render_rule(
    "footnote_ref", lambda _, tokens, place, *__: f"<sup>{tokens[place].meta['id'] + 1}</sup>"
)
_full.add_render_rule("footnote_anchor", lambda *_: "")
