"""A fight's course: start, initiative, phases, pause and end."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters.models import Combatant, Encounter
from encounters.steps import roster, staging, turns
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.turns import Phase
from sheets.models import Call, Character
from sheets.steps import calls, rolls

State = Encounter.State


@action(GM)
def start(entry: OpenEntry, encounter: Encounter, characters: list[Character]) -> None:
    staging.begin(entry, encounter, characters)


@action(GM)
def call_initiative(entry: OpenEntry, encounter: Encounter) -> None:
    turns.during(entry, encounter)
    for combatant in turns.present(entry, encounter):
        roster.call_initiative(entry, combatant)
    entry.say(entry.member, "calls for initiative again", tag=Tag.CALL)


@action(keeper_of("combatants"))
def roll_initiative(entry: OpenEntry, combatants: list[Combatant]) -> None:
    waiting = {c.initiative: c for c in combatants if c.initiative and c.initiative.is_open}
    if not waiting:
        raise Refused("Initiative has already been rolled.")
    for call in entry.recording.each(waiting, name=waiting.get):
        combatant = waiting[call]
        turns.during(entry, combatant.encounter)
        test = call.test(entry.influence())
        outcome = rolls.roll(entry, combatant.body, test, "acts first", "acts last", "Initiative")
        calls.close(entry, call, passed=outcome.passed)
        turns.place_in_phase(entry, combatant, Phase.from_initiative(passed=outcome.passed))


@action(GM)
def next_phase(entry: OpenEntry, encounter: Encounter, round_number: int, phase: Phase) -> None:
    """It names the phase that it ends, so two GMs who press together advance it once."""
    turns.during(entry, encounter)
    if (encounter.round, encounter.phase) != (round_number, phase):
        raise Refused("The fight has already moved on.")
    turns.advance(entry, encounter)


@action(GM)
def pause(entry: OpenEntry, encounter: Encounter) -> None:
    turns.during(entry, encounter)
    entry.update(encounter, state=State.PAUSED)
    for combatant in entry.read_all(encounter.everyone()):
        roster.release(entry, combatant)
    entry.say(encounter, "is paused")


@action(GM)
def resume(entry: OpenEntry, encounter: Encounter) -> None:
    turns.within(entry, encounter, State.PAUSED)
    entry.update(encounter, state=State.RUNNING)
    for combatant in entry.read_all(encounter.everyone()):
        # Someone deleted or retired keeps their place, in case they come back.
        if (character := combatant.character) and not (combatant.is_gone and character.fighting_in):
            roster.claim(entry, encounter, character)
    entry.say(encounter, "goes on")


@action(GM)
def end(entry: OpenEntry, encounter: Encounter) -> None:
    turns.within(entry, encounter, State.RUNNING, State.PAUSED)
    entry.say(encounter, "ends", *_summary(entry, encounter), tag=Tag.FIGHT_END)
    entry.update(encounter, state=State.ENDED)
    for defence in entry.read_all(encounter.defences.filter(call__state=Call.State.OPEN)):
        calls.cancel(entry, defence.call)
    for combatant in entry.read_all(encounter.everyone()):
        roster.excuse_initiative(entry, combatant)
        roster.release(entry, combatant)
        # Someone who went on to another fight while this one was paused is still in danger.
        if combatant.player and not (combatant.is_gone or combatant.player.fighting_in):
            roster.catch_breath(entry, combatant)


def _summary(entry: OpenEntry, encounter: Encounter) -> list[str]:
    took_part = entry.read_all(encounter.combatants.select_related("foe", "character", "companion"))
    seen = sorted((c for c in took_part if not c.is_hidden), key=lambda c: c.order)
    groups = {
        "Defeated": [c for c in seen if not c.with_party and c.body.hp == 0],
        "Still standing": [c for c in seen if not c.with_party and c.body.hp > 0 and not c.left],
        "Fallen": [c for c in seen if c.with_party and c.body.hp == 0],
    }
    rounds = f"{encounter.round} round{'s' * (encounter.round != 1)}"
    return [rounds, *(f"{title}: {_names(group)}" for title, group in groups.items() if group)]


def _names(combatants: list[Combatant]) -> str:
    return ", ".join(map(str, combatants))
