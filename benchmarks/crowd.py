"""One process with a hundred tables: its memory, and how soon their actions arrive."""

import asyncio
import random
import statistics

from django.conf import settings
from django.test import Client

from accounts.models import User
from benchmarks.browser import Browser
from benchmarks.server import Server
from benchmarks.table import PLAYERS, Seat, Table
from benchmarks.viewer import Viewer

TABLES, STREAMS = 100, 1000
ACTIONS, ACTIONS_A_SECOND = 600, 10


def seated(server: Server, seats: list[Seat]) -> Table:
    """With their sessions ready made, as checking 700 passwords would take minutes."""

    def viewer(seat: Seat) -> Viewer:
        client = Client()
        client.force_login(
            User.objects.get(username=seat.name), settings.AUTHENTICATION_BACKENDS[-1]
        )
        return Viewer(
            Browser(server.port, {"sessionid": client.cookies["sessionid"].value}), seat.page
        )

    return Table(seats, list(map(viewer, seats)))


async def measure(server: Server, tables: list[Table]) -> dict[str, float]:
    for table in tables:
        await table.open()
    figures = await _play(tables)
    # Memory is read after play, with the caches filled. The rest of the streams are second tabs.
    viewers = [viewer for table in tables for viewer in table.viewers]
    figures |= _held(server, len(viewers))
    tabs = [Viewer(each.browser, each.path) for each in viewers[: STREAMS - len(viewers)]]
    for tab in tabs:
        await tab.open()
    figures |= _held(server, STREAMS) | {"streams_mb": server.megabytes()}
    for viewer in (*viewers, *tabs):
        viewer.close()
    return figures


async def _play(tables: list[Table]) -> dict[str, float]:
    """Actions come at random moments, and do not wait for one another."""
    chance, actions = random.Random(1), []
    loop = asyncio.get_running_loop()
    due = loop.time()
    for number in range(ACTIONS):
        due += chance.expovariate(ACTIONS_A_SECOND)
        await asyncio.sleep(due - loop.time())
        table, player = chance.choice(tables), chance.randint(1, PLAYERS)
        actions.append(asyncio.create_task((table.change if number % 2 else table.roll)(player)))
    results = await asyncio.gather(*actions, return_exceptions=True)
    for table in tables:
        await table.settle()
    times = [each for each in results if isinstance(each, float)]
    return {
        "tables_p50_ms": statistics.median(times),
        "tables_p95_ms": statistics.quantiles(times, n=20)[-1],
        "tables_lost": ACTIONS - len(times),
    }


def _held(server: Server, streams: int) -> dict[str, float]:
    (process,) = server.processes()
    connections = [each for each in process.open_files() if each.path.endswith(".sqlite3-wal")]
    return {
        f"threads_at_{streams}_streams": process.num_threads(),
        f"connections_at_{streams}_streams": len(connections),
    }
