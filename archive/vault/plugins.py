"""What Obsidian draws from HTML and with plugins, as plain Markdown. The rest is left out."""

import re
from urllib.parse import quote

import nh3

from engine.markdown import parser
from engine.markdown.sections import Outline, span

_PROGRAM = re.compile(
    r"(?i)dataview|datacore|meta-bind|js-engine|excalidraw|templater|(?:query|tasks|base|button"
    r"|leaflet|mapview|zoommap|mermaid|chart|timeline|tracker|calendarium|statblock|encounter"
    r"|compressed-json|folder-overview|table-of-contents|toc|todoist|custom-frames)(?!\w)"
)
_BLOCK_TAGS = (
    "div|p|center|section|article|aside|header|footer|figure|figcaption|blockquote|details|summary"
    "|ul|ol|li|dl|dt|dd|table|caption|thead|tbody|tfoot|tr|hr"
)
_TAGS = "|".join(sorted({*nh3.ALLOWED_TAGS, "font", "big", "input", "label", "source"} - {"br"}))
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "mark": "==", "s": "~~", "del": "~~"}
_EXTRA = re.compile(
    rf"""(?<![^\s(|*])`(?:dice:\ *(?P<dice>[^`\n|]{{1,40}})`
      | (?P<query>\$?=\ ?[\w\[]|(?:INPUT|VIEW|BUTTON)\[|dice[-+\w]*:|button-)[^`\n]*+`)
    | (?P<template><%(?:(?!<%|%>).)*%>)
    | (?<!\\)(?:
        <(?P<program>script|style|iframe|svg|video|audio|object)\b
          (?:(?:(?!</?(?P=program)\b).)*</(?P=program)>|[^<>]*+>)
      | <img\s(?:(?!src=)[^<>])*src=["'](?P<source>[^"'<>]++)[^<>]*+>
      | <a\s(?:(?!href=)[^<>])*href=["'](?P<address>[^"'<>]++)[^<>]*+>(?P<words>[^<>\[\]]*+)</a>
      | <h(?P<rank>[1-6])(?:\s[^<>]*+)?>
      | (?P<breaks>(?:^[ \t]*+)?(?:</?(?:{_BLOCK_TAGS}|h[1-6](?<=/h\d))(?:[\s/][^<>]*+)?>[ \t]*+)+)
      | (?:^[ \t]*+)?</?(?P<tag>{_TAGS})(?:[\s/][^<>]*+)?>
    )""",
    re.DOTALL | re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MAX_NESTING = 4


def without_blocks(text: str, left_out: set[str], nesting: int = 0) -> str:
    """A fence that a plugin would run is named in `left_out`. An admonition becomes a callout."""
    if "```" not in text and "~~~" not in text:
        return text
    outline = Outline(text)
    lines = outline.lines
    for fence in (token for token in reversed(outline.tokens) if token.type == "fence"):
        (start, end), kind = span(fence), fence.info.strip().partition(" ")[0]
        margin = re.sub(r"[^>\s]", " ", lines[start].partition(fence.markup)[0])
        if kind.startswith("ad-"):
            titled = re.match(r"(?:(?:title: *(.*)|(?:collapse|icon|color):.*)\n)*", fence.content)
            title, body = (titled[1] or "", fence.content[titled.end() :]) if titled else ("", "")
            is_too_deep = nesting >= _MAX_NESTING
            body = body if is_too_deep else without_blocks(body, left_out, nesting + 1)
            callout = f"[!{'gm' if is_too_deep else kind[3:]}] {title}\n{body}".splitlines()
            lines[start:end] = [*(f"{margin}> {line}".rstrip() for line in callout), margin]
        elif _PROGRAM.match(kind):
            left_out.add(kind[:30])
            lines[start:end] = [margin] if margin.strip() else []
    return "\n".join(lines)


def without_html(text: str, left_out: set[str]) -> str:
    """Also without the short code that plugins run within a line."""

    def replaced(found: re.Match[str]) -> str:
        if found["dice"]:
            return f"[[{found['dice'].strip('[] ')}]]"
        if found["source"]:
            return f"![]({quote(found['source'], '%/:?=&')})"
        if found["address"]:
            return f"[{found['words']}]({quote(found['address'], '%/:?=&#')})"
        if found["rank"]:
            return f"{'#' * int(found['rank'])} " if _starts_line(found) else "<br>"
        if found["breaks"]:
            ends_line = text[found.end() : found.end() + 1] in ("", "\n")
            return "" if _starts_line(found) or ends_line else "<br>"
        if tag := (found["tag"] or "").lower():
            return " " if tag in ("td", "th") and "/" in found[0] else _MARKS.get(tag, "")
        left_out.add(found["program"] or ("template" if found["template"] else "inline query"))
        return ""

    return parser.replace(_EXTRA, text, replaced)


def _starts_line(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 40) : found.start()].rpartition("\n")[2]
    return not re.sub(r"<[^<>]*>|[\s>]", "", before)
