"""One day of a journey: the night before it, supplies, corruption, the test and the event."""

from django.db.models import prefetch_related_objects

from campaigns.models import Tag
from campaigns.text.names import mid_sentence
from engine.log.open_entry import OpenEntry
from journeys import wording
from journeys.models import Day, Leg
from journeys.road import Road
from journeys.steps import calendar, events, provisions, tolls
from rules.abilities import Ability
from rules.effects import Lasts
from rules.journeys import Ground, corruption_edge
from rules.rests import Rest
from sheets.models import Character
from sheets.steps import afflictions, consequences, effects, hunger, rests, rolls


def take(
    entry: OpenEntry,
    road: Road,
    party: list[Character],
    *,
    waits: bool = False,
    rest: bool | None = None,
) -> None:
    """`rest` is the GM's word on tonight, in place of the leg's."""
    journey, tonight = road.journey, road.present
    leg = tonight if waits and tonight else road.ahead[0]
    enters_light = leg.ground == Ground.LIGHT and not road.is_in_light
    _move_on(entry, road, leg, waits=waits)
    day = Day(journey=journey, number=journey.day, place=str(leg), ground=leg.ground, waited=waits)
    setting_out = f"{wording.who(party, [], 'sets', 'set')} out from {mid_sentence(journey.origin)}"
    news = [_night(entry, tonight, party, rest) if tonight else setting_out]
    if tonight:
        effects.let_pass(entry, party, Lasts.DAYS)
    afflictions.shake_off(entry, party)
    if enters_light:
        rests.rest(entry, party, Rest.ENTER_LIGHT)
        news.append("Light sheds all temporary corruption")
    supplied, is_dark = _use_supplies(entry, road, leg, party)
    news += [*supplied, _corrupt(entry, leg, party, is_dark=is_dark), _test(entry, leg, party)]
    # The summary is known last but must come first, so the rolls' lines are moved after it.
    working, entry.lines = entry.lines, []
    headline = entry.say(str(day), day.place, tag=Tag.DAY)
    for text in filter(None, news):
        entry.say("", text)
    events.roll(entry, leg, day, party)
    entry.lines += working
    entry.create(day)
    ground = leg.terrain.label if leg.name else ""
    setting = ["Waiting" if waits else journey.heading, ground, day.weather]
    headline.detail = " · ".join(filter(None, setting))


def _move_on(entry: OpenEntry, road: Road, leg: Leg, *, waits: bool) -> None:
    journey, kept = road.journey, calendar.opened(entry)
    date = (journey.date if journey.day else kept.day) + 1
    days_shown = max(0, journey.days_shown - (not waits))
    entry.update(journey, day=journey.day + 1, date=date, days_shown=days_shown)
    # Journeys that are under way together share their days.
    entry.update(kept, day=max(kept.day, date))
    entry.update(leg, travelled=leg.travelled + (not waits))
    entry.rely_on(leg, "days", "travelled", "position")


def _night(entry: OpenEntry, leg: Leg, party: list[Character], rest: bool | None) -> str:
    if not (leg.rests if rest is None else rest):
        return ""
    kind = leg.terrain.rest
    rests.rest(entry, party, kind, leg.healing, leg.night_toll, in_shade=leg.ground == Ground.SHADE)
    if kind.corrupts:
        return f"The night’s rest costs {leg.night_toll} permanent corruption"
    return "A night’s rest in Light" if kind is Rest.IN_LIGHT else "A night’s rest"


def _use_supplies(
    entry: OpenEntry, road: Road, leg: Leg, party: list[Character]
) -> tuple[list[str], bool]:
    """Use the day's food and light. Returns the summary's lines, and whether it is dark."""
    if not leg.terrain.needs_food:
        for character in party:
            hunger.feed(entry, character)
        return [], False
    packs, first = provisions.open_packs(entry, party), len(entry.lines)
    hungry = provisions.eat(entry, packs, party)
    picked = road.journey.light
    is_dark = leg.terrain.needs_light and not provisions.light_the_way(entry, packs, picked)
    news = []
    if hungry:
        news.append(wording.who(hungry, party, "goes hungry", "go hungry"))
    if is_dark:
        news.append("The party has no light")
    dwindled = any(line.tag in (Tag.RUNS_LOWER, Tag.USED_UP) for line in entry.lines[first:])
    return news or ([] if dwindled else ["All supplies hold"]), is_dark


def _corrupt(entry: OpenEntry, leg: Leg, party: list[Character], *, is_dark: bool) -> str:
    source = f"{leg}, with no light" if is_dark else str(leg)
    return tolls.corrupt(entry, party, leg.toll, source, edge=corruption_edge(is_dark=is_dark))


def _test(entry: OpenEntry, leg: Leg, party: list[Character]) -> str:
    if not leg.ability:
        return ""
    # Only now, since the night may have cured a stigma and the day brought one.
    prefetch_related_objects(party, "stigmas")
    failed = []
    for character in entry.recording.each(party):
        test = character.test(Ability(leg.ability), leg.difficulty)
        if not rolls.roll(entry, character, test, reason=str(leg), is_adjusted=False).passed:
            failed.append(character)
            consequences.suffer(entry, character, leg.failing_costs, str(leg))
    if not failed:
        return f"{wording.who(party, party, 'passes', 'pass')} {leg.ability}"
    cost = f": {leg.consequence}" if leg.consequence else ""
    return f"{wording.who(failed, party, 'fails', 'fail')} {leg.ability}{cost}"
