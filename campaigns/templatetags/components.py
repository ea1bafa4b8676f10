"""Small things that appear many times on a page, and so are built without a template."""

from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.text.names import by_name
from rules import dice

register = template.Library()
register.filter(by_name)


@register.simple_tag
def die(sides: int, face: object, kept: bool = True, label: str = "") -> SafeString:
    return format_html(
        '<svg class="die{}" viewBox="0 0 40 40" role="img" aria-label="{}">'
        '<use href="#d{}"/><text x="20" y="{}"{}>{}</text></svg>',
        "" if kept else " die--dropped",
        label or f"d{sides}: {face}{'' if kept else ', dropped'}",
        sides if sides in dice.GAME_DICE else "-other",
        29 if sides == 4 else 25,
        SafeString(' class="die__long"') if len(str(face)) > (1 if sides == 4 else 2) else "",
        face,
    )


@register.simple_tag
def die_of(expression: str) -> SafeString:
    """The largest die of an expression, or its number."""
    parsed = dice.parse(expression)
    sides = parsed.largest_die
    return die(sides or 0, f"d{sides}" if sides else parsed.maximum, label=expression)


@register.simple_tag
def avatar(
    name: object,
    portrait: UUID | None = None,
    number: int | None = None,
    hue: int | None = None,
    foe: bool = False,
) -> SafeString:
    """`name` may be anything with a `hue`, such as a character."""
    hue = getattr(name, "hue", hue)
    kind = "avatar avatar--foe" if foe else "avatar" if hue is None else f"avatar hue-{hue}"
    if portrait:
        url = reverse("sheets:portrait", args=[portrait])
        return format_html('<img class="{}" src="{}" alt="">', kind, url)
    text = str(name).removeprefix("The ")
    initial = next((letter for letter in text if letter.isalnum()), text[:1]).upper()
    # A name may be cut short where there is little room, and its number must still show.
    html = '<span class="{}" aria-hidden="true">{}{}</span>'
    return format_html(html, kind, initial, number or "")


@register.simple_tag
def term(name: object, meaning: str, kind: str = "term") -> SafeString:
    """A word that explains itself, by tap as well as hover."""
    html = '<button type="button" class="{}" data-tip aria-description="{}">{}</button>'
    return format_html(html, kind, meaning, name)
