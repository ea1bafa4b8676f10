"""A community's story: the recaps of its games, and what happened in town between them."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from campaigns.models import TABLE, Campaign, Line, Tag
from campaigns.models.log import sentence
from community.models import Recap

PAGE_SIZE = 30

_TOLD = (Tag.TOWN, Tag.LEVEL, Tag.DEATH, Tag.QUEST, Tag.SHOWN)


class News(NamedTuple):
    at: datetime
    entry: UUID
    tag: str
    text: str


@dataclass(frozen=True)
class Timeline:
    # Each is a game's recap, or the town's news between two of those.
    parts: list[Recap | list[News]]
    # Where the next page begins, if there is one.
    older: datetime | None


def of(home: Campaign, before: datetime | None = None) -> Timeline:
    """Newest first. It holds only what the whole home saw, so it is the same for everyone."""
    recaps = Recap.objects.filter(campaign=home).defer("write_up", "beats", "searched")
    lines = Line.objects.filter(campaign=home, tag__in=_TOLD, audience=TABLE, entry__undone_by=None)
    if before:
        recaps, lines = recaps.filter(at__lt=before), lines.filter(entry__at__lt=before)
    rows = lines.order_by("-entry__at", "pk").values_list(
        "entry__at", "entry__public_id", "subject", "text", "tag"
    )
    news = [
        News(at, entry, said[-1], sentence(*said)) for at, entry, *said in rows[: PAGE_SIZE + 1]
    ]
    found: list[Recap | News] = [*recaps[: PAGE_SIZE + 1], *news]
    found.sort(key=lambda each: each.at, reverse=True)
    shown, rest = found[:PAGE_SIZE], found[PAGE_SIZE:]
    # An entry's lines share one time, and are not split between two pages.
    if rest:
        shown = [each for each in shown if each.at > rest[0].at] or shown
    parts: list[Recap | list[News]] = []
    for _, run in groupby(shown, type):
        alike = list(run)
        told = [each for each in alike if isinstance(each, News)]
        parts += [told] if told else [each for each in alike if isinstance(each, Recap)]
    return Timeline(parts, shown[-1].at if rest else None)
