"""An open page as the server knows it, and the regions that would bring it up to date."""

import sys
from collections.abc import Hashable, Iterable
from typing import Any

from django.http import QueryDict
from django.utils.html import format_html, format_html_join

from campaigns.models import Entry, Member
from engine.live import revisions
from engine.live.renderer import Renderer

# A page names no more than this, to keep its URLs short. Those past it are found inside the others.
MAX_REGIONS = 120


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
        # By address, each region's digest and, once it has been checked, those inside it if any.
        # A thousand open pages share most of these strings, and hold nothing else for a region.
        self._held = {address: digest for address, _, digest in pairs if address}
        self._inside: dict[str, tuple[str, ...]] = {}
        self._outermost: list[str] | None = None
        self._checked: revisions.Moment | None = None

    def after(self, entry: Entry, viewer: Member) -> str:
        """The regions that one entry changed, for the reply to its action."""
        renderer = Renderer(viewer, self._choices)
        touched = [a for a in self._held if renderer.knows(a) and renderer.is_touched_by(entry, a)]
        changed = [a for a in touched if renderer.copy(a).digest != self._held[a]]
        return _delivery(renderer, changed) if changed else ""

    def catch_up(self, viewer: Member, loaded: dict[Hashable, Any] | None = None) -> str:
        """Every region that has changed, which the page is then taken to hold. Blank if no news."""
        if not self._held:
            return ""
        renderer, moment = Renderer(viewer, self._choices, loaded), revisions.Moment.now(viewer)
        moved = moment.moved_since(self._checked) if self._checked else None
        held: dict[str, str] = {}
        inside: dict[str, tuple[str, ...]] = {}

        def check(address: str) -> list[str]:
            """This region if it has changed, or else those inside it that have."""
            digest, within = self._held.get(address), self._inside.get(address, ())
            if moved is None or digest is None or renderer.is_fed_by(moved, address):
                html, digest, within = renderer.copy(address)
                if not html and renderer.is_subject(address):
                    raise SubjectGone
            held[sys.intern(address)] = sys.intern(digest)
            if within:
                inside[sys.intern(address)] = tuple(map(sys.intern, within))
            changed = [each for inner in within for each in check(inner)]
            return changed if digest == self._held.get(address) else [address]

        outermost, changed = [], []
        for address in self._outermost or filter(renderer.knows, self._held):
            if address not in held:
                outermost.append(sys.intern(address))
                changed += check(address)
        is_news = changed or not self._checked or moment.entries_seen != self._checked.entries_seen
        self._held, self._inside, self._outermost, self._checked = held, inside, outermost, moment
        return _delivery(renderer, changed) if is_news else ""


def _delivery(renderer: Renderer, addresses: Iterable[str]) -> str:
    regions = format_html_join("", "{}", ((renderer.html(address),) for address in addresses))
    stamp = revisions.entries_seen(renderer.viewer)
    return format_html('<div data-regions data-stamp="{}">{}</div>', stamp, regions)
