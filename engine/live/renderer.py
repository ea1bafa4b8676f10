"""Regions as HTML: from the cache, or rendered and then cached under their revisions.

A region's address is its name, and the id of its row if it has one: `vitals_<id in hex>`.
"""

import functools
import hashlib
import re
import threading
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Entry, Member
from engine.live import revisions
from engine.live.regions import REGIONS, Region, RegionRequest

_ADDRESS = re.compile(r"(?P<name>\w+?)(?:_(?P<id>[0-9a-f]{32}))?")
# Templates escape users' text, and Markdown loses its comments, so only we can write one.
_PLACEHOLDER = re.compile(r"<!--region (\w+)-->")
# A reply and the stream often want the same copy at once. One renders it, and the other waits.
_RENDERING = [threading.Lock() for _ in range(64)]


class Copy(NamedTuple):
    """A region as it was rendered. One that is inside it is a placeholder, with its own copy."""

    html: str
    digest: str
    inside: tuple[str, ...]


def address_of(name: str, pk: UUID | None = None) -> str:
    return f"{name}_{pk.hex}" if REGIONS[name].of and pk else name


def placeholder(address: str) -> SafeString:
    return format_html("<!--region {}-->", address)


def element(address: str, digest: str = "", html: str = "") -> SafeString:
    attributes = f'id="region-{address}" data-region="{address}" data-digest="{digest}"'
    return SafeString(f"<div {attributes}>{html}</div>")


class Renderer:
    """Renders for one viewer, as of the revisions that were read with their campaign.

    It reads rows only after that, so a copy is never older than its key. Renderers whose viewers
    share one campaign object may share `loaded`.
    """

    def __init__(
        self, viewer: Member, choices: Mapping[str, Any], loaded: dict[Hashable, Any] | None = None
    ) -> None:
        self.viewer, self._choices = viewer, choices
        self._loaded = {} if loaded is None else loaded
        self._cache = caches["regions"]

    def html(self, address: str) -> SafeString:
        """The region in its element, with those inside it."""
        copy = self.copy(address)
        return element(address, copy.digest, self.fill(copy.html) if copy.inside else copy.html)

    def fill(self, html: str) -> str:
        """Put regions in the place of their placeholders."""
        return _PLACEHOLDER.sub(lambda found: self.html(found[1]), html)

    def knows(self, address: str) -> bool:
        """Whether a page may ask for this address."""
        found = _ADDRESS.fullmatch(address)
        if not (found and (region := REGIONS.get(found["name"]))):
            return False
        return bool(region.of) == bool(found["id"]) and region.can_see(self.viewer)

    def is_subject(self, address: str) -> bool:
        return _parse(address).region.is_subject

    def is_touched_by(self, entry: Entry, address: str) -> bool:
        return revisions.token(entry) in revisions.of(self.viewer, _parse(address).topics)

    def is_fed_by(self, topics: set[str], address: str) -> bool:
        return not topics.isdisjoint(_parse(address).topics)

    def copy(self, address: str) -> Copy:
        region, pk, topics = _parse(address)
        parts = (
            self.viewer.campaign_id.int,
            address,
            region.audience(self.viewer),
            self._choices_of(region),
            revisions.of(self.viewer, topics),
        )
        key = hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
        return Copy(*(self._cache.get(key) or self._make(key, region, pk)))

    def _make(self, key: str, region: Region, pk: UUID | None) -> Any:
        with _RENDERING[hash(key) % len(_RENDERING)]:
            if not (made := self._cache.get(key)):
                request = RegionRequest(self.viewer, self._choices_of(region), self._loaded)
                html = _render(region, request, pk) if region.can_see(self.viewer) else ""
                digest = hashlib.sha256(html.encode()).hexdigest()[:10]
                # A plain tuple comes out of the cache quicker than a `Copy` would.
                self._cache.set(key, made := (html, digest, tuple(_PLACEHOLDER.findall(html))))
        return made

    def _choices_of(self, region: Region) -> dict[str, str]:
        return {name: self._choices[name] for name in region.choices if self._choices.get(name)}


class _Parsed(NamedTuple):
    region: Region
    pk: UUID | None
    topics: tuple[str, ...]


@functools.lru_cache(2048)
def _parse(address: str) -> _Parsed:
    name, _, row = (address, "", "") if address in REGIONS else address.rpartition("_")
    region, pk = REGIONS[name], UUID(row) if row else None
    return _Parsed(region, pk, revisions.topics(region.fed_by, pk))


def _render(region: Region, request: RegionRequest, pk: UUID | None) -> str:
    if region.needs and not request.has_any(region.needs):
        return ""
    if region.of and pk:
        row = request.row(region.of, pk)
        context = region.context(request, row) if row else None
    else:
        context = region.context(request)
    if context is None:
        return ""
    html = render_to_string(region.template, {"member": request.member, **context})
    # Streams are not compressed, and template tags leave much white space behind.
    return re.sub(r">\s\s+<", ">\n<", html).strip()
