"""The text of a Markdown cell, as a reader of the rendered page sees it."""

import re

from markdown_it import MarkdownIt

from library.reading.text import has_secret_class, raised

# A longer cell is refused later, so it is not worth parsing.
_MAX_LENGTH = 4000
_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_BREAK = re.compile(r"(?i)<(?:br|li|/p)\s*/?>")
_STYLE = re.compile(r"(?i)</?(?:[abipsu]|em|strong|span|su[bp]|small|code|[ou]l|li|img)\b|<!--")


def plain(cell: str) -> str:
    if len(cell) > _MAX_LENGTH or not re.search(r"[*_\[<&`\\~]", cell):
        return cell
    # Two products, as in "2d6*10 or d4*5", would otherwise make an emphasis.
    cell = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", cell)
    cell = re.sub(r"(?i)<sup>([^<]{1,9})</sup>", lambda found: raised(found[1]), cell)
    pieces = []
    for token in _PARSER.parseInline(cell)[0].children or ():
        if token.type.endswith("break") or _BREAK.fullmatch(token.content):
            pieces.append("\n")
        elif token.type != "html_inline" or not _STYLE.match(token.content):
            pieces.append(token.content)
        elif has_secret_class(token.content):
            # Kept, for `web_page.without_secrets` to find.
            pieces.append(token.content)
    return "".join(pieces)
