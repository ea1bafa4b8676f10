"""An open page as the server knows it, and the regions that would bring it up to date."""

import pickle
import zlib
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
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


@dataclass
class _Held:
    """A page's regions, by address. How they nest is known once the page has been checked."""

    digests: dict[str, str] = field(default_factory=dict)
    inside: dict[str, tuple[str, ...]] = field(default_factory=dict)
    outermost: list[str] = field(default_factory=list)

    def packed(self) -> bytes:
        """An open page waits nearly all the time, and as bytes this takes far less memory."""
        return zlib.compress(pickle.dumps((self.digests, self.inside, self.outermost)), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "_Held":
        return cls(*pickle.loads(zlib.decompress(packed)))


class OpenPage:
    """A page describes itself in a query: its choices, and `regions=address.digest-address...`.

    A region is sent only when its HTML differs from the page's. So a change that the viewer cannot
    see sends them nothing.
    """

    def __init__(self, query: QueryDict) -> None:
        self._choices = query.dict()
        named = str(self._choices.pop("regions", "")).split("-", MAX_REGIONS)[:MAX_REGIONS]
        pairs = (each.partition(".") for each in named)
        self._held = _Held({address: digest for address, _, digest in pairs if address}).packed()
        self._checked: revisions.Moment | None = None

    def after(self, entry: Entry, viewer: Member) -> str:
        """The regions that one entry changed, for the reply to its action."""
        renderer, held = Renderer(viewer, self._choices), _Held.unpack(self._held).digests
        touched = [a for a in held if renderer.knows(a) and renderer.is_touched_by(entry, a)]
        changed = [a for a in touched if renderer.copy(a).digest != held[a]]
        return _delivery(renderer, changed) if changed else ""

    def catch_up(self, viewer: Member, loaded: dict[Hashable, Any] | None = None) -> str:
        """Every region that has changed, which the page is then taken to hold. Blank if no news."""
        was, now = _Held.unpack(self._held), _Held()
        if not was.digests:
            return ""
        renderer, moment = Renderer(viewer, self._choices, loaded), revisions.Moment.now(viewer)
        moved = moment.moved_since(self._checked) if self._checked else None

        def check(address: str) -> list[str]:
            """This region if it has changed, or else those inside it that have."""
            digest, within = was.digests.get(address), was.inside.get(address, ())
            if moved is None or digest is None or renderer.is_fed_by(moved, address):
                html, digest, within = renderer.copy(address)
                if not html and renderer.is_subject(address):
                    raise SubjectGone
            now.digests[address] = digest
            if within:
                now.inside[address] = within
            changed = [each for inner in within for each in check(inner)]
            return changed if digest == was.digests.get(address) else [address]

        changed = []
        for address in was.outermost or filter(renderer.knows, was.digests):
            if address not in now.digests:
                now.outermost.append(address)
                changed += check(address)
        is_news = changed or not self._checked or moment.entries_seen != self._checked.entries_seen
        self._held, self._checked = now.packed(), moment
        return _delivery(renderer, changed) if is_news else ""


def _delivery(renderer: Renderer, addresses: Iterable[str]) -> str:
    regions = format_html_join("", "{}", ((renderer.html(address),) for address in addresses))
    stamp = revisions.entries_seen(renderer.viewer)
    return format_html('<div data-regions data-stamp="{}">{}</div>', stamp, regions)
