"""What the whole table sees of a fight, and the room's screen."""

from django.db.models import prefetch_related_objects

from campaigns.models import TABLE, Entry, Line
from encounters.models import Encounter
from encounters.regions.boards import (
    PLACES,
    SIDES,
    TURNS,
    WAITING,
    board_of,
    lanes_context,
    running,
)
from engine.live.regions import Context, RegionRequest, members_and_room, region
from engine.live.revisions import Rows
from sheets import prefetch
from sheets.models import Character, Companion, Stigma

LATEST_ROLLS = 5
_LOOKS_BACK = 300


@region("encounters/fight/phases.html", *TURNS, of=Encounter, can_see=members_and_room, shared=True)
def phases(request: RegionRequest, encounter: Encounter) -> Context:
    opens = request.member.is_gm and not request.member.campaign.finished
    return {"board": board_of(request, encounter), "opens": opens}


@region(
    "encounters/fight/seen_foes.html",
    *TURNS,
    Rows(Companion),
    of=Encounter,
    can_see=members_and_room,
    shared=True,
)
def seen_foes(request: RegionRequest, encounter: Encounter) -> Context:
    return {"board": board_of(request, encounter)}


@region(
    "encounters/fight/lanes.html",
    *PLACES,
    of=Encounter,
    can_see=members_and_room,
    shared=True,
    choices=["from"],
)
def lanes(request: RegionRequest, encounter: Encounter) -> Context:
    return lanes_context(request, encounter)


@region("encounters/watching.html", *SIDES, *WAITING, slot="campaign-fights")
def watching(request: RegionRequest) -> Context:
    return {"boards": [board_of(request, encounter) for encounter in running(request)]}


@region(
    "encounters/room.html#party",
    Rows(Character),
    Rows(Stigma),
    can_see=members_and_room,
    shared=True,
)
def room_party(request: RegionRequest) -> Context:
    party = [character for character in request.load(prefetch.living) if not character.benched]
    prefetch_related_objects(party, "stigmas")
    request.keep(party)
    return {"party": party}


@region("encounters/room.html#fights", *SIDES, can_see=members_and_room, shared=True)
def room_fights(request: RegionRequest) -> Context:
    return {"encounters": running(request)}


@region("encounters/room.html#rolls", Rows(Entry), can_see=members_and_room, shared=True)
def room_rolls(request: RegionRequest) -> Context:
    recent = Line.objects.filter(campaign=request.member.campaign, audience=TABLE)
    entries: dict[int, list[Line]] = {}
    for line in recent.filter(entry__undone_by=None).order_by("-pk")[:_LOOKS_BACK]:
        entries.setdefault(line.entry_id, []).insert(0, line)
    rolls = [lines for lines in entries.values() if any(line.dice for line in lines)]
    return {"rolls": rolls[:LATEST_ROLLS]}
