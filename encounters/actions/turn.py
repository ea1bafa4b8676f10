"""What a combatant does with a turn, besides attacking."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters.models import Combatant
from encounters.steps import moving, turns
from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character


@action(keeper_of("combatant"))
def move(entry: OpenEntry, combatant: Combatant, step: int) -> None:
    """One lane either way. With distance off it only spends the move."""
    turns.during(entry, combatant.encounter)
    moving.move(entry, combatant, step)


@action(keeper_of("combatant"))
def stand_up(entry: OpenEntry, combatant: Combatant) -> None:
    turns.during(entry, combatant.encounter)
    moving.stand_up(entry, combatant)


@action(keeper_of("combatant"))
def aid(entry: OpenEntry, combatant: Combatant, patient: Combatant) -> None:
    turns.during(entry, combatant.encounter)
    fallen = patient.character if patient.encounter == combatant.encounter else None
    if not fallen or fallen.hp > 0 or fallen.fate or patient == combatant:
        raise Refused(f"{patient} needs no aid from {combatant}.")
    entry.insist(combatant, combatant.fighter.why_not_aid(patient.fighter))
    turns.spend_action(entry, combatant, f"aided {patient}")
    entry.update(fallen, fate=Character.Fate.AIDED)
    entry.say(combatant, f"aids {patient}", tag=Tag.HEALING)
    entry.say(fallen, "may roll Out of Action", tag=Tag.CALL)


@action(keeper_of("combatant"))
def improvise(entry: OpenEntry, combatant: Combatant, text: str) -> None:
    """An action in the player's own words."""
    turns.during(entry, combatant.encounter)
    turns.spend_action(entry, combatant, "acted")
    entry.say(combatant, f"acts: {text}")


@action(keeper_of("combatant"))
def finish_turn(entry: OpenEntry, combatant: Combatant) -> None:
    turns.during(entry, combatant.encounter)
    if not combatant.turn.is_now:
        raise Refused(f"It is not the turn of {combatant}.")
    if _finish(entry, combatant):
        entry.say(combatant, "is done", tag=Tag.ROUTINE)
    # A companion that has acted ends its turn with its owner, which spares them a tap each round.
    for other in turns.present(entry, combatant.encounter) if combatant.character else ():
        if other.companion and other.player == combatant.character and other.actions:
            _finish(entry, other)


def _finish(entry: OpenEntry, combatant: Combatant) -> bool:
    # Whoever gets a move or an action back by Undo gets the turn back to spend it in.
    entry.rely_on(combatant, "moved", "actions")
    return entry.update(combatant, done=True)
