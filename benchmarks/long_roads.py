"""Journeys at the stated limits, which are costly to forecast and to undo."""

from dataclasses import dataclass

from accounts.models import User
from benchmarks import table
from campaigns.models import Entry, Member
from engine.log.intent import Intent
from engine.log.locks import writing
from journeys.actions import planning, travelling
from journeys.models import Journey
from rules.rollers import RandomRoller
from sheets.actions import stash
from sheets.models import Character, Item

# Everyone rolls for their own food, and each day's test may corrupt.
_LEG = {"ground": "open", "days": 60, "ability": "CON", "consequence": "1 corruption"}


@dataclass(frozen=True)
class Road:
    gm: Member
    setting_out: Entry
    # A change of gear, which makes the forecast out of date.
    supply: Item


def travelled(user: User, travellers: int, days: int) -> Road:
    gm = table.gather(f"-{travellers}-for-{days}", players=travellers, run_by=user)
    intent = (Intent(gm, RandomRoller(number)) for number in range(days + 2))
    with writing():
        food = Item.objects.filter(campaign=gm.campaign, provision="food")
        food.update(quantity=20)
        stash.add_to_stash(next(intent), "10 x Rations", 8)
        party = list(Character.objects.party(gm.campaign_id))
        plan = {"origin": "Harrow Sound", "goal": "the Belfry", "whole_road_shown": True}
        planning.plan_journey(next(intent), party, plan, [_LEG])
        journey = Journey.objects.get(campaign=gm.campaign)
        setting_out = travelling.set_out(next(intent), journey)
        for day in range(1, days):
            travelling.next_day(next(intent), journey, day)
    return Road(gm, setting_out, food[0])
