"""Finding and sorting things by name. It is done here and not in SQL, because SQLite and
PostgreSQL disagree about case and accents."""

import re
from collections.abc import Iterable
from typing import TypeVar

from accounts.limits import INVISIBLE
from accounts.models import fold
from campaigns.text.searchable import searchable

Named = TypeVar("Named")

_ARTICLE = re.compile(r"^(An?|The|Some) (?=\w)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(typed: str) -> str:
    """One line, with no control character or half of a surrogate pair, which cannot be stored."""
    return " ".join(_UNPRINTABLE.sub(" ", typed).split())


def name_key(name: object) -> str:
    """What a name is found and sorted by: no case, accents, curly apostrophes or unseen spaces.

    To ask whether two stored things have the same name, use `fold`, which keeps the accents.
    """
    return searchable(fold(INVISIBLE.sub("", str(name))))


def by_name(things: Iterable[Named]) -> list[Named]:
    """Sorted by `str()`. Equal names keep the order that they came in."""
    return sorted(things, key=lambda thing: (name_key(thing), str(thing)))


def find_named(things: Iterable[Named], typed: str) -> Named | None:
    """The thing that someone means by `typed`. Accents only decide between two that match."""
    key = name_key(typed)
    matches = by_name(thing for thing in things if name_key(thing) == key)
    return min(matches, key=lambda thing: fold(str(thing)) != fold(typed), default=None)


def mid_sentence(name: object) -> str:
    """“A dark pebble” as it reads after “takes”."""
    return _ARTICLE.sub(lambda found: found[0].lower(), str(name))


def without_article(name: object) -> str:
    """“A dark pebble” as it reads after “Ilse’s” or “2 ×”."""
    return _ARTICLE.sub("", str(name))
