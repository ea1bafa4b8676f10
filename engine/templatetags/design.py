"""The design system's shared parts. docs/design.md shows each in use."""

import functools
from uuid import UUID

from django import template
from django.conf import settings
from django.forms.utils import flatatt
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns import emblems
from campaigns.text.names import by_name
from rules import dice
from rules.corruption import Corruption

register = template.Library()

# A sheet has a small sprite of its own icons, so that it need not wait for everyone else's.
SHEET_SPRITE, SPRITE = "vendor/lucide-1.94.0-sheet.svg", "vendor/lucide-1.94.0.svg"
MAX_PIPS = 24


@register.simple_tag(name="icon")
@functools.cache
def render_icon(name: str, tone: str = "") -> SafeString:
    """Screen readers skip it, so whatever it stands for needs words too."""
    html = '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    is_on_sheet = f'id="{name}"' in (settings.BASE_DIR / "static" / SHEET_SPRITE).read_text()
    sprite = static(SHEET_SPRITE if is_on_sheet else SPRITE)
    return format_html(html, f"icon {tone}".strip(), sprite, name)


@register.simple_tag(name="emblem")
def render_emblem(emblem: str) -> SafeString:
    """Each drawing is a file of its own, so a page loads only those that it shows."""
    if not emblem:
        return SafeString("")
    if emblem not in emblems.DRAWINGS:
        return format_html('<img class="emblem" src="{}" alt="">', emblem)
    return format_html(
        '<svg class="emblem" width="1.5em" height="1.5em" aria-hidden="true">'
        '<use href="{}#e"/></svg>',
        static(f"{emblems.FOLDER}/{emblem}.svg"),
    )


@register.simple_tag
def gauge(value: int, most: int, unit: str = "", low: bool = False) -> SafeString:
    return format_html(
        '<span class="gauge"><span class="gauge__figure"><b>{0}</b> / {1} {2}</span>'
        '<progress class="meter{3}" value="{0}" max="{1}" aria-hidden="true"></progress></span>',
        value,
        most,
        unit,
        " meter--low" if low else "",
    )


@register.simple_tag
def corruption_gauge(corruption: Corruption) -> SafeString:
    return format_html(
        '<span class="gauge"><span class="gauge__figure"><b class="shade">{}</b> / {} corruption'
        "</span>{}</span>",
        corruption.total,
        corruption.threshold,
        pips(corruption),
    )


@register.simple_tag
def pips(corruption: Corruption) -> SafeString:
    """The track: solid for permanent, hatched for temporary, and empty up to the threshold."""
    kinds = (
        "permanent" if n < corruption.permanent else "temporary" if n < corruption.total else "free"
        for n in range(min(MAX_PIPS, max(corruption.threshold, corruption.total)))
    )
    marks = format_html_join("", '<i class="pip pip--{}"></i>', ((kind,) for kind in kinds))
    return format_html('<span class="pips" aria-hidden="true">{}</span>', marks)


@register.simple_tag
def tag(text: object, tone: str = "", meaning: str = "") -> SafeString:
    """A state in a word or two. One with a meaning explains itself, by tap as well as hover."""
    kind = f"chip chip--{tone}" if tone else "chip"
    if meaning:
        html = '<button type="button" class="{}" data-tip aria-description="{}">{}</button>'
        return format_html(html, kind, meaning, text)
    return format_html('<span class="{}">{}</span>', kind, text)


@register.simple_block_tag
def menu(
    content: SafeString, id: str, label: str, icon: str = "ellipsis", text: str = ""
) -> SafeString:
    return format_html(
        '<button type="button" class="button button--quiet" id="{0}-button" popovertarget="{0}"'
        ' aria-label="{1}">{2}{3}</button><div class="menu" id="{0}" popover>{4}</div>',
        id,
        label,
        render_icon(icon),
        text,
        content,
    )


@register.simple_block_tag
def card(content: SafeString, title: str, **attributes: str) -> SafeString:
    html = '<section class="panel"{}><h2 class="eyebrow">{}</h2>{}</section>'
    return format_html(html, flatatt(attributes), title, content)


@register.simple_block_tag
def row(
    content: SafeString,
    title: object,
    detail: object = "",
    icon: str = "",
    tone: str = "muted",
    href: str = "",
    **attributes: str,
) -> SafeString:
    """A line of a list. The block holds its buttons."""
    words = format_html("<b>{}</b> <small>{}</small>", title, detail)
    if href:
        main = format_html('<a class="row__main" href="{}">{}</a>', href, words)
    else:
        main = format_html('<span class="row__main">{}</span>', words)
    mark = render_icon(icon, tone) if icon else ""
    return format_html('<div class="row"{}>{}{}{}</div>', flatatt(attributes), mark, main, content)


@register.simple_tag
def link_row(title: object, detail: object, icon: str, href: str) -> SafeString:
    """A line of a list that only leads somewhere."""
    return row(render_icon("chevron-right", "muted"), title, detail, icon, href=href)


# These appear many times on a page, and so are built without a template.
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
    emblem: str = "",
) -> SafeString:
    """`name` may be anything with a `hue` or a `shown_emblem`, such as a character."""
    hue = getattr(name, "hue", hue)
    kind = "avatar avatar--foe" if foe else "avatar" if hue is None else f"avatar hue-{hue}"
    if portrait:
        url = reverse("sheets:portrait", args=[portrait])
        return format_html('<img class="{}" src="{}" alt="">', kind, url)
    if emblem := emblem or getattr(name, "shown_emblem", ""):
        badge = format_html("<b>{}</b>", number) if number else ""
        html = '<span class="{}" aria-hidden="true">{}{}</span>'
        return format_html(html, kind, render_emblem(emblem), badge)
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
