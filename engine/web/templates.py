import re

from django.template import Origin
from django.template.loaders import filesystem

_BREAK = re.compile(r"(?<=>)\n\s*(?=<|\{%)|(?<=%\})\n\s*(?=<)|(\n\s*)")


class Loader(filesystem.Loader):
    """Drops a template's indentation, which is much of a page's size, and joins wrapped lines."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return _BREAK.sub(lambda found: " " if found[1] else "\n", source)
