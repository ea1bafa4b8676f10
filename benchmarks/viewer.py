"""Someone with a page open. It does what the page's scripts do, and notes when things arrive."""

import asyncio
import html
import re
import time
from collections import defaultdict
from collections.abc import Coroutine
from typing import Any

from benchmarks.browser import Browser

# As in static/js/waiting.js.
SETTLE_SECONDS = 1.5
MAY_CHANGE_WHAT_WAITS = {"calls", "fights", "roster"}


def attribute(name: str, markup: str) -> str:
    found = re.search(rf'\b{name}="([^"]*)"', markup)
    return html.unescape(found[1]) if found else ""


class Viewer:
    def __init__(self, browser: Browser, path: str) -> None:
        self.browser, self.path = browser, path
        self.heard: defaultdict[str, asyncio.Future[float]] = defaultdict(asyncio.Future)
        # By URL: when its latest copy arrived, and that copy.
        self.refetched: dict[str, tuple[float, str]] = {}
        self._seen: set[str] = set()
        self._under_way: dict[str, bool] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._failures: list[BaseException] = []

    async def load(self) -> None:
        """The sheet and the GM screen come whole, and fetch no fragment as they load."""
        self.page = (await self.browser.get(self.path)).text

    async def open(self) -> None:
        await self.load()
        found = re.findall(r'data-region="([^"]+)" data-url="([^"]+)"', self.page)
        self._regions = {url: set(names.split()) for names, url in found}
        self._waiting = attribute("data-waiting", self.page)
        self._ready = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())
        await asyncio.wait_for(self._ready.wait(), 60)
        await self.settle()

    async def act(self, path: str, **data: object) -> str:
        """Returns the entry's id."""
        return self._receive((await self.browser.post(path, **data)).text)

    async def settle(self) -> None:
        await asyncio.gather(*self._tasks)
        if self._failures:
            raise self._failures[0]

    def close(self) -> None:
        self._listening.cancel()
        self.browser.close()

    async def _listen(self) -> None:
        stream, after = (attribute(f"data-{name}", self.page) for name in ("stream", "after"))
        async for event in self.browser.events(f"{stream}?after={after}"):
            if event.startswith("event: entry"):
                arrived = time.perf_counter()
                self.heard[self._receive(event)].set_result(arrived)
            elif event.startswith("event: ready"):
                self._ready.set()

    def _receive(self, announcement: str) -> str:
        entry = attribute("data-entry", announcement)
        if entry not in self._seen:
            self._seen.add(entry)
            touched = set(attribute("data-regions", announcement).split())
            for url, names in self._regions.items():
                if names & touched:
                    self._refetch(url)
            if touched & MAY_CHANGE_WHAT_WAITS:
                self._refetch(self._waiting, SETTLE_SECONDS)
        return entry

    def _refetch(self, url: str, delay: float = 0) -> None:
        async def fetch() -> None:
            if delay:
                await asyncio.sleep(delay)
            while self._under_way[url]:
                self._under_way[url] = False
                text = (await self.browser.get(url)).text
                self.refetched[url] = (time.perf_counter(), text)
            del self._under_way[url]

        is_new = url not in self._under_way
        self._under_way[url] = True
        if is_new:
            self._start(fetch())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.remove(task)
            if not task.cancelled() and (error := task.exception()):
                self._failures.append(error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
