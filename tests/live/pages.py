"""An open page, kept current as its scripts keep it, from what the server really sends."""

import difflib
import re

from django.test import override_settings
from django.utils.http import urlencode

from engine.live import reader
from engine.log import paging
from tests.cast import Visitor, element, url

_DUMMY = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
_REGION = re.compile(r'data-region="(\w+)" data-digest="(\w+)"')
_ENTRY = re.compile(r'<article class="entry.*?</article>', re.S)
_DIFFERS_EACH_TIME = re.compile(
    r'(data-csrf|data-after|data-stamp|csrfmiddlewaretoken" value)="[^"]*"'
)


def delivered(html):
    """The outermost regions of a delivery, by address."""
    regions = {}
    while found := _REGION.search(html):
        regions[found[1]] = element(html, found[0])
        html = html.replace(regions[found[1]], "")
    return regions


class Page:
    def __init__(self, who, name, *args, **choices):
        self.visitor, self.choices, self.address = Visitor(who), choices, url(name, *args)
        self.load()

    def load(self):
        self.html, self.ticket = self._get(), None
        if 'id="live"' in self.html:
            names = ("stream", "as", "after")
            stream, role, after = (re.search(f'data-{n}="(.*?)"', self.html)[1] for n in names)
            tickets = []
            query = f"{stream}?as={role}&after={after}&{self.description}"
            self.visitor.get(query, **{"asgi.scope": {"polarhack.tickets": tickets}})
            ((_, self.ticket),) = tickets

    def _get(self):
        return self.visitor.get(self.address, self.choices).text

    @property
    def description(self):
        regions = "-".join(".".join(each) for each in _REGION.findall(self.html))
        return urlencode({**self.choices, "regions": regions})

    def act(self, name, *args, **data):
        """Returns the regions that the reply carried."""
        headers = {"HX-Request": "true", "Polarhack-Page": self.description}
        return delivered(self.visitor.post(url(name, *args), data, headers=headers).text)

    def listen(self):
        """Returns what the stream sent."""
        return listen([self])[0]

    def receive(self, delivery, regions):
        if not delivery.viewer or regions == reader.RELOAD:
            return self.load()
        self.ticket.cursor = max(self.ticket.cursor, delivery.cursor)
        for event in (delivery.events + regions).split("\n\n"):
            name, _, data = event.partition("\n")
            data = re.sub(r"(?m)^data: ", "", data)
            if name == "event: entry" and 'id="log"' in self.html:
                self._log(*_ENTRY.findall(data))
            elif name == "event: regions":
                self._show(delivered(data))
        return None

    def _show(self, regions):
        for address, html in regions.items():
            # A region may have gone with the one around it. The page's script skips those too.
            if shown := self._part(f'id="region-{address}"'):
                self.html = self.html.replace(shown, html)
        if regions.keys() & dict(_REGION.findall(self._part('id="log-controls"'))):
            log = element(self.html, 'id="log"')
            opening = log[: log.index(">") + 1]
            again = self.visitor.get(re.search('data-url="(.*?)"', opening)[1]).text
            self.html = self.html.replace(log, f"{opening}{again}</div>")
        if regions and 'id="placing"' in self.html:
            self._place_rolls_again()

    def _place_rolls_again(self):
        """New character asks for these after a delivery, since they follow its unsaved choices."""
        placing = element(self.html, 'id="placing"')
        opening = placing[: placing.index(">") + 1]
        reply = self.visitor.get(re.search('hx-get="(.*?)"', opening)[1]).text
        rolls, summary = re.match(r"(.*)<p hx-swap-oob[^>]*>(.*)</p>", reply, re.S).groups()
        self.html = self.html.replace(placing, f"{opening}{rolls}</div>")
        self.html = re.sub(
            '(<p id="summary".*?>).*?</p>', lambda m: f"{m[1]}{summary}</p>", self.html
        )

    def _log(self, new, *earlier):
        shown = {re.search('id="(.*?)"', each)[1]: each for each in _ENTRY.findall(self.html)}
        for entry in (new, *earlier):
            if (name := re.search('id="(.*?)"', entry)[1]) in shown:
                self.html = self.html.replace(shown[name], entry) if entry != new else self.html
            elif entry == new and _at(new) >= min(map(_at, shown.values()), default=0):
                self.html = re.sub(r'<div [^>]*id="log" [^>]*>', lambda m: m[0] + new, self.html)

    def _part(self, start):
        return element(self.html, start) if start in self.html else ""

    def assert_is_fresh(self, when=""):
        with override_settings(CACHES={"default": _DUMMY, "regions": _DUMMY}):
            fresh = self._get()
        differences = difflib.unified_diff(_comparable(self.html), _comparable(fresh), lineterm="")
        assert not (found := "\n".join(differences)), f"{self.address} {when}\n{found[:2000]}"


def listen(pages):
    """One reading of the log for all of them, as the server makes it."""
    campaign_id = next(page.ticket.campaign_id for page in pages if page.ticket)
    for page in pages:
        # It was not found at its last load, and its reader tries again.
        if not page.ticket:
            page.load()
    live = [page for page in pages if page.ticket]
    deliveries = reader.entries(campaign_id, [page.ticket for page in live])
    sent = list(zip(deliveries, reader.regions(deliveries), strict=True))
    for page, (delivery, regions) in zip(live, sent, strict=True):
        page.receive(delivery, regions)
    return [delivery.events + regions for delivery, regions in sent]


def _at(entry):
    """As a page does, this one leaves out an entry that is older than all that it shows."""
    return float(re.search('data-at="(.*?)"', entry)[1])


def _comparable(html):
    if 'id="log"' in html:
        log = element(html, 'id="log"')
        # A fresh page shows the newest few, and an open one keeps what it had as well.
        html = html.replace(log, "".join(_ENTRY.findall(log)[: paging.FIRST_PAGE]))
    # The page's script takes the title from the heading.
    html = re.sub("<title>.*?</title>", "", html, count=1)
    lines = _DIFFERS_EACH_TIME.sub("", html).replace(">", ">\n").split("\n")
    return [line.strip() for line in lines if line.strip()]
