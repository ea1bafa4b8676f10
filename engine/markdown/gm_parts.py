"""Finding the parts of a Markdown text that their writer kept for the GM. In doubt, a part is one.

Each function gives the open text, and the parts that it took out.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from markdown_it.token import Token

from engine.markdown import parser
from engine.markdown.secrecy import is_for_gms
from engine.markdown.sections import FOOTNOTE_MARK, Outline, span

GM_CALLOUT = "> [!gm] GM only"

_OPENER = re.compile(
    r"""(?<!\\)(?: %% | <!-- | ^\[[^\[\]\n]*+\]:\ (?:\#|<>)\s
    | <(?P<tag>[A-Za-z][\w-]*+)(?=(?P<attributes>[^<>]*+)>) )""",
    re.MULTILINE | re.VERBOSE,
)
_CLOSERS = {"%%": "%%", "<!--": "-->"}
_CLASSES = re.compile(r"""(?i)\b(?:class|id)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_UNSEEN = re.compile(r"(?i)\shidden(?![\w-])|display\s*:\s*none")
_SUMMARY = re.compile(r"(?is)\s*<summary[^<>]*>(.{0,200}?)</summary>")
# "**GM note:** He lies", "Secret: he lies", or a few bold words on a line of their own.
_LEAD_IN = re.compile(r"[*_]*+(?:([^:*\[]{1,30}+)[*_]*+:|(?<=[*_]{2})([^:*\[]{1,30})[*_]{2}$)")


class _Part(NamedTuple):
    start: int
    end: int
    # How many quotes it is in. Their marks are taken off.
    depth: int = 0
    # The heading or the like that made it a secret. A callout has none.
    label: str = ""


def take_comments(text: str) -> tuple[str, list[str]]:
    """`%% comments %%`, `<!-- comments -->`, `[//]: # (comments)`, and `<p class="secret">`."""
    kept, taken, end = [], [], 0
    for opener in parser.outside_code(_OPENER, text):
        if opener.start() < end or not (closer := _closer(opener)):
            continue
        start, (inner_end, after) = opener.start(), closer
        kept.append(text[end:start])
        taken.append(text[_inside(opener) : inner_end])
        # A blank line in its place could end the callout that it is in.
        fills_lines = text[start - 1 : start] == text[after : after + 1] == "\n"
        end = after + fills_lines
    return "".join(kept) + text[end:], taken


def take_blocks(text: str, left_open: Collection[str] = ()) -> tuple[str, list[str]]:
    """Secret callouts, and what is under a label such as "GM Notes" that is not `left_open`."""
    outline = Outline(text)
    labelled = (part for part in _labelled(outline) if part.label not in left_open)
    return _cut(outline, [*_callouts(outline), *labelled])


def labels_in(text: str) -> list[str]:
    """The labels that `take_blocks` would take for secrets."""
    try:
        return sorted({part.label for part in _labelled(Outline(text))})
    except ValidationError:
        return []


def move_callouts(text: str, gm_text: str) -> tuple[str, str]:
    """For a page's editor, where a secret callout in the open text goes to the GM-only text."""
    try:
        outline = Outline(text if "[!" in text else "")
    except ValidationError:
        return text, gm_text
    kept, taken = _cut(outline, _callouts(outline))
    return join(kept, [gm_text, *taken]) if taken else (text, gm_text)


def join(text: str, taken: Iterable[str]) -> tuple[str, str]:
    """The open text and the GM's. A footnote goes with its mark, unless it was a secret itself."""
    text, gm_text = text.strip(), "\n\n".join(filter(None, map(str.strip, taken)))
    if "[^" not in gm_text:
        return text, gm_text
    outline, secret_notes = Outline(text), Outline(gm_text).footnotes
    marks, gm_marks = Counter(FOOTNOTE_MARK.findall(text)), set(FOOTNOTE_MARK.findall(gm_text))
    notes = outline.footnotes
    only_gms = (_Part(*notes[mark]) for mark in gm_marks & notes.keys() if marks[mark] == 1)
    kept = _cut(outline, only_gms)[0]
    dangling = secret_notes.keys() - notes.keys()
    kept = FOOTNOTE_MARK.sub(lambda mark: "" if mark[0] in dangling else mark[0], kept)
    # A footnote shows only if its text has a mark for it.
    gm_counts = Counter(FOOTNOTE_MARK.findall(gm_text))
    unmarked = "".join(mark for mark in secret_notes if gm_counts[mark] == 1)
    return kept.strip(), outline.with_footnotes(f"{gm_text}\n\n{unmarked}".strip())


def _inside(opener: re.Match[str]) -> int:
    return opener.end("attributes") + 1 if opener["tag"] else opener.end()


def _closer(opener: re.Match[str]) -> tuple[int, int] | None:
    """Where the secret that starts here ends, without and with its closing mark. None if it is
    no secret. One that is never closed runs to the end."""
    text, tag = opener.string, opener["tag"]
    if not tag:
        mark = _CLOSERS.get(opener[0], "\n")
        if (end := text.find(mark, opener.end())) >= 0:
            return end, end + len(mark)
        is_percentage = mark == "%%" and text[opener.start() - 1 : opener.start()].isdigit()
        return None if is_percentage else (len(text), len(text))
    if not _is_secret_element(opener):
        return None
    depth = 1
    for each in re.compile(rf"(?i)<(/?){tag}(?![\w-])[^<>]*+>").finditer(text, _inside(opener)):
        depth += -1 if each[1] else 1
        if not depth:
            return each.span()
    return len(text), len(text)


def _is_secret_element(opener: re.Match[str]) -> bool:
    tag, attributes = opener["tag"].lower(), opener["attributes"]
    if tag in ("img", "br", "hr", "input"):
        return False
    names = " ".join("".join(value) for value in _CLASSES.findall(attributes)).split()
    summary = _SUMMARY.match(opener.string, _inside(opener)) if tag == "details" else None
    labels = [tag, *names, re.sub(r"<[^<>]*>", "", summary[1]) if summary else ""]
    is_unseen = "=" in attributes or attributes.strip() == "hidden"
    return any(map(_names_a_secret, labels)) or bool(is_unseen and _UNSEEN.search(attributes))


def _names_a_secret(kind: str) -> bool:
    """Unlike a heading, a kind or class that only starts so is one too: `secret-door`."""
    return is_for_gms(kind) or bool(re.match(r"(?i)secret\b", kind))


def _lines_of_text(outline: Outline) -> Iterator[tuple[int, str, list[Token]]]:
    for token, around in outline.walk():
        if token.type == "inline":
            for number, line in enumerate(token.content.split("\n"), span(token)[0]):
                yield number, line.strip(), around


def _callouts(outline: Outline) -> Iterator[_Part]:
    reached = 0
    for number, line, around in _lines_of_text(outline):
        found = parser.CALLOUT.match(line.lstrip("> \t")) if number >= reached else None
        if not (found and (_names_a_secret(found["kind"]) or is_for_gms(found["title"]))):
            continue
        quotes = [token for token in around if token.type == "blockquote_open"]
        reached = span(quotes[-1] if quotes else around[-1])[1]
        if len(quotes) <= 1:
            reached = _run_on(outline, reached, around)
        yield _Part(number, reached, max(1, len(quotes)))


def _run_on(outline: Outline, end: int, around: list[Token]) -> int:
    """A list or table that follows a callout with no blank line was meant as a part of it."""
    items = [token for token in around if token.type == "list_item_open"]
    is_in_item = items and around[-1].level > items[0].level and "quote" not in around[0].type
    last = span(items[-1])[1] if is_in_item else len(outline.lines)
    while end < last and (line := outline.lines[end].strip()) and not line.startswith(("#", "---")):
        end += 1
    return end


def _labelled(outline: Outline) -> Iterator[_Part]:
    sections = outline.sections()
    yield from (_Part(s.start, s.end, label=s.heading) for s in sections if is_for_gms(s.heading))
    starts = [*(section.start for section in sections), len(outline.lines)]
    run_on = 0
    for number, line, around in _lines_of_text(outline):
        block = around[-1].type
        if block == "th_open" and is_for_gms(line):
            yield _Part(*span(around[-4]), label=line)
        found = _LEAD_IN.match(line) if block == "paragraph_open" else None
        label = (found[1] or found[2]) if found else ""
        if not (found and len(label.split()) <= 3 and is_for_gms(label)):
            continue
        if around[1:]:
            end = span(around[-2])[1]
        elif line[found.end() :].strip("*_ "):
            end = run_on = _run_on(outline, max(run_on, span(around[0])[1]), [])
        else:
            end = starts[bisect_right(starts, number)]
        yield _Part(number, end, label=label)


def _cut(outline: Outline, parts: Iterable[_Part]) -> tuple[str, list[str]]:
    kept: list[str] = []
    taken, end = [], 0
    for part in sorted(parts, key=lambda part: (part.start, -part.end)):
        if part.end <= end:
            continue
        kept += outline.lines[end : part.start]
        lines = outline.lines[max(part.start, end) : part.end]
        is_callout = part.depth and part.start >= end
        taken.append(_unquoted(lines, part.depth) if is_callout else "\n".join(lines))
        end = part.end
        if kept and not kept[-1].strip() and not "".join(outline.lines[end : end + 1]).strip():
            kept.pop()
    return "\n".join(kept + outline.lines[end:]), taken


def _unquoted(lines: list[str], depth: int) -> str:
    found = parser.CALLOUT.search(lines[0])
    title = found["title"] if found and lines[0] != GM_CALLOUT else ""
    marks = re.compile(rf"(?:[ \t]*> ?){{0,{depth}}}")
    return "\n".join([title, *(marks.sub("", line, count=1) for line in lines[1:])])
