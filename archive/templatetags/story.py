from django import template
from django.utils.safestring import SafeString

from archive import excerpts
from campaigns.models import Tag

register = template.Library()

_ICONS: dict[str, str] = {
    Tag.DAY: "footprints",
    Tag.EVENT: "eye",
    Tag.SHOWN: "eye",
    Tag.QUEST: "scroll-text",
    Tag.LOOT: "gem",
    Tag.TOWN: "castle",
    Tag.FIGHT_START: "swords",
    Tag.FIGHT_END: "swords",
    Tag.CRITICAL: "sword",
    Tag.CRITICAL_FAILURE: "heart-crack",
    Tag.OUT_OF_ACTION: "heart-crack",
    Tag.DEATH: "skull",
    Tag.CORRUPTION: "moon",
    Tag.STIGMA: "moon",
    Tag.TARRING: "moon",
    Tag.SCAR: "heart-crack",
    Tag.HARM: "heart-crack",
    Tag.PLAIN: "footprints",
    Tag.USED_UP: "flame",
    Tag.LEVEL: "sparkles",
}


@register.filter
def story_icon(tag: str) -> str:
    """A line with any other tag is in the story only because it was starred."""
    return _ICONS.get(tag, "star")


@register.filter
def plain_start(markdown: str) -> SafeString:
    return excerpts.of_markdown(markdown, ())
