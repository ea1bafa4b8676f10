"""What only a GM does to combatants: adding, placing, hiding and removing them."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters import bearings
from encounters.models import Combatant, Encounter, Foe
from encounters.steps import roster, turns
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.turns import Phase
from sheets.models import Call, Character


@action(GM)
def join_fight(entry: OpenEntry, encounter: Encounter, characters: list[Character]) -> None:
    turns.during(entry, encounter)
    here = turns.present(entry, encounter)
    for character in characters:
        roster.enlist(entry, encounter, character)
    joining = [each for each in turns.present(entry, encounter) if each not in here]
    if characters and not joining:
        raise Refused(f"{characters[0]} is already in {encounter.noun}.")
    for each in joining:
        # A companion who joins along with their character gets no line of their own.
        if each.character or not any(other.character == each.player for other in joining):
            entry.say(each.body, f"joins {encounter.noun}", tag=Tag.CALL)


@action(GM)
def remove_combatant(entry: OpenEntry, combatant: Combatant) -> None:
    encounter = combatant.encounter
    turns.within(entry, encounter)
    entry.say(combatant, f"leaves {encounter.noun}")
    if combatant.foe and encounter.state == Encounter.State.PREPARED:
        entry.delete(combatant.foe)
        roster.renumber(entry, encounter)
        return
    for each in turns.present(entry, encounter):
        if each == combatant or (combatant.character and each.player == combatant.character):
            roster.excuse_initiative(entry, each)
            roster.release(entry, each)
            entry.update(each, left=True)
            if each.player and not each.player.fighting_in:
                roster.catch_breath(entry, each)


@action(GM)
def put_in_lane(entry: OpenEntry, combatant: Combatant, lane: int) -> None:
    turns.within(entry, combatant.encounter)
    if entry.update(combatant, lane=lane):
        place = bearings.place(turns.fight(entry, combatant.encounter), combatant.fighter)
        entry.say(combatant, f"is now {place}" if place else "is moved", tag=Tag.ROUTINE)


@action(GM)
def put_in_phase(entry: OpenEntry, combatant: Combatant, phase: Phase) -> None:
    turns.within(entry, combatant.encounter)
    if combatant.phase != phase or combatant.awaits_initiative:
        entry.say(combatant, f"now acts {phase.when}", tag=Tag.ROUTINE)
        roster.excuse_initiative(entry, combatant)
        turns.place_in_phase(entry, combatant, phase)


@action(GM)
def reveal_foe(entry: OpenEntry, foe: Foe) -> None:
    turns.within(entry, foe.encounter)
    if roster.reveal(entry, entry.read(Combatant, foe.combatant.pk)):
        roster.renumber(entry, foe.encounter)
        entry.say(foe, "appears")


@action(GM)
def hide_foe(entry: OpenEntry, foe: Foe) -> None:
    turns.within(entry, foe.encounter)
    waiting = foe.encounter.defences.filter(attacker__foe=foe, call__state=Call.State.OPEN)
    if any(not defence.is_void for defence in waiting):
        raise Refused(f"An attack by {foe} still waits for its defence.")
    if not foe.hidden:
        entry.say(foe, "is lost from sight")
        entry.update(foe, hidden=True)
        roster.renumber(entry, foe.encounter)


@action(GM)
def show_stats(entry: OpenEntry, foe: Foe, *, shown: bool) -> None:
    turns.within(entry, foe.encounter)
    if entry.update(foe, stats_shown=shown):
        text = f"{'shows' if shown else 'hides'} the stat block of {foe}"
        entry.say(entry.member, text, tag=Tag.ROUTINE, about=foe)
