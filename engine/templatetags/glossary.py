import re

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from engine.templatetags.design import term
from rules.glossary import MEANINGS

register = template.Library()

_WORD = re.compile(rf"\b((?:{'|'.join(MEANINGS)})(?:s|\d+)?)\b")


@register.filter
def explained(text: object) -> SafeString:
    """Plain text, in which the game's odd words explain themselves on a tap."""
    # Splitting on a group puts the words at the odd places.
    pieces = enumerate(_WORD.split(str(text)))
    return format_html_join("", "{}", ((_term(each) if n % 2 else each,) for n, each in pieces))


def _term(word: str) -> SafeString:
    return term(word, MEANINGS.get(word) or MEANINGS[word.rstrip("s0123456789")])
