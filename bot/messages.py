"""Text and buttons, as Discord takes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from bot.protocol import NO_LINK_PREVIEWS, PRIVATE, Json
from herald import wording

MAX_BUTTONS, BUTTONS_IN_A_ROW, MAX_LABEL = 25, 5, 80
# Escaping can double a character, and a row must still fit in a message beside its heading.
_MAX_ROW = 800
_CUT_SHORT = "\n… and more than fits here."


class Button:
    """Pressing it is like giving the command, or the handler, called `does` with these options."""

    def __init__(self, label: str, does: str, /, *, main: bool = False, **options: object) -> None:
        self.label, self.main = label, main
        self.address = f"{does}?{urlencode(options)}"


@dataclass
class Reply:
    """Its rows are Markdown, so users' text must have been through `plain` or `bold`."""

    rows: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)

    @property
    def content(self) -> str:
        content, *rest = list(wording.packed(filter(None, self.rows))) or [""]
        while rest and wording.length(content + _CUT_SHORT) > wording.MAX_CONTENT:
            content = content.rpartition("\n")[0]
        return content + _CUT_SHORT * bool(rest)

    def components(self, ids: Sequence[str]) -> list[Json]:
        """Rows (type 1) of buttons (type 2), which are blue (style 1) or grey (style 2)."""
        buttons = [
            {"type": 2, "style": 2 - b.main, "label": cut(b.label, MAX_LABEL), "custom_id": id_}
            for b, id_ in zip(self.buttons, ids, strict=True)
        ][:MAX_BUTTONS]
        starts = range(0, len(buttons), BUTTONS_IN_A_ROW)
        return [{"type": 1, "components": buttons[at : at + BUTTONS_IN_A_ROW]} for at in starts]

    def as_private(self, ids: Sequence[str]) -> Json:
        return {
            "content": self.content or "Done.",
            "components": self.components(ids),
            "allowed_mentions": {"parse": []},
            "flags": PRIVATE | NO_LINK_PREVIEWS,
        }


def joined(*parts: object) -> str:
    return " · ".join(" ".join(str(part).split()) for part in parts if part)


def plain(*parts: object) -> str:
    """One line that shows as it was typed."""
    return wording.escape(cut(joined(*parts), _MAX_ROW))


def bold(heading: object, *parts: object) -> str:
    return joined(f"**{wording.escape(cut(joined(heading), MAX_LABEL))}**", plain(*parts))


def cut(text: str, limit: int) -> str:
    """Discord may count an emoji as two characters."""
    if wording.length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
