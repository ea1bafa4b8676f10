"""A fight on one character's sheet, and the tools of a player who has no GM."""

from encounters import waiting
from encounters.alone import has_no_secrets, plays_alone
from encounters.models import Combatant, Encounter, Foe
from encounters.own_fight import OwnFight
from encounters.regions.boards import (
    PLACES,
    SIDES,
    TURNS,
    board_of,
    lanes_context,
    pace_context,
    unfinished,
)
from encounters.tokens import Looks
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from engine.web.shortcuts import CHANCE_OPTIONS
from rules.oracle import Odds
from sheets.models import Call, Character
from sheets.regions.party import CHARACTERS
from sheets.regions.sheet import ITEMS, STIGMAS, own, sheet_context

# Another character's move or attack is not among these, so it renders nothing on this sheet.
OWN_TURN = (
    *SIDES,
    Rows(Combatant, counters=["lane"], unowned=True),
    *(Rows(model, own=True) for model in (Combatant, Call)),
    ITEMS,
    STIGMAS,
)


@region("encounters/turn/shortcut.html", *OWN_TURN, of=Character, slot="prompts")
def turn_shortcut(request: RegionRequest, character: Character) -> Context | None:
    return fight_of(request, character)


@region(
    "encounters/turn/prompts.html",
    *OWN_TURN,
    of=Character,
    choices=CHANCE_OPTIONS,
    slot="prompts",
)
def fight_prompts(request: RegionRequest, character: Character) -> Context | None:
    return fight_of(request, character)


@region("encounters/turn/elsewhere.html", CHARACTERS, of=Character, slot="prompts")
def other_characters(request: RegionRequest, character: Character) -> Context | None:
    """So that only a player of several characters pays for the region inside."""
    member = request.member
    if character.owner_id != member.pk or member.campaign.finished:
        return None
    has_others = member.characters.living().exclude(pk=character.pk).exists()
    return {"character": character} if has_others else None


@region("encounters/turn/elsewhere.html#awaited", *TURNS, of=Character)
def awaited_elsewhere(request: RegionRequest, character: Character) -> Context | None:
    """The way to another of the viewer's characters, once nothing waits on this one."""
    awaited = list(waiting.of_characters(request.member.characters.living()))
    if not awaited or any(each.character == character for each in awaited):
        return None
    return {"awaited": awaited[0]}


@region("encounters/turn/scene.html", *OWN_TURN, of=Character, choices=CHANCE_OPTIONS, slot="scene")
def own_fight(request: RegionRequest, character: Character) -> Context | None:
    context = fight_of(request, character)
    return context and context | {"plays_alone": plays_alone(request.member, character)}


@region(
    "encounters/fight/seen_foes.html#looks",
    Rows(Foe, own=True),
    Rows(Encounter),
    of=Foe,
    shared=True,
)
def foe_looks(request: RegionRequest, foe: Foe) -> Context:
    return {"token": Looks.of(foe, request.member)}


@region("encounters/turn/tray.html#aid", *PLACES, Rows(Combatant, own=True), of=Character)
def aid_options(request: RegionRequest, character: Character) -> Context | None:
    """They depend on where the fallen lie, which the rest of the turn does not."""
    return fight_of(request, character)


@region("encounters/turn/scene.html#more", *PLACES, of=Character, choices=["from"])
def more_of_the_fight(request: RegionRequest, character: Character) -> Context | None:
    if not (context := fight_of(request, character)):
        return None
    fight = context["fight"]
    own_place = str(fight.combatant.pk) if fight.combatant else ""
    return context | lanes_context(request, fight.board.encounter, own_place)


@region("encounters/alone/pace.html", *TURNS, of=Encounter, can_see=gms, shared=True)
def pace(request: RegionRequest, encounter: Encounter) -> Context:
    return pace_context(request, encounter)


@region("encounters/alone/pace.html#menu", *TURNS, of=Encounter, can_see=gms, shared=True)
def fight_menu(request: RegionRequest, encounter: Encounter) -> Context:
    return {"board": board_of(request, encounter), "encounter": encounter}


@region("encounters/alone/tools.html#styles", CHARACTERS, can_see=gms, slot="bar-links")
def no_secrets(request: RegionRequest) -> Context | None:
    """An entry's HTML is kept for good, so it is styles that hide the marks of secrecy."""
    return {} if has_no_secrets(request.member) else None


@region(
    "encounters/alone/tools.html",
    own(),
    Rows(Encounter),
    of=Character,
    can_see=gms,
    slot="scene",
)
def lone_tools(request: RegionRequest, character: Character) -> Context | None:
    if character.deleted or not plays_alone(request.member, character):
        return None
    paused = [each for each in unfinished(request) if each.state == Encounter.State.PAUSED]
    return {"character": character, "odds": list(Odds), "paused": paused}


def fight_of(request: RegionRequest, character: Character) -> Context | None:
    if not (character.is_living and character.fighting_in):
        return None
    context = sheet_context(request, character)
    encounter = request.row(Encounter, character.fighting_in)
    if not (context and encounter):
        return None
    return context | {
        "fight": request.once(OwnFight, context["sheet"], board_of(request, encounter))
    }
