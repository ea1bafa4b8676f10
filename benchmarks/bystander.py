"""How long another table waits for its rolls while one person asks a great deal of the server."""

import asyncio
import contextlib
import statistics
import time
from collections.abc import Awaitable, Callable

from django.urls import reverse

from benchmarks import table
from benchmarks.browser import Browser
from benchmarks.heavy_user import HeavyUser, Scene
from benchmarks.server import Server
from polarhack_site.backups import daily

SECONDS_BETWEEN_ROLLS = 0.1
# Fifty rolls, so that a 95th percentile is not simply the longest.
SECONDS_AT_LEAST = 5
_WARM_UP = 10


def measure() -> dict[str, float]:
    scene, gm = Scene.build(), table.gather("-bystander")
    roll = reverse("sheets:dice_box", args=[gm.campaign_id])
    with Server() as server:
        return asyncio.run(_measure(server, scene, str(gm), roll))


async def _measure(server: Server, scene: Scene, name: str, roll: str) -> dict[str, float]:
    bystander, memory = Browser(server.port), []

    async def watch_memory() -> None:
        (process,) = server.processes()
        while True:
            memory.append(process.memory_info().rss / 10**6)
            await asyncio.sleep(0.01)

    async def timed_roll() -> float:
        started = time.perf_counter()
        await bystander.post(roll, dice="d20")
        return time.perf_counter() - started

    # The backup that a server takes as it starts would slow the rolls that count as idle.
    async with asyncio.timeout(120):
        while not daily.todays_file().exists():
            await asyncio.sleep(0.1)
    await bystander.sign_in(name, table.PASSWORD)
    for _ in range(_WARM_UP):
        await timed_roll()
    watching = asyncio.create_task(watch_memory())
    figures: dict[str, float] = {}
    idle = _p95(await _rolls_during(asyncio.sleep(0), timed_roll))
    async with contextlib.aclosing(await HeavyUser.signed_in(server, scene)) as user:
        for case, act in user.cases().items():
            memory.clear()
            waits = await _rolls_during(act(), timed_roll)
            figures[f"beside_{case}_p95_ms"] = _p95(waits)
            figures[f"beside_{case}_longest_ms"] = max(waits)
            figures[f"beside_{case}_mb"] = max(memory)
    watching.cancel()
    bystander.close()

    def worst(suffix: str) -> float:
        return max(value for key, value in figures.items() if key.endswith(suffix))

    return {
        "bystander_ratio": worst("_p95_ms") / idle,
        "bystander_ms": worst("_p95_ms"),
        "bystander_idle_ms": idle,
        "bystander_longest_ms": worst("_longest_ms"),
        "peak_mb": worst("_mb"),
        "refused_as_too_much": user.refusals,
    } | figures


async def _rolls_during(work: Awaitable[None], roll: Callable[[], Awaitable[float]]) -> list[float]:
    """Milliseconds. As at a real table, a roll waits for the one before it."""
    task, started, waits = asyncio.ensure_future(work), time.perf_counter(), []
    while not task.done() or time.perf_counter() - started < SECONDS_AT_LEAST:
        seconds = await roll()
        waits.append(1000 * seconds)
        await asyncio.sleep(SECONDS_BETWEEN_ROLLS - seconds)
    await task
    return waits


def _p95(waits: list[float]) -> float:
    return statistics.quantiles(waits, n=20, method="inclusive")[-1]
