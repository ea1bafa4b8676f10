"""What one attack costs the server, with every page at its table open."""

import asyncio
import statistics
import time

from django.urls import reverse

from benchmarks import table
from benchmarks.browser import Browser
from benchmarks.server import Server
from benchmarks.table import Seat, Table
from encounters.models import Encounter, Foe

ATTACKERS, ROUNDS = 6, 3
SECONDS_PER_PAGE = 0.02
# By the number of open pages, the players and the foes.
SIZES = {7: (6, 8), 41: (40, 100)}

# Where to post, and at whom.
Attack = tuple[str, str]


def measure(floor: Server, pages: int) -> dict[str, float]:
    fight = _fight(*SIZES[pages])
    with Server() as server:
        cpu_ms, floor_ms = asyncio.run(_cpu(floor, server, *fight))
    return {f"attack_{pages}_ratio": cpu_ms / floor_ms, f"attack_cpu_{pages}_pages_ms": cpu_ms}


def _fight(players: int, foes: int) -> tuple[list[Seat], list[Attack]]:
    gm = table.gather(f"-of-{players}", players=players)
    table.start_fight(gm, foes)
    Foe.objects.filter(campaign=gm.campaign).update(hp=99, max_hp=99)
    everyone = Encounter.objects.get(campaign=gm.campaign).present()
    target = str(everyone[-1].pk)
    paths = (reverse("encounters:attack", args=[each.pk, "unarmed"]) for each in everyone)
    return table.seats(gm), [(path, target) for path in paths][:ATTACKERS]


async def _cpu(
    floor: Server, server: Server, seats: list[Seat], attacks: list[Attack]
) -> tuple[float, float]:
    """The mean, and the floor's median. Each attacker closes in the first time."""
    yardstick, floors = Browser(floor.port), []
    await yardstick.sign_in("gm", table.PASSWORD)
    playing = await Table.signed_in(server.port, seats)
    await playing.open()
    (process,) = server.processes()
    before = sum(process.cpu_times()[:2])
    for _ in range(ROUNDS):
        for player, (path, target) in enumerate(attacks, start=1):
            await playing.delivered(player, path, targets=target, **{"roll-anyway": "on"})
            # The next attack, and the floor, wait until every page has been brought up to date.
            await asyncio.sleep(SECONDS_PER_PAGE * len(seats))
            for _ in range(3):
                started = time.perf_counter()
                await yardstick.post("/commit/")
                floors.append(1000 * (time.perf_counter() - started))
    await playing.settle()
    spent = sum(process.cpu_times()[:2]) - before
    playing.close()
    yardstick.close()
    return 1000 * spent / (ROUNDS * len(attacks)), statistics.median(floors)
