"""The manual: the Markdown files in `docs/`, as pages of the product."""

import functools
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

FOLDER: Path = settings.BASE_DIR / "docs"

# These come first, in this order. The rest are for whoever hosts or changes the product.
FOR_THE_TABLE = (
    *("first-evening", "playing", "running", "adventures", "world", "journeys", "ruins"),
    *("library", "archive", "by-post", "notices", "remote", "discord", "community", "rules"),
)


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    html: SafeString
    # Each heading under its anchor.
    sections: dict[str, str]

    @property
    def is_for_the_table(self) -> bool:
        return self.name in FOR_THE_TABLE


@functools.cache
def chapters() -> dict[str, Chapter]:
    names = dict.fromkeys([*FOR_THE_TABLE, *sorted(path.stem for path in FOLDER.glob("*.md"))])
    return {name: _read(name) for name in names}


def pictures() -> dict[str, Path]:
    return {path.name: path for path in (FOLDER / "images").iterdir()}


def _read(name: str) -> Chapter:
    """These files are ours, so their HTML is trusted, as no user's Markdown is."""
    parser = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=4)
    tokens = parser.parse((FOLDER / f"{name}.md").read_text("utf-8"))
    for inline in (child for token in tokens for child in token.children or ()):
        # Files beside `docs/`, such as the changelog, are not installed, so their links are words.
        if str(inline.attrGet("href")).startswith("../"):
            del inline.attrs["href"]
    (_, title), *sections = (
        (str(opening.attrGet("id")), "".join(part.content for part in words.children or ()))
        for opening, words in pairwise(tokens)
        if opening.type == "heading_open"
    )
    html = parser.renderer.render(tokens, parser.options, {})
    return Chapter(name, title, SafeString(html), dict(sections))
