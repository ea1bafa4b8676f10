"""Someone with a page open. It does what the page's scripts do, and notes when things arrive."""

import asyncio
import html
import re
import time
from collections import defaultdict
from collections.abc import Coroutine
from typing import Any
from urllib.parse import urlsplit

from benchmarks.browser import Browser, Response
from engine.live.open_page import MAX_REGIONS

# As in static/js/waiting.js.
SETTLE_SECONDS = 1.5
MAY_WAIT = re.compile('data-tag="(call|phase|fight|out-of|death|undo|note|whisper)')

_REGION = re.compile(r'data-region="(\w+)" data-digest="(\w*)"')


def attribute(name: str, markup: str) -> str:
    found = re.search(rf'\b{name}="([^"]*)"', markup)
    return html.unescape(found[1]) if found else ""


class Viewer:
    def __init__(self, browser: Browser, path: str) -> None:
        self.browser, self.path = browser, path
        self.heard: defaultdict[str, asyncio.Future[float]] = defaultdict(asyncio.Future)
        # When the latest regions arrived on the stream, and their HTML.
        self.delivered = (0.0, "")
        self.has_delivery = asyncio.Event()
        self._digests: dict[str, str] = {}
        self._will_ask_what_waits = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: list[BaseException] = []

    async def load(self) -> None:
        self.page = (await self.browser.get(self.path)).text

    async def open(self) -> None:
        await self.load()
        self._digests = dict(_REGION.findall(self.page))
        self._waiting = attribute("data-waiting", self.page)
        self._stream = "{}?after={}&".format(
            *(attribute(f"data-{name}", self.page) for name in ("stream", "after"))
        )
        # The regions that the page left for later come in one poll, which is compressed.
        self.later = Response(b"", 0)
        if "" in self._digests.values():
            self.later = await self.browser.get(f"{self._stream}{self._description}&poll")
            self._digests |= _REGION.findall(self.later.text)
        self._ready = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())
        await asyncio.wait_for(self._ready.wait(), 60)
        await self._count_notices("")
        await self.settle()

    async def act(self, path: str, **data: object) -> str:
        """Returns the entry's id."""
        reply = await self.browser.post(path, {"Polarhack-Page": self._description}, **data)
        return attribute("data-entry", reply.text)

    @property
    def _description(self) -> str:
        # A page names its outermost regions first, and only foes' are ever too many to name.
        named = sorted(self._digests.items(), key=lambda each: each[0].startswith("foe_looks"))
        return "regions=" + "-".join(map(".".join, named[:MAX_REGIONS]))

    async def settle(self) -> None:
        await asyncio.gather(*self._tasks)
        if self._failures:
            raise self._failures[0]

    def close(self) -> None:
        self._listening.cancel()
        self.browser.close()

    async def _listen(self) -> None:
        async for event in self.browser.events(self._stream + self._description):
            arrived = time.perf_counter()
            if event.startswith("event: entry"):
                self.heard[attribute("data-entry", event)].set_result(arrived)
                if MAY_WAIT.search(event) and not self._will_ask_what_waits:
                    self._will_ask_what_waits = True
                    self._start(self._ask_what_waits())
            elif event.startswith("event: regions") and (digests := _REGION.findall(event)):
                self._digests |= digests
                self.delivered = (arrived, event)
                self.has_delivery.set()
            elif event.startswith("event: ready"):
                self._ready.set()

    async def _ask_what_waits(self) -> None:
        await asyncio.sleep(SETTLE_SECONDS)
        self._will_ask_what_waits = False
        await self._count_notices("entry")

    async def _count_notices(self, event: str) -> None:
        """A page asks once when it opens. The room has nobody signed in, and never asks."""
        if self._waiting:
            path = urlsplit(self.path).path
            await self.browser.get(f"{self._waiting}&path={path}&hidden=false&on={event}")

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.remove(task)
            if not task.cancelled() and (error := task.exception()):
                self._failures.append(error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
