import re

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from engine.templatetags.design import term
from rules.glossary import MEANINGS

register = template.Library()

_WORD = re.compile(rf"\b({'|'.join(MEANINGS)}|Ud\d+)\b")


@register.filter
def explained(text: object) -> SafeString:
    """Plain text, in which the game's odd words explain themselves on a tap."""
    # Splitting on a group puts the words at the odd places.
    pieces = enumerate(_WORD.split(str(text)))
    parts = (term(each, meaning(each)) if n % 2 else each for n, each in pieces)
    return format_html_join("", "{}", ((part,) for part in parts))


@register.filter
def meaning(text: object) -> str:
    """What the first of the game's odd words in a text means, if it has any."""
    found = _WORD.search(str(text))
    return MEANINGS[found[1].rstrip("0123456789")] if found else ""
