"""An open page as the server knows it, and the regions that would bring it up to date."""

import sys
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.html import format_html, format_html_join

from campaigns.models import Entry, Member
from engine.live import revisions
from engine.live.renderer import Renderer

# A page names no more than this, to keep its URLs short. Those past it are found inside the others.
MAX_REGIONS = 120


class _Held(NamedTuple):
    digest: str
    # Set once the region has been checked. It is checked again only when this changes.
    version: int | None = None
    inside: tuple[str, ...] = ()


class SubjectGone(Exception):
    """What the page is about has left its campaign, so no update can put the page right."""


class OpenPage:
    """A page describes itself in a query: its choices, and `regions=address.digest-address...`.

    A region is sent only when its HTML differs from the page's. So a change that the viewer cannot
    see sends them nothing.
    """

    def __init__(self, query: QueryDict) -> None:
        self._choices = query.dict()
        named = str(self._choices.pop("regions", "")).split("-", MAX_REGIONS)[:MAX_REGIONS]
        pairs = (each.partition(".") for each in named)
        self._held = {address: _Held(digest) for address, _, digest in pairs if address}
        self._outermost: list[str] | None = None
        self._stamp: int | None = None

    def after(self, entry: Entry, viewer: Member) -> str:
        """The regions that one entry changed, for the reply to its action."""
        renderer = Renderer(viewer, self._choices)
        touched = [a for a in self._held if renderer.knows(a) and renderer.is_touched_by(entry, a)]
        changed = [a for a in touched if renderer.copy(a).digest != self._held[a].digest]
        return _delivery(renderer, changed) if changed else ""

    def catch_up(self, viewer: Member, loaded: dict[Hashable, Any] | None = None) -> str:
        """Every region that has changed, which the page is then taken to hold. Blank if no news."""
        if not self._held:
            return ""
        renderer = Renderer(viewer, self._choices, loaded)
        now: dict[str, _Held] = {}
        outermost, changed = [], []
        for address in self._outermost or filter(renderer.knows, self._held):
            if address not in now:
                outermost.append(sys.intern(address))
                changed += self._check(renderer, address, now)
        stamp = revisions.entries_seen(viewer)
        delivery = _delivery(renderer, changed) if changed or stamp != self._stamp else ""
        self._held, self._outermost, self._stamp = now, outermost, stamp
        return delivery

    def _check(self, renderer: Renderer, address: str, now: dict[str, _Held]) -> list[str]:
        """This region if it has changed, or else those inside it that have."""
        held, version = self._held.get(address, _Held("")), renderer.version(address)
        # A thousand open pages share most of these strings.
        now[sys.intern(address)] = held
        if version != held.version:
            copy = renderer.copy(address)
            if not copy.html and renderer.is_subject(address):
                raise SubjectGone
            inner = tuple(map(sys.intern, copy.inside))
            now[address] = _Held(sys.intern(copy.digest), version, inner)
        inside = [each for a in now[address].inside for each in self._check(renderer, a, now)]
        return inside if now[address].digest == held.digest else [address]


def _delivery(renderer: Renderer, addresses: Iterable[str]) -> str:
    regions = format_html_join("", "{}", ((renderer.html(address),) for address in addresses))
    stamp = revisions.entries_seen(renderer.viewer)
    return format_html('<div data-regions data-stamp="{}">{}</div>', stamp, regions)
