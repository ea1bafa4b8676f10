"""“Find or do anything”, for GMs. Each app says what it can find in its own `finds.py`."""

import heapq
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from django.urls import reverse

from campaigns.models import Member
from campaigns.text.names import name_key

MAX_RESULTS = 10


class Opens(StrEnum):
    PAGE = "page"
    DIALOG = "dialog"
    # A POST, which writes an entry.
    ACTION = "action"


class Rank(IntEnum):
    """How well a result matches. The best comes first."""

    EXACT = 0
    START = 1
    WORDS = 2
    INSIDE = 3
    KEYWORDS = 4
    LAST = 5


@dataclass(frozen=True)
class Result:
    """Something to open or do. Its URL is worked out only if it is listed."""

    title: str
    icon: str
    view: str
    args: Sequence[object]
    opens: Opens = Opens.PAGE
    hint: str = ""
    # More words that find it.
    keywords: str = ""
    # What follows the path: a query, or a fragment.
    suffix: str = ""
    # The fields that an action is sent.
    values: Mapping[str, str] = field(default_factory=dict)
    # What is asked before an action is sent, if anything.
    question: str = ""
    # Set by a source that has itself judged how well it matches.
    rank: Rank | None = None
    # Whether it is offered before anything is typed.
    is_common: bool = False

    @property
    def url(self) -> str:
        return reverse(self.view, args=self.args) + self.suffix

    @property
    def values_as_json(self) -> str:
        return json.dumps(self.values)


Source = Callable[[Member, str], Iterable[Result]]

_SOURCES: list[Source] = []


def finds(source: Source) -> Source:
    """Declare a function of the GM and what they typed. It may yield everything that it has."""
    _SOURCES.append(source)
    return source


def find(gm: Member, typed: str) -> list[Result]:
    offered = (result for source in _SOURCES for result in source(gm, typed))
    if gm.campaign.finished:
        offered = (result for result in offered if result.opens is Opens.PAGE)
    if not (key := name_key(typed)):
        return [result for result in offered if result.is_common][:MAX_RESULTS]
    ranked = [(rank, result) for result in offered if (rank := _rank(result, key)) is not None]
    best = heapq.nsmallest(MAX_RESULTS, ranked, key=lambda each: each[0])
    return [result for _, result in best]


def has_words(text: str, key: str) -> bool:
    """Whether each word of `key` starts some word of `text`."""
    spaced = f" {name_key(text)}".replace("(", " ").replace("“", " ").replace("-", " ")
    return all(f" {word}" in spaced for word in key.replace("-", " ").split())


def _rank(result: Result, key: str) -> Rank | None:
    if result.rank is not None:
        return result.rank
    title = name_key(result.title)
    # Nobody types the article: "lampworks" means The Lampworks before Sounds in the Lampworks.
    titles = (title, title.removeprefix("the "))
    if any(each.startswith(key) for each in titles):
        return Rank.EXACT if key in titles else Rank.START
    if has_words(title, key):
        return Rank.WORDS
    if len(key) > 2 and key in title:
        return Rank.INSIDE
    return Rank.KEYWORDS if has_words(f"{title} {result.keywords}", key) else None
