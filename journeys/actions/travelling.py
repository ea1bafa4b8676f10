"""Travelling. Each action is told which day it ends, so that a second press is refused."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.text.names import mid_sentence
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from journeys import turning, wording
from journeys.models import Day, Journey, Leg
from journeys.steps import calendar, days, provisions, travellers
from journeys.validators import MAX_DAYS_AHEAD
from rules.effects import Lasts
from rules.journeys import Ground
from rules.rests import Rest
from sheets.models import Character
from sheets.models.thing import Thing
from sheets.steps import afflictions, effects, rests
from world.models import Shop


@action(GM)
def set_out(
    entry: OpenEntry,
    journey: Journey,
    food: list[Thing] | None = None,
    light: list[Thing] | None = None,
) -> None:
    """The first day, which has no night before it. `food` and `light` are marked so first."""
    if not journey.is_prepared:
        raise Refused("That journey has already begun.")
    party = travellers.ready(entry, journey)
    travellers.take_the_road(entry, party)
    ground = Ground.LIGHT if journey.starts_in_light else Ground.OPEN
    entry.update(calendar.opened(entry), place=journey.origin, ground=ground.value)
    going = [str(character.pk) for character in party]
    entry.update(journey, state=Journey.State.UNDER_WAY, travellers=going)
    provisions.mark(entry, food or [], light or [], [])
    days.take(entry, travellers.road_of(entry, journey), party)
    _leave_the_shop(entry)


@action(GM)
def next_day(entry: OpenEntry, journey: Journey, day: int, rest: bool | None = None) -> None:
    road = travellers.under_way(entry, journey, day)
    if not road.ahead:
        raise Refused(f"This is the last day of {journey}. Arrive, or wait a day.")
    days.take(entry, road, travellers.ready(entry, journey), rest=rest)
    _leave_the_shop(entry)


@action(GM)
def wait_a_day(entry: OpenEntry, journey: Journey, day: int, rest: bool | None = None) -> None:
    road = travellers.under_way(entry, journey, day)
    days.take(entry, road, travellers.ready(entry, journey), waits=True, rest=rest)


@action(GM)
def turn_back(entry: OpenEntry, journey: Journey, day: int) -> None:
    """The road ahead becomes the road behind. Turning again takes up the road that was left."""
    road = travellers.under_way(entry, journey, day)
    plans, fields = turning.other_way(road)
    length = sum(plan["days"] for plan in plans)
    if length > MAX_DAYS_AHEAD:
        raise Refused(f"The way back is over {MAX_DAYS_AHEAD} days. Change the road instead.")
    last = road.open_legs[0].position
    for leg in road.open_legs:
        if leg.travelled:
            entry.update(leg, days=leg.travelled)
        else:
            entry.delete(leg)
    for position, plan in enumerate(plans, last + 1):
        entry.create(Leg(journey=journey, position=position, **plan))
    entry.update(journey, turned_back=not journey.turned_back, **fields)
    text = f"turns {'back' if journey.turned_back else 'again'} for {mid_sentence(journey.goal)}"
    entry.say("The party", text, f"{wording.days(length)} away" * journey.whole_road_shown)


@action(GM)
def arrive(entry: OpenEntry, journey: Journey, day: int) -> None:
    road = travellers.under_way(entry, journey, day)
    if road.ahead:
        raise Refused(f"{journey.goal} is still {wording.days(len(road.ahead))} away.")
    party = travellers.ready(entry, journey)
    ground = Ground.LIGHT if journey.ends_in_light else road.legs[-1].terrain
    took = f"{wording.days(journey.day)} from {mid_sentence(journey.origin)}"
    took = f"Back after {wording.days(journey.day)}" if journey.turned_back else took
    entry.say("Arrival", journey.goal, took, tag=Tag.DAY)
    _end(entry, journey, journey.goal, ground)
    if journey.ends_in_light:
        entry.say("", "Light sheds all temporary corruption")
        rests.rest(entry, party, Rest.ENTER_LIGHT)


@action(GM)
def end_journey(entry: OpenEntry, journey: Journey, day: int) -> None:
    """Stop where the party is, short of the goal."""
    here = travellers.under_way(entry, journey, day).open_legs[0]
    given_up = f"{journey.heading}: given up after {wording.days(journey.day)}"
    entry.say("Journey’s end", str(here), given_up, tag=Tag.DAY)
    _end(entry, journey, str(here), here.terrain)


@action(GM)
def show_event(entry: OpenEntry, day: Day) -> None:
    if not day.event:
        raise Refused("Nothing was met on that day.")
    if entry.update(day, event_shown=True):
        entry.say(f"{day}:", day.event, day.event_text, tag=Tag.SHOWN)


def _leave_the_shop(entry: OpenEntry) -> None:
    for shop in entry.read_all(Shop.objects.filter(campaign=entry.campaign)):
        away = calendar.opened(entry).on_the_road
        if not Character.objects.party(entry.campaign.pk).exclude(pk__in=away).exists():
            entry.say(shop, "closes", tag=Tag.ROUTINE)
            entry.delete(shop)


def _end(entry: OpenEntry, journey: Journey, place: str, ground: Ground) -> None:
    entry.update(journey, state=Journey.State.ENDED)
    party = travellers.of(entry, journey)
    effects.let_pass(entry, party, Lasts.DAYS)
    afflictions.shake_off(entry, party)
    travellers.leave_the_road(entry, journey.travellers)
    entry.update(calendar.opened(entry), place=place, ground=ground.value)
