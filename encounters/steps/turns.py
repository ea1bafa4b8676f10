"""The clock of a fight: what a turn spends, and what happens as one starts and ends."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters.models import Combatant, Encounter
from engine.log.open_entry import OpenEntry
from rules import hindrances
from rules.effects import Lasts
from rules.fight import Fight
from rules.hindrances import Hindrance
from rules.turns import Phase
from sheets.steps import afflictions, effects, wounds

# A combatant's round before anything has happened in it.
FRESH = {
    "moved": False,
    "actions": 0,
    "reacted": False,
    "done": False,
    "did": "",
    "turn_started": False,
    "turn_ended": False,
}


def within(entry: OpenEntry, encounter: Encounter, *states: Encounter.State) -> None:
    """Every action of a fight starts here, which ties its undoing to the phase that it was in."""
    allowed = states or set(Encounter.State) - {Encounter.State.ENDED}
    if encounter.state not in allowed:
        state = "has not started" if encounter.state == Encounter.State.PREPARED else None
        raise Refused(f"{encounter} {state or f'is {encounter.state}'}.")
    entry.rely_on(encounter, "state", "round", "phase")


def during(entry: OpenEntry, encounter: Encounter) -> None:
    within(entry, encounter, Encounter.State.RUNNING)


def present(entry: OpenEntry, encounter: Encounter) -> list[Combatant]:
    """The fight's rows are read once, however many steps of an action ask."""
    known = entry.read_once(Combatant, encounter.pk, encounter.everyone)
    here = (each for each in known if each.encounter_id == encounter.pk and not each.is_gone)
    return sorted(here, key=lambda each: each.order)


def fight(entry: OpenEntry, encounter: Encounter) -> Fight:
    return encounter.fight(present(entry, encounter))


def spend_action(entry: OpenEntry, combatant: Combatant, did: str) -> None:
    """An action that is not an attack takes the place of all of a creature's attacks."""
    entry.insist(combatant, combatant.turn.why_not_act())
    actions = max(combatant.actions + 1, combatant.fighter.actions_allowed)
    entry.update(combatant, actions=actions, did=did)


def place_in_phase(entry: OpenEntry, combatant: Combatant, phase: Phase) -> None:
    """A character takes their companions along."""
    group = [combatant]
    if combatant.character:
        everyone = present(entry, combatant.encounter)
        group += [c for c in everyone if c.companion and c.player == combatant.character]
    for each in group:
        entry.update(each, phase=phase)
        if each.turn.is_now:
            start_turn(entry, each)


def advance(entry: OpenEntry, encounter: Encounter) -> None:
    everyone = present(entry, encounter)
    path = encounter.fight(everyone).next_phases
    entry.say(f"Round {path[-1][0]}", f"· {path[-1][1].capitalize()}", tag=Tag.PHASE)
    for number, opening in path:
        for combatant in everyone:
            if combatant.turn.is_now:
                end_turn(entry, combatant)
        if number != encounter.round:
            start_round(entry, encounter)
        entry.update(encounter, round=number, phase=opening)
        for combatant in entry.recording.in_turn(everyone):
            if combatant.turn.is_now:
                start_turn(entry, combatant)


def start_round(entry: OpenEntry, encounter: Encounter) -> None:
    # Those who have left count too, since they may come back.
    absent = encounter.combatants.filter(left=True, foe=None)
    for combatant in entry.read_all([*encounter.everyone(), *absent]):
        entry.update(combatant, **FRESH)


def start_turn(entry: OpenEntry, combatant: Combatant) -> None:
    if entry.update(combatant, turn_started=True):
        body = combatant.body
        # Amending an earlier blow may light or put out a fire, and then this tick must change too.
        entry.rely_on(body, "ongoing")
        for source in list(body.ongoing):
            if body.hp > 0:
                wounds.tick(entry, body, source)


def end_turn(entry: OpenEntry, combatant: Combatant) -> None:
    if entry.update(combatant, turn_ended=True):
        body = combatant.body
        entry.rely_on(body, "hindered", "effects")
        effects.let_pass(entry, [body], Lasts.ROUNDS)
        left = hindrances.count_down(body.hindered)
        for name in sorted(body.hindered.keys() - left.keys()):
            afflictions.unhinder(entry, body, Hindrance(name))
        entry.update(body, hindered=left)
