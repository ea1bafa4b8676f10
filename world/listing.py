"""The World's list of pages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from world import indexing
from world.live_text.directory import Directory, Title
from world.models import Page

MAX_ON_A_SHELF = 30
MAX_FOUND = 100

HEADINGS: dict[str, str] = {
    Page.Kind.QUEST: "Quests",
    Page.Kind.PLACE: "Places",
    Page.Kind.PERSON: "People",
    Page.Kind.HANDOUT: "Handouts",
    Page.Kind.NOTE: "Notes",
}


class Shelf(NamedTuple):
    kind: str
    heading: str
    titles: list[Title]
    total: int


def shelves(titles: Iterable[Title], most: int = MAX_ON_A_SHELF) -> list[Shelf]:
    """Open quests come before those that are over."""
    by_kind: dict[str, list[Title]] = {kind: [] for kind in HEADINGS}
    for title in titles:
        by_kind[title.kind].append(title)
    by_kind[Page.Kind.QUEST].sort(key=lambda quest: quest.status != Page.Status.OPEN)
    return [Shelf(k, HEADINGS[k], some[:most], len(some)) for k, some in by_kind.items() if some]


def matching(words: list[str], directory: Directory, patterns: Sequence[str] = ()) -> list[Title]:
    """Pages that hold all the words. Those with them in the title come first."""
    keys = indexing.holding(directory.viewer, words, patterns)
    if directory.home:
        keys |= indexing.holding(directory.home.viewer, words, patterns)
    if not keys:
        return []
    found = (title for title in directory.readable if title.pk in keys)
    return sorted(found, key=lambda title: not all(word in title.key for word in words))
