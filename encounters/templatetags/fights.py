import math
from collections import Counter
from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from encounters.models import Foe
from encounters.plurals import plural
from encounters.tokens import Token
from engine.templatetags.design import avatar
from rules.turns import Phase

register = template.Library()


@register.filter
def as_key(value: object) -> str:
    """For `{% cache %}`, which would otherwise tell values apart by their names alone."""
    return repr(value)


@register.filter
def when(phase: str) -> str:
    return Phase(phase).when


@register.filter
def listed(names: Iterable[object]) -> str:
    """“Ansa, Oru and Ilse”."""
    return str(get_text_list([str(name) for name in names], "and"))


@register.filter
def counted(foes: Iterable[Foe]) -> str:
    """“3 Husks, Afterglow (hidden)”."""
    kinds = Counter((foe.name, foe.hidden) for foe in foes)
    return ", ".join(
        (f"{count} {plural(name)}" if count > 1 else name) + " (hidden)" * hidden
        for (name, hidden), count in kinds.items()
    )


@register.filter
def estimate(chance: float) -> str:
    """A sample never shows that something is certain."""
    return {0: "<1%", 100: ">99%"}.get(round(100 * chance), f"{chance:.0%}")


@register.filter
def points(margin: float) -> int:
    """Rounded up, with room for the rounding of the chance beside it."""
    return math.ceil(100 * margin + 0.5)


@register.filter
def tone_of_winning(chance: float) -> str:
    return "aurora" if chance >= 0.8 else "light" if chance >= 0.6 else "harm"


@register.simple_tag
def face(token: Token) -> SafeString:
    is_foe = not token.with_party
    return avatar(token.name, token.portrait, token.number, token.hue, is_foe, token.emblem)


@register.simple_tag
def spent_marks(token: Token) -> SafeString:
    """A mark each for the move, the action and any reaction. `Token.summary` has the words."""
    states = () if token.is_down else token.spent.values()
    marks = format_html_join(
        "", '<i class="{}"></i>', (("used" if s else "ready",) for s in states)
    )
    return format_html('<span class="spent" aria-hidden="true">{}</span>', marks)
