"""Making a journey, and changing it before or on the way."""

from typing import Any

from campaigns.models import GMS, Tag, next_position
from campaigns.refusals import Refused
from campaigns.text.names import mid_sentence
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from journeys import wording
from journeys.models import Journey, Leg
from journeys.packs import Carried
from journeys.road import Road
from journeys.steps import provisions, travellers
from journeys.validators import MAX_DAYS_AHEAD
from sheets.models import Character
from sheets.models.thing import Thing
from world.models import Page

# A leg's planned fields, and its `id` if it is one that the journey has.
LegPlan = dict[str, Any]


class RoadChanged(Refused):
    def __init__(self) -> None:
        super().__init__("Someone else has changed this journey. Save again to replace their plan.")


@action(GM)
def plan_journey(
    entry: OpenEntry, party: list[Character], plan: dict[str, Any], legs: list[LegPlan]
) -> None:
    position = next_position(Journey.objects.filter(campaign=entry.campaign))
    going = [str(character.pk) for character in party]
    journey = entry.create(Journey(position=position, travellers=going, **plan))
    road = _lay(entry, Road(journey, []), legs)
    entry.say(entry.member, f"plans {journey}", _outline(road), tag=Tag.ROUTINE, about=journey)


@action(GM)
def change_journey(
    entry: OpenEntry,
    journey: Journey,
    version: str,
    party: list[Character],
    plan: dict[str, Any],
    legs: list[LegPlan],
) -> None:
    """`legs` take the place of the present leg and all after it."""
    if journey.state == Journey.State.ENDED:
        raise Refused("That journey is over.")
    road = travellers.road_of(entry, journey)
    if road.version != version:
        raise RoadChanged
    known = _as_players_know(road)
    _change_party(entry, journey, party)
    entry.update(journey, **plan)
    road = _lay(entry, road, legs)
    if not any(change.altered for change in entry.changes):
        return
    if journey.is_under_way and _as_players_know(road) != known:
        entry.say(entry.member, f"changes {journey}", tag=Tag.ROUTINE)
    entry.say(entry.member, f"replans {journey}", _outline(road), tag=Tag.ROUTINE, audience=GMS)


@action(GM)
def discard_journey(entry: OpenEntry, journey: Journey) -> None:
    if not journey.is_prepared:
        raise Refused("That journey has begun. End it instead.")
    entry.say(entry.member, f"discards {journey}", tag=Tag.ROUTINE, about=journey)
    entry.delete(journey)


@action(GM)
def show_road(entry: OpenEntry, journey: Journey, days: int | None) -> None:
    """Players see this many days of the road ahead, or with None all of it."""
    road = travellers.road_of(entry, journey)
    # Capped at today's road, or days that are added later would be shown too.
    shown = min(days or 0, len(road.ahead))
    if entry.update(journey, whole_road_shown=days is None, days_shown=shown):
        how_much = f"shows {wording.days(shown)} of the road" if shown else "hides the road ahead"
        text = f"shows the whole road to {mid_sentence(journey.goal)}" if days is None else how_much
        entry.say(entry.member, text, about=journey)


@action(GM)
def mark_provisions(
    entry: OpenEntry, food: list[Thing], light: list[Thing], neither: list[Thing]
) -> None:
    provisions.mark(entry, food, light, neither)


@action(GM)
def pick_light(entry: OpenEntry, journey: Journey, light: Carried | None) -> None:
    """With None, or once it is used up, the largest die lights the way."""
    if entry.update(journey, light=light.pk if light else None):
        text = f"has {light.noun if light else 'the largest light'} light the way"
        entry.say(entry.member, text, tag=Tag.ROUTINE, about=journey)


def _change_party(entry: OpenEntry, journey: Journey, party: list[Character]) -> None:
    going = [str(character.pk) for character in party]
    if journey.is_under_way:
        joining = [each for each in party if str(each.pk) not in journey.travellers]
        for character in travellers.of(entry, journey):
            if character not in party:
                entry.say(character, f"leaves {journey}")
        for character in joining:
            entry.say(character, f"joins {journey}")
        travellers.leave_the_road(entry, set(journey.travellers) - set(going))
        travellers.take_the_road(entry, joining)
    entry.update(journey, travellers=going)


def _lay(entry: OpenEntry, road: Road, plans: list[LegPlan]) -> Road:
    journey, present = road.journey, road.present
    changeable = {leg.pk: leg for leg in road.open_legs}
    legs = [leg for leg in road.legs if leg.pk not in changeable]
    # The party may have left a leg behind while the planner was open.
    plans = [plan for plan in plans if plan.get("id") not in {leg.pk for leg in legs}]
    if present and not (plans and plans[0].get("id") == present.pk):
        raise Refused(f"The party is on the leg “{present}”, so that must come first.")
    if not plans:
        raise Refused("A journey needs at least one leg.")
    for plan in plans:
        values = {name: value for name, value in plan.items() if name != "id"}
        values["position"] = len(legs) + 1
        if values.get("page_id"):
            entry.read(Page, values["page_id"])
        if leg := changeable.pop(plan["id"], None) if "id" in plan else None:
            entry.update(leg, **values)
        else:
            leg = entry.create(Leg(journey=journey, **values))
        if leg.days < leg.travelled:
            raise Refused(f"The party has had {wording.days(leg.travelled)} of “{leg}” already.")
        legs.append(leg)
    for dropped in changeable.values():
        entry.delete(dropped)
    # This change of plan cannot be undone once the party has travelled on.
    entry.rely_on(journey, "day")
    laid = Road(journey, legs)
    if len(laid.ahead) > MAX_DAYS_AHEAD:
        raise Refused(f"Plan up to {MAX_DAYS_AHEAD} days ahead. More can be added on the way.")
    return laid


def _outline(road: Road) -> str:
    return ", ".join(f"{leg} for {wording.days(leg.days)}" for leg in road.open_legs)


def _as_players_know(road: Road) -> object:
    """The parts of the plan that players can see."""
    journey = road.journey
    legs = [road.open_legs[0], *road.known_ahead]
    return (
        (journey.origin, journey.starts_in_light, journey.goal),
        journey.whole_road_shown and (journey.ends_in_light,),
        [
            (str(leg), leg.terms, leg.page_id if leg.page and leg.page.is_open else None)
            for leg in legs
        ],
        road.to_forecast(road.known_ahead),
    )
