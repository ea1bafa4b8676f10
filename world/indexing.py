"""Keeping `PageIndex` in step with the pages, and asking it."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Member
from campaigns.text.links import Link
from campaigns.text.names import name_key
from campaigns.text.searchable import searchable
from engine.log.open_entry import OpenEntry
from engine.markdown import markdown
from engine.seats import Seats
from sheets.models import Character
from world.live_text.directory import Directory
from world.models import Page, PageIndex, Showing

_INDEXED = {"title", "text", "gm_text", "aliases", "tags"}
_AT_ONCE = 500


def follow_entry(entry: OpenEntry) -> None:
    changes = [change for change in entry.changes if change.altered & _INDEXED]
    keys = {change.row for change in changes if change.model == Page._meta.label_lower}
    # An import brings the index of its pages, since reading them would hold the lock for long.
    created = {change.row for change in changes if change.before is None}
    if len(created) > 1:
        indexed = PageIndex.objects.filter(campaign=entry.campaign).values_list("pk", flat=True)
        keys -= created & set(indexed)
    refresh(list(keys))


def refresh(keys: list[UUID]) -> None:
    for start in range(0, len(keys), _AT_ONCE):
        some = keys[start : start + _AT_ONCE]
        PageIndex.objects.filter(pk__in=some).delete()
        PageIndex.objects.bulk_create(map(index_of, Page.objects.filter(pk__in=some)))


def index_of(page: Page) -> PageIndex:
    tags = " ".join(f"#{tag}" for tag in page.tags.split())
    values = indexed(page.title, page.text, page.gm_text, f"{page.aliases}\n{tags}")
    return PageIndex(id=page.pk, campaign_id=page.campaign_id, **values)


def indexed(title: str, text: str, gm_text: str, other_words: str = "") -> dict[str, str]:
    """A migration calls this too."""
    (names, words), (gm_names, gm_words) = _read(text), _read(gm_text)
    return {
        "links": names,
        "gm_links": gm_names,
        "searched": searchable(f"{title}\n{words}"),
        "gm_searched": searchable(f"{gm_words}\n{other_words}"),
    }


def _read(text: str) -> tuple[str, str]:
    """The keys of the names that it links to, and its words."""
    keys: set[str] = set()

    def noted(link: Link) -> str:
        keys.update(map(name_key, (link.target, link.place[0])))
        return link.text

    words = markdown.relink(text, noted)
    return "".join(f"\n{key}" for key in sorted(keys) if key) + "\n", words


def linking_to(directory: Directory, row: Page | Character) -> set[UUID]:
    """The pages in which the viewer can read a link to the row."""
    viewer = directory.viewer

    def naming(column: str, names: list[str]) -> Q:
        tests = (Q(**{f"{column}__contains": f"\n{name_key(name)}\n"}) for name in names)
        return reduce(or_, tests, Q(pk__in=[]))

    theirs, gms = (directory.names_of(row, by_player=each) for each in (True, False))
    by_player = Q(pk__in=Page.objects.seen_by(viewer).exclude(author_name="").values("pk"))
    test = naming("links", gms)
    if set(theirs) != set(gms):
        test = (by_player & naming("links", theirs)) | (~by_player & test)
    test |= naming("gm_links", gms if viewer.is_gm else [])
    return set(_seen_by(viewer).filter(test).values_list("pk", flat=True))


def holding(viewer: Member, words: Iterable[str], patterns: Iterable[str] = ()) -> set[UUID]:
    """The pages in which the viewer can read all of these, which are `searchable` already."""
    found = _seen_by(viewer).filter(
        *(_holds(viewer, "contains", word) for word in words),
        *(_holds(viewer, "regex", pattern) for pattern in patterns),
    )
    return set(found.values_list("pk", flat=True))


def holding_in(seats: Seats, words: Iterable[str], patterns: Iterable[str]) -> QuerySet[Page]:
    """As `holding`, in several campaigns at once."""
    as_gm, members = Q(campaign__in=seats.run), [seat.pk for seat in seats.all]
    tests = [*(("contains", word) for word in words), *(("regex", each) for each in patterns)]
    found = PageIndex.objects.filter(campaign__in=seats.campaigns).filter(
        *(
            Q(**{f"searched__{lookup}": value}) | (as_gm & Q(**{f"gm_searched__{lookup}": value}))
            for lookup, value in tests
        )
    )
    shown = Showing.objects.filter(member__in=members).values("page")
    is_seen = as_gm | Q(is_open=True) | Q(author__in=members) | Q(pk__in=shown)
    return Page.objects.filter(is_seen, pk__in=found.values("pk"))


def _seen_by(viewer: Member) -> QuerySet[PageIndex]:
    rows = PageIndex.objects.filter(campaign_id=viewer.campaign_id)
    return rows if viewer.is_gm else rows.filter(pk__in=Page.objects.seen_by(viewer).values("pk"))


def _holds(viewer: Member, lookup: str, value: str) -> Q:
    test = Q(**{f"searched__{lookup}": value})
    return test | Q(**{f"gm_searched__{lookup}": value}) if viewer.is_gm else test
