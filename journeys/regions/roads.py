"""Journeys on the GM screen, on a phone, in the room and on their own page.

A forecast is a region of its own, inside one that exists only while its journey does. So a group
with no journey works none out, and a change of HP never does.
"""

from itertools import groupby

from campaigns.models import RollTable
from encounters.alone import plays_alone
from encounters.models import Creature, Encounter, Foe
from engine.live.regions import Context, RegionRequest, gms, members_and_room, region
from engine.live.revisions import Rows
from engine.log.renames import find_called
from journeys import gear, loading, stops, wording
from journeys.diary import DayTold
from journeys.models import Calendar, Day, Journey, Leg, Site
from journeys.outlook import Outlook
from journeys.road import Road
from rules.stand_ins.journeys import EVENTS, WEATHER
from sheets.models import Character, Item, StashedItem, Stigma
from world.live_text.directory import Directory
from world.models import Page

_JOURNEYS = Rows(Journey, counters=())
_ROAD = (Rows(Journey), Rows(Leg))
_TOLD = (*_ROAD, Rows(Day), Rows(Page))
# With whatever an event's GM-only text can link to.
_LIVE = (*_TOLD, *(Rows(m, counters=()) for m in (Character, RollTable, Encounter, Creature, Foe)))
_CARRIED = (Rows(Item), Rows(StashedItem))
_CORRUPTION = Rows(Character, counters=("temporary", "permanent", "armed", "effects"))
_FORESEEN = (*_ROAD, *_CARRIED, Rows(Stigma), _CORRUPTION)


@region(
    "journeys/whereabouts.html",
    *_ROAD,
    Rows(Calendar),
    Rows(Site),
    Rows(Page),
    can_see=members_and_room,
    shared=True,
    slot="whereabouts",
)
def whereabouts(request: RegionRequest) -> Context | None:
    if entered := request.load(loading.entered):
        return {"site": entered[0]}
    context = _whereabouts(request, next(iter(_under_way(request)), None))
    if context and "calendar" in context and request.member.is_gm:
        directory = request.load(Directory, request.member)
        context["page"] = directory.page(context["calendar"].place)
    return context


@region(
    "journeys/whereabouts.html",
    *_ROAD,
    Rows(Calendar),
    Rows(Site),
    Rows(Page),
    Rows(Character, own=True, counters=()),
    of=Character,
    shared=True,
    slot="own-whereabouts",
)
def own_whereabouts(request: RegionRequest, character: Character) -> Context | None:
    if site := loading.site_of(request.load(loading.entered), character):
        return {"site": site}
    journey = _journey_of(request, character)
    if request.member.campaign.is_home and not journey:
        return None if character.is_dead else {"is_in_town": True}
    return _whereabouts(request, journey)


@region("journeys/stage.html", _JOURNEYS, can_see=gms, shared=True, slot="stage")
def journeys_on_stage(request: RegionRequest) -> Context | None:
    journeys = request.load(loading.unfinished)
    request.keep(journeys)
    return {
        "under_way": _under_way(request),
        "prepared": [journey for journey in journeys if journey.is_prepared],
    }


@region(
    "journeys/prepared.html",
    *_ROAD,
    *_CARRIED,
    Rows(RollTable, counters=()),
    Rows(Character, counters=()),
    of=Journey,
    can_see=gms,
    shared=True,
)
def prepared_journey(request: RegionRequest, journey: Journey) -> Context | None:
    if not journey.is_prepared:
        return None
    campaign, road = request.member.campaign, request.load(loading.road, journey)
    is_first = not Day.objects.filter(campaign=campaign).exists()
    return {
        "journey": journey,
        "road": road,
        "stops": stops.along(road, [], for_gm=True),
        "offers_gear": is_first and any(each.wants_marking for each in gear.candidates(campaign)),
        "lacking": _lacking_tables(request, road, with_weather=is_first),
    }


@region("journeys/journey.html", *_LIVE, of=Journey, can_see=gms, shared=True)
def journey(request: RegionRequest, journey: Journey) -> Context | None:
    if not journey.is_under_way:
        return None
    is_fighting = any(each.fighting_in for each in request.load(loading.party, journey))
    lacking = _lacking_tables(request, request.load(loading.road, journey))
    return _today(request, journey) | {"is_fighting": is_fighting, "lacking": lacking}


@region("journeys/outlook.html", *_FORESEEN, of=Journey, can_see=gms, shared=True)
def journey_outlook(request: RegionRequest, journey: Journey) -> Context:
    road = request.load(loading.road, journey)
    return {"journey": journey, "outlook": _outlook(request, road, road.ahead)}


