import re

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# This preset escapes HTML. Images are off, as they would load from other hosts.
_parser = MarkdownIt("js-default", {"breaks": True}).disable("image")


def to_html(text: str) -> SafeString:
    tokens = _parser.parse(text)
    for token in tokens:
        # A note sits under the page's own two levels of heading.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    html = _parser.renderer.render(tokens, _parser.options, {})
    return SafeString(nh3.clean(html, url_schemes={"http", "https", "mailto"}))


def escape(text: str) -> str:
    """Users' text as one line of Markdown in which it stays text."""
    marked = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", marked)
