"""What only GMs see: the fight on their screen, and the Encounters pages."""

import hashlib

from django.db.models import Prefetch, prefetch_related_objects

from campaigns.models import RollTable
from encounters import foe_rows, snapshots
from encounters.models import Combatant, Creature, Encounter, Foe
from encounters.regions.boards import (
    PLACES,
    SIDES,
    TURNS,
    WAITING,
    board_of,
    lanes_context,
    pace_context,
    running,
    unfinished,
)
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets.models import Character, Companion, Item, Stigma

# Between fights, the screen is for the journey and the pages.
LISTED_ON_SCREEN = 3


@region("encounters/screen.html#party_tools", can_see=gms, shared=True)
def party_tools(request: RegionRequest) -> Context:
    return {}


@region("encounters/fight.html", *SIDES, *WAITING, can_see=gms, shared=True, choices=["fight"])
def fight(request: RegionRequest) -> Context:
    """The encounter that the page asks for, or else the first that is running."""
    every, fights = unfinished(request), running(request)
    asked = [each for each in every if str(each.pk) == request.choices.get("fight")]
    if shown := next(iter(asked or fights), None):
        return {"board": board_of(request, shown), "others": [e for e in fights if e != shown]}
    paused_first = sorted(every, key=lambda e: (e.state != Encounter.State.PAUSED, -e.position))
    latest = paused_first[:LISTED_ON_SCREEN]
    prefetch_related_objects(latest, _foes())
    return {"others": every, "latest": latest}


@region("encounters/fight/waiting.html", *TURNS, of=Encounter, can_see=gms, shared=True)
def awaited(request: RegionRequest, encounter: Encounter) -> Context:
    return pace_context(request, encounter)


@region("encounters/fight/foes.html", *TURNS, of=Encounter, can_see=gms, shared=True)
def foes(request: RegionRequest, encounter: Encounter) -> Context:
    return {"rows": list(foe_rows.of(board_of(request, encounter)))}


@region(
    "encounters/odds.html#asking",
    *(Rows(model) for model in (Encounter, Combatant, Foe, Character, Companion, Item, Stigma)),
    Rows(RollTable, counters=()),
    of=Encounter,
    can_see=gms,
    shared=True,
)
def odds(request: RegionRequest, encounter: Encounter) -> Context:
    """It only asks for them, as they take too long to work out while a delivery waits."""
    version = hashlib.sha256(repr(snapshots.of(encounter)).encode()).hexdigest()[:12]
    return {"encounter": encounter, "version": version}


@region("encounters/fight/add_foes.html#names", Rows(Creature), can_see=gms, shared=True)
def creature_names(request: RegionRequest) -> Context:
    bestiary = Creature.objects.filter(campaign=request.member.campaign)
    return {"names": bestiary.values_list("name", flat=True)}


@region(
    "encounters/fight/lanes.html",
    *PLACES,
    of=Encounter,
    can_see=gms,
    shared=True,
    choices=["from"],
)
def placing_lanes(request: RegionRequest, encounter: Encounter) -> Context:
    return lanes_context(request, encounter) | {"placing": True}


@region("encounters/fight/lanes.html#moves", *TURNS, of=Combatant, can_see=gms, shared=True)
def lane_moves(request: RegionRequest, mover: Combatant) -> Context | None:
    encounter = request.row(Encounter, mover.encounter_id)
    if not (encounter and encounter.is_running):
        return None
    board = board_of(request, encounter)
    loaded = next((each for each in board.seen if each == mover), None)
    return {"mover": loaded, "moves": board.options_of(loaded).moves} if loaded else None


@region("encounters/list.html#rows", *SIDES, can_see=gms, shared=True)
def encounter_list(request: RegionRequest) -> Context:
    every = Encounter.objects.filter(campaign=request.member.campaign).defer("notes").reverse()
    groups: dict[str, list[Encounter]] = {"Under way": [], "Prepared": [], "Ended": []}
    for encounter in every.prefetch_related(_foes()):
        groups.get(encounter.state.capitalize(), groups["Under way"]).append(encounter)
    return {"groups": groups}


@region(
    "encounters/encounter.html#summary", *SIDES, Rows(Foe), of=Encounter, can_see=gms, shared=True
)
def encounter_summary(request: RegionRequest, encounter: Encounter) -> Context:
    foes = encounter.foes.select_related("combatant").order_by("position")
    return {"encounter": encounter, "foes": foes}


def _foes() -> Prefetch:  # type: ignore[type-arg]
    names = Foe.objects.only("encounter", "name", "hidden")
    return Prefetch("foes", names.filter(combatant__left=False).order_by("position"))
