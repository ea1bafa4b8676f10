"""The road that a party would take if it turned round.

A turn gives up the road ahead, and its entry recorded what that was. So the next turn finds it in
the log.
"""

from itertools import groupby
from typing import Any

from campaigns.models import Change
from journeys.models import Journey, Leg
from journeys.models.leg import PLANNED_FIELDS
from journeys.road import Road
from world.models import Page

Plan = dict[str, Any]


def other_way(road: Road) -> tuple[list[Plan], dict[str, Any]]:
    """Its legs, and the journey's fields once it has turned."""
    journey, turn = road.journey, _last_turn(road.journey)
    days = [leg.plan for leg in reversed(road.legs) for _ in range(leg.travelled)]
    fields: dict[str, Any] = {
        "goal": journey.origin,
        "ends_in_light": journey.starts_in_light,
        "whole_road_shown": True,
        "days_shown": 0,
    }
    if turn and turn.before:
        since = journey.days.filter(number__gt=turn.before.get("day", 0), waited=False).count()
        days = days[:since] + _given_up(road, turn)
        fields |= {name: turn.before[name] for name in fields if name in turn.before}
        # Players know the days that they have walked, and what they had been shown beyond them.
        fields["days_shown"] = min(len(days), since + fields["days_shown"])
    runs = groupby(plan | {"days": 1} for plan in days)
    return [plan | {"days": len(list(same))} for plan, same in runs], fields


def _last_turn(journey: Journey) -> Change | None:
    standing = Change.objects.filter(row=journey.pk, reversal=False, entry__undone_by=None)
    now = journey.turned_back
    return standing.filter(before__turned_back=not now, after__turned_back=now).last()


def _given_up(road: Road, turn: Change) -> list[Plan]:
    """A plan for each day that lay ahead at that turn."""
    kept = {leg.pk: leg.plan for leg in road.legs}
    days: list[Plan] = []
    for change in Change.objects.filter(entry=turn.entry_id, model=Leg._meta.label_lower):
        if change.before and "days" in change.altered:
            plan = kept.get(change.row) or _plan_from(change.before, road.journey)
            days += [plan] * (change.before["days"] - (change.after or {}).get("days", 0))
    return days


def _plan_from(recorded: Plan, journey: Journey) -> Plan:
    plan = {name: Leg._meta.get_field(name).to_python(recorded[name]) for name in PLANNED_FIELDS}  # type: ignore[union-attr]
    if not Page.objects.filter(campaign_id=journey.campaign_id, pk=plan["page_id"]).exists():
        plan["page_id"] = None
    return plan
