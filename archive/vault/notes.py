"""One Markdown file: its front matter, its open text, and what only the GM may read."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError

from archive.vault import plugins
from campaigns.text.names import printable
from engine.markdown import gm_parts, markdown, parser

_MAX_FRONT_MATTER = 20_000
_MAX_VALUES = 500
_FRONT_MATTER = re.compile(
    r"\s*+(?P<fence>---|\+\+\+)[ \t]*+\n(?P<lines>.*?\n)??(?:(?P=fence)|\.\.\.)[ \t]*+(?:\n|$)",
    re.DOTALL,
)
_PROPERTY = re.compile(r"""(?m)^["']?\w[^\n:=]*(?::(?:\s|$)|=)""")
# What `markdown.for_download` wrote, so that other programs would take it for text.
_DISARMED = re.compile(r"(?<=%)\\%|&lt;(?=[A-Za-z/!?%])(?!br|https?:|mailto:)")
_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|#^\x00-\x1f]|^\.|[. ]$')


@dataclass
class Note:
    text: str = ""
    gm_text: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    # The kinds of plugins' code that it had.
    left_out: set[str] = field(default_factory=set)
    # Whether it was past the parser's limits, so that all of it is kept for the GM.
    is_unread: bool = False

    @classmethod
    def read(cls, content: str) -> "Note":
        if front := front_matter(content):
            return cls.of(_properties(front["lines"] or ""), content[front.end() :])
        return cls.of({}, content)

    @classmethod
    def of(cls, properties: dict[str, Any], content: str) -> "Note":
        """`content` is what follows the front matter."""
        note = cls(properties=properties)
        try:
            note._divide(content)
        except ValidationError:
            note.gm_text, note.is_unread = content.strip(), True
        return note

    def _divide(self, content: str) -> None:
        text, comments = gm_parts.take_comments(plugins.without_blocks(content, self.left_out))
        if comments:
            # A stray backtick in one comment can make the next look like code.
            text, more = gm_parts.take_comments(text)
            comments += more
        text = plugins.without_html(text, self.left_out)
        text, blocks = gm_parts.take_blocks(text, left_open=self.values("open"))
        comments = [plugins.without_html(each, self.left_out) for each in comments]
        self.text, self.gm_text = map(_rearmed, gm_parts.join(text, [*blocks, *comments]))

    def values(self, *names: str) -> list[str]:
        """The texts that these properties hold. YAML reads `[[map.png]]` as a list in a list."""
        values: list[Any] = [self.properties.get(name) for name in names]
        for _ in range(3):
            inner = (each for v in values for each in (v if isinstance(v, list) else [v]))
            values = list(islice(inner, _MAX_VALUES))
        return [text for value in values if isinstance(value, str) and (text := _storable(value))]

    def property(self, *names: str) -> str:
        return next(iter(self.values(*names)), "")

    def write(self) -> str:
        text, gm_text = map(markdown.for_download, (self.text, self.gm_text))
        # An import would otherwise take what stands under "Secrets" for the GM's.
        labels = gm_parts.labels_in(text)
        properties = self.properties | ({"open": labels} if labels else {})
        quoted = "".join(f"\n> {line}".rstrip(" ") for line in gm_text.split("\n"))
        parts = [as_front_matter(properties), text, gm_text and gm_parts.GM_CALLOUT + quoted]
        return "\n\n".join(filter(None, parts)) + "\n"


def front_matter(content: str) -> re.Match[str] | None:
    """Two rules with a paragraph between them are no front matter."""
    front = _FRONT_MATTER.match(content)
    return front if front and _PROPERTY.search(front["lines"] or "a:") else None


def as_front_matter(properties: dict[str, Any]) -> str:
    import yaml

    lines = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False, width=1000)
    return f"---\n{lines if properties else ''}---"


def joined_halves(value: str) -> str:
    """YAML leaves the two halves of an escaped emoji, `\\ud83c\\udf89`, apart."""
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def file_name(title: str) -> str:
    """What every system allows, and Obsidian can link to."""
    name = _UNFIT_FOR_A_NAME.sub("_", title.encode()[:200].decode(errors="ignore"))
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)$", r"\1_", name)


def _rearmed(text: str) -> str:
    return parser.replace(_DISARMED, text, lambda found: "<" if found[0] == "&lt;" else "%")


def _storable(value: str) -> str:
    return printable(joined_halves(value))


def _properties(lines: str) -> dict[str, Any]:
    """Templates leave front matter that is not YAML. It is still no part of the text."""
    import yaml

    try:
        # This loader makes nothing but text, lists and mappings.
        found = yaml.load(lines[:_MAX_FRONT_MATTER], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        found = None
    if not isinstance(found, dict):
        return {"all, as they are not YAML": "?"} if lines.strip() else {}
    return {_storable(name).lower(): value for name, value in found.items()}
