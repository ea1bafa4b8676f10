"""A day of a journey for six travellers, with all seven pages open, beside the floor."""

import asyncio
import statistics
import time

from django.urls import reverse

from benchmarks.browser import Browser
from benchmarks.server import Server
from benchmarks.table import LOST_AFTER_SECONDS, PASSWORD, Seat, Table
from campaigns.models import Member
from engine.log.intent import Intent
from engine.log.locks import writing
from journeys.actions import planning, travelling
from journeys.models import Journey
from rules.rollers import RandomRoller
from sheets.models import Character, Item

# Six days, of which setting out is the first. The rest are timed.
ROAD = (("open", 2), ("shade", 3), ("gloam", 1))
DAYS = sum(days for _, days in ROAD)
WARM_UP = 5


def set_out(gm: Member) -> Journey:
    """Weather and events are rolled, and the players have the whole road to forecast."""
    with writing():
        # Nobody runs out, so every day rolls for everyone's food.
        Item.objects.filter(campaign=gm.campaign).exclude(provision="").update(quantity=3)
        party = list(Character.objects.party(gm.campaign_id))
        plan = {"origin": "Harrow Sound", "goal": "the Belfry", "whole_road_shown": True}
        legs = [{"ground": ground, "days": days} for ground, days in ROAD]
        planning.plan_journey(Intent(gm), party, plan, legs)
        journey = Journey.objects.get(campaign=gm.campaign)
        travelling.set_out(Intent(gm, RandomRoller(1)), journey)
    return journey


async def measure(
    floor: Server, server: Server, seats: list[Seat], journey: Journey, trips: int
) -> dict[str, float]:
    """From the GM's click until the last viewer has the entry. Each trip is then undone.
    A day starts once every page shows the one before, which is timed too."""
    yardstick = Browser(floor.port)
    await yardstick.sign_in("gm", PASSWORD)
    table = await Table.signed_in(server.port, seats)
    await table.open()
    gm, next_day = table.viewers[0], reverse("journeys:next_day", args=[journey.pk])
    floors, days, whole = [], [], []
    for _ in range(trips):
        earlier = set(gm.heard)
        for day in range(1, DAYS):
            await table.settle()
            started = time.perf_counter()
            await yardstick.post("/commit/")
            floors.append(1000 * (time.perf_counter() - started))
            started = time.perf_counter()
            days.append(await _until_shown(table, next_day, day=day))
            whole.append(1000 * (max(v.delivered[0] for v in table.viewers) - started))
        for entry in reversed([each for each in gm.heard if each not in earlier]):
            await _until_shown(table, reverse("campaigns:undo", args=[entry]))
    table.close()
    yardstick.close()
    day_ms, floor_ms, shown = (statistics.median(each[WARM_UP:]) for each in (days, floors, whole))
    ratios = {"day_ratio": day_ms / floor_ms, "day_shown_ratio": shown / floor_ms}
    return ratios | {"next_day_ms": day_ms, "next_day_shown_ms": shown}


async def _until_shown(table: Table, path: str, **data: object) -> float:
    """Returns the entry's time, once its regions have reached everyone as well."""
    for viewer in table.viewers:
        viewer.has_delivery.clear()
    taken = await table.delivered(0, path, **data)
    everyone = asyncio.gather(*(viewer.has_delivery.wait() for viewer in table.viewers))
    await asyncio.wait_for(everyone, LOST_AFTER_SECONDS)
    return taken
