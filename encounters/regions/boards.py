"""The rows that feed a fight's regions, and loading them once for all of those."""

from campaigns.models import Campaign
from encounters.board import Board
from encounters.lanes import Lanes
from encounters.models import Combatant, Defence, Encounter, Foe
from engine.live.regions import Context, RegionRequest
from engine.live.revisions import Rows
from sheets.models import Call, Character, Companion, Item

# Who is in a fight, and who is down. An ordinary hit or move changes none of this.
SIDES = (
    Rows(Encounter),
    Rows(Character, counters=["effects"]),
    *(Rows(model, counters=()) for model in (Combatant, Foe, Companion)),
)
PLACES = (*SIDES, Rows(Combatant, counters=["lane"]))
WAITING = (Rows(Call), Rows(Defence))
TURNS = (*PLACES, *WAITING, Rows(Combatant), Rows(Foe), Rows(Item, counters=()))


def board_of(request: RegionRequest, encounter: Encounter) -> Board:
    everyone = request.load(_everyone, encounter)
    request.keep(row for each in everyone for row in (each, each.foe) if row)
    return request.once(Board, encounter, request.member, everyone)


def lanes_context(request: RegionRequest, encounter: Encounter, measure_from: str = "") -> Context:
    board = board_of(request, encounter)
    return {"board": board, "lanes": Lanes(board, request.choices.get("from", measure_from))}


def pace_context(request: RegionRequest, encounter: Encounter) -> Context:
    board = board_of(request, encounter)
    sides = {creature.with_party for creature in board.fight.creatures_to_act}
    label = "Foes act" if False in sides else "Allies act" if sides else ""
    return {"board": board, "creatures_act": label}


def unfinished(request: RegionRequest) -> list[Encounter]:
    found = [e for e in request.load(_not_ended) if request.member.hears(e.audience)]
    request.keep(found)
    return found


def running(request: RegionRequest) -> list[Encounter]:
    return [encounter for encounter in unfinished(request) if encounter.is_running]


def _not_ended(campaign: Campaign) -> list[Encounter]:
    return list(Encounter.objects.filter(campaign=campaign).exclude(state=Encounter.State.ENDED))


def _everyone(campaign: Campaign, encounter: Encounter) -> tuple[Combatant, ...]:
    return tuple(encounter.everyone())
