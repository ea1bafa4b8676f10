"""One Markdown file: its front matter, its open text, and what only the GM may read."""

import re
from dataclasses import dataclass, field
from typing import Any

GM_CALLOUT = "> [!gm] GM only"

_MAX_FRONT_MATTER = 20_000
_FRONT_MATTER = re.compile(
    r"\s*(?P<fence>---|\+\+\+)[ \t]*\n(?P<lines>.*?\n)??(?:(?P=fence)|\.\.\.)[ \t]*(?:\n|$)",
    re.DOTALL,
)
_PROPERTY = re.compile(r"""(?m)^["']?\w[^\n:=]*(?::(?:\s|$)|=)""")
_SECRETS = re.compile(
    r"""(?P<code>^```.*?^```|`[^`\n]+`)
      | ^>[ ]?\[!(?:gm|dm|secret)[^\]\n]*\][-+]?(?P<title>[^\n]*)(?P<quoted>(?:\n>[^\n]*)*)
      | %%(?P<comment>.*?)(?:%%|\Z)
      | <!--(?P<html>.*?)(?:-->|\Z)""",
    re.DOTALL | re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_CALLOUT = re.compile(r"(?m)^(>[ ]?)\[!(\w+)\][-+]?[ \t]*(.*)")
_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|#^\x00-\x1f]|^\.|[. ]$')


@dataclass
class Note:
    text: str = ""
    gm_text: str = ""
    properties: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, content: str) -> "Note":
        note, secrets = cls(), []
        # Two rules with a paragraph between them are no front matter.
        if (front := _FRONT_MATTER.match(content)) and _PROPERTY.search(front["lines"] or "a:"):
            note.properties, content = _properties(front["lines"] or ""), content[front.end() :]

        def take_out(found: re.Match[str]) -> str:
            if found["code"]:
                return found[0]
            if found["quoted"] is None:
                secrets.append(found["comment"] or found["html"] or "")
            else:
                title = "" if found[0].startswith(GM_CALLOUT) else found["title"]
                secrets.append(title + re.sub(r"(?m)^> ?", "", found["quoted"]))
            return ""

        text = _SECRETS.sub(take_out, content)
        note.text = _CALLOUT.sub(lambda m: f"{m[1]}**{m[3] or m[2].capitalize()}**", text).strip()
        note.gm_text = "\n\n".join(filter(None, map(str.strip, secrets)))
        return note

    def property(self, *names: str) -> str:
        values = (self.properties.get(name) for name in names)
        return next((value.strip() for value in values if isinstance(value, str)), "")

    def write(self) -> str:
        import yaml

        front = yaml.safe_dump(self.properties, allow_unicode=True, sort_keys=False, width=1000)
        quoted = "".join(f"\n> {line}".rstrip(" ") for line in self.gm_text.split("\n"))
        parts = [f"---\n{front}---", self.text, self.gm_text and GM_CALLOUT + quoted]
        return "\n\n".join(filter(None, parts)) + "\n"


def file_name(title: str) -> str:
    """What every system allows, and Obsidian can link to."""
    name = _UNFIT_FOR_A_NAME.sub("_", title.encode()[:200].decode(errors="ignore"))
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)$", r"\1_", name)


def _properties(front_matter: str) -> dict[str, Any]:
    """Templates leave front matter that is not YAML. It is still no part of the text."""
    import yaml

    try:
        # This loader makes nothing but text, lists and mappings.
        found = yaml.load(front_matter[:_MAX_FRONT_MATTER], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    return {name.lower(): value for name, value in found.items()} if isinstance(found, dict) else {}