@region(
    "journeys/scene.html",
    _JOURNEYS,
    Rows(Character, own=True, counters=()),
    of=Character,
    slot="scene",
)
def own_journey(request: RegionRequest, character: Character) -> Context | None:
    if character.fighting_in:
        return None
    if plays_alone(request.member, character):
        return {"plays_alone": True}
    on = _journey_of(request, character)
    return {"journey": on, "character": character} if on else None


@region("journeys/known_road.html", *_TOLD, of=Journey, can_see=members_and_room, shared=True)
def known_road(request: RegionRequest, journey: Journey) -> Context | None:
    if not journey.is_under_way:
        return None
    context = _today(request, journey, for_gm=False)
    runs = [(leg, len(list(same))) for leg, same in groupby(context["road"].known_ahead)]
    return context | {"runs": runs}


@region("journeys/own_outlook.html", *_FORESEEN, of=Character, shared=True)
def own_outlook(request: RegionRequest, character: Character) -> Context | None:
    if not (on := _journey_of(request, character)):
        return None
    road = request.load(loading.road, on)
    outlook = _outlook(request, road, road.known_ahead)
    own = next((each for each in outlook.prospects if each.character == character), None)
    return {"journey": on, "outlook": outlook, "own": own} if own else None


@region(
    "journeys/room.html",
    _JOURNEYS,
    Rows(Character, counters=()),
    can_see=members_and_room,
    shared=True,
    slot="room",
)
def journeys_in_room(request: RegionRequest) -> Context | None:
    moving = [
        each
        for each in _under_way(request)
        if not any(character.fighting_in for character in request.load(loading.party, each))
    ]
    return {"under_way": moving} if moving else None


@region("journeys/index.html#diary", *_LIVE, shared=True, choices=["journey"])
def journey_diary(request: RegionRequest) -> Context:
    member = request.member
    journeys = Journey.objects.filter(campaign=member.campaign).order_by("-date", "-position")
    seen = [each for each in journeys if member.hears(each.audience)]
    seen.sort(key=lambda each: (not each.is_under_way, not each.is_prepared))
    asked = (each for each in seen if str(each.pk) == request.choices.get("journey"))
    chosen = next(asked, seen[0] if seen else None)
    directory = _directory(request, for_gm=member.is_gm)
    days = request.load(loading.days, chosen.pk) if chosen else []
    return {"journeys": seen, "chosen": chosen, "days": [DayTold(day, directory) for day in days]}


def _under_way(request: RegionRequest) -> list[Journey]:
    return [journey for journey in request.load(loading.unfinished) if journey.is_under_way]


def _journey_of(request: RegionRequest, character: Character) -> Journey | None:
    return next((j for j in _under_way(request) if str(character.pk) in j.travellers), None)


def _whereabouts(request: RegionRequest, journey: Journey | None) -> Context | None:
    if journey:
        return {"journey": journey, "road": request.load(loading.road, journey)}
    calendar = request.load(Calendar.of)
    return {"calendar": calendar} if calendar.day or calendar.place else None


def _lacking_tables(request: RegionRequest, road: Road, *, with_weather: bool = False) -> str:
    """The names of the tables that the rest of the road would roll on, and the library lacks."""
    tables = list(RollTable.objects.filter(campaign=request.member.campaign).only("name"))
    names = [WEATHER] if with_weather and not find_called(tables, WEATHER) else []
    bare = (leg for leg in road.open_legs if leg.has_events and not leg.events_among(tables))
    names += dict.fromkeys(EVENTS[leg.ground] for leg in bare)
    return wording.names(f"“{name}”" for name in names)


def _directory(request: RegionRequest, *, for_gm: bool) -> Directory | None:
    return request.load(Directory, request.member) if for_gm else None


def _today(request: RegionRequest, journey: Journey, *, for_gm: bool = True) -> Context:
    road, days = request.load(loading.road, journey), request.load(loading.days, journey.pk)
    leg = road.open_legs[0]
    return {
        "journey": journey,
        "road": road,
        "leg": leg,
        "page": leg.page if leg.page and (for_gm or leg.page.is_open) else None,
        "last_day": road.last_day if for_gm or journey.whole_road_shown else None,
        "stops": stops.along(road, days, for_gm=for_gm),
        "told": DayTold(days[-1], _directory(request, for_gm=for_gm)),
    }


def _outlook(request: RegionRequest, road: Road, ahead: list[Leg]) -> Outlook:
    party = request.load(loading.party, road.journey)
    packs = request.load(loading.packs, *party)
    return request.load(Outlook, road, len(ahead), tuple(party), packs)
