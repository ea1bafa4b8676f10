"""A roll, a change and the two main pages, beside the floor."""

import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from urllib.parse import urljoin

from benchmarks.browser import Browser
from benchmarks.server import Server
from benchmarks.table import PASSWORD, PLAYERS, Seat, Table
from benchmarks.viewer import Viewer
from engine.log.paging import FIRST_PAGE

MEASURES = ("roll", "change", "sheet", "screen")
WARM_UP = 20
_LINKED = (
    r'(?:<link rel="(?:stylesheet|icon|manifest)" href|<script [^>]*?src|<use href)'
    r'="([^"#]+)'
)


class Floor(Server):
    command = [sys.executable, "-m", "benchmarks.floor", "--password", PASSWORD]


async def measure(
    floor: Server, servers: dict[str, Server], uncached: Server, seats: list[Seat], rounds: int
) -> dict[str, float]:
    """Medians in milliseconds. Every round takes each once, so that noise falls on all alike."""
    yardstick = Browser(floor.port)
    await yardstick.sign_in("gm", PASSWORD)
    tables = {name: await Table.signed_in(server.port, seats) for name, server in servers.items()}
    for table in tables.values():
        await table.open()
    cold = await Table.signed_in(uncached.port, seats)
    times = defaultdict(list)
    for number in range(WARM_UP + rounds):
        player = number % PLAYERS + 1
        times["floor_ms"].append(await _timed(yardstick.post("/commit/")))
        for name, table in tables.items():
            times[f"{name}roll_ms"].append(await table.roll(player))
            times[f"{name}change_ms"].append(await table.change_until_card(player))
            times[f"{name}sheet_ms"].append(await _timed(table.viewers[player].load()))
            times[f"{name}screen_ms"].append(await _timed(table.viewers[0].load()))
        times["uncached_sheet_ms"].append(await _timed(cold.viewers[player].load()))
        times["uncached_screen_ms"].append(await _timed(cold.viewers[0].load()))
    figures = {name: statistics.median(taken[WARM_UP:]) for name, taken in times.items()}
    figures["uncached_ms"] = max(figures["uncached_sheet_ms"], figures["uncached_screen_ms"])
    figures |= await _cold_load(phone := tables[""].viewers[1])
    phone.browser.encodings = "gzip"
    figures["cold_gzip_kb"] = (await _cold_load(phone))["cold_kb"]
    for table in tables.values():
        table.close()
    for browser in (yardstick, *(viewer.browser for viewer in cold.viewers)):
        browser.close()
    return figures


async def _timed(work: Awaitable[object]) -> float:
    started = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - started)


async def _cold_load(viewer: Viewer) -> dict[str, float]:
    """The page and all that it makes a browser fetch, headers included. Fonts count apart."""
    page = await viewer.browser.get(viewer.path)
    items = (page.text + viewer.later.text).count('class="row item ')
    if (items, page.text.count('<article class="entry')) != (15, FIRST_PAGE):
        raise RuntimeError("The sheet does not hold 15 items and a full log.")
    sizes, wanted = {viewer.path: page.bytes_on_wire}, re.findall(_LINKED, page.text)
    while wanted:
        if (path := urljoin(viewer.path, wanted.pop())) not in sizes:
            file = await viewer.browser.get(path)
            sizes[path] = file.bytes_on_wire
            wanted += re.findall(r'url\("?(/[^")]+)', file.text) if path.endswith(".css") else []
    fonts = sum(size for path, size in sizes.items() if path.endswith(".woff2"))
    return {
        "cold_kb": (sum(sizes.values()) + viewer.later.bytes_on_wire - fonts) / 1000,
        "fonts_kb": fonts / 1000,
        "sheet_html_kb": len(page.body) / 1000,
        "sheet_later_kb": viewer.later.bytes_on_wire / 1000,
    }
