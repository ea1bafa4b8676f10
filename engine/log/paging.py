"""The log as a page shows it: newest first, and more as the reader scrolls."""

from typing import NamedTuple

from django.core.cache import cache
from django.utils.safestring import SafeString

from accounts.queries import select
from campaigns.models import Entry, Member
from engine.live import revisions
from engine.log import rendering

# A page starts with about a screenful.
FIRST_PAGE, PAGE_SIZE = 12, 30


class LogPage(NamedTuple):
    html: SafeString
    # The oldest entry's id, when there are more before it.
    oldest: str | None


class _Listed(NamedTuple):
    pk: int
    public_id: str
    cache_key: str


_Listing = dict[_Listed, SafeString]


def page(viewer: Member, before: Entry | None = None) -> LogPage:
    listing = _read(viewer, before) if before else _latest(viewer)
    shown = list(listing)[: PAGE_SIZE if before else FIRST_PAGE]
    html = SafeString("".join(listing[each] for each in shown))
    return LogPage(html, shown[-1].public_id if len(listing) > len(shown) else None)


def _latest(viewer: Member) -> _Listing:
    """The newest page of the log. It is cached, so a reload reads only the newer entries."""
    key = f"log:{viewer.pk}:{viewer.is_gm}:{revisions.of(viewer)[0]}"
    listing = _continued(viewer, cache.get(key, [])) or _read(viewer, None)
    cache.set(key, list(listing)[: FIRST_PAGE + 1])
    return listing


def _continued(viewer: Member, earlier: list[_Listed]) -> _Listing:
    """Empty if the earlier entries may have changed, or are no longer cached."""
    cached = cache.get_many([each.cache_key for each in earlier])
    if not earlier or len(cached) < len(earlier):
        return {}
    newest = f"ORDER BY id DESC LIMIT {PAGE_SIZE}"
    since = select(Entry, newest, campaign=viewer.campaign_id, id__gte=earlier[0].pk)
    joins_on = since and str(since.pop().public_id) == earlier[0].public_id
    if not joins_on or any(entry.names_earlier for entry in since):
        return {}
    new = _rendered([entry for entry in since if entry.is_seen_by(viewer)], viewer)
    return new | {each: cached[each.cache_key] for each in earlier}


def _read(viewer: Member, before: Entry | None) -> _Listing:
    seen = Entry.objects.seen_by(viewer).defer("key")
    # It is most of an entry's size, and a player needs it only to switch a table's row.
    seen = seen if viewer.is_gm else seen.defer("replay")
    seen = seen.filter(pk__lt=before.pk) if before else seen
    size = PAGE_SIZE if before else FIRST_PAGE
    return _rendered(list(seen.order_by("-pk")[: size + 1]), viewer)


def _rendered(entries: list[Entry], viewer: Member) -> _Listing:
    pairs = zip(entries, rendering.by_cache_key(entries, viewer).items(), strict=True)
    return {_Listed(entry.pk, str(entry.public_id), key): html for entry, (key, html) in pairs}
