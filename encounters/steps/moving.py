"""Getting about, at the cost of a move or an action."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters import bearings
from encounters.models import Combatant
from encounters.steps import turns
from engine.log.open_entry import OpenEntry
from rules.distance import LANES
from rules.hindrances import Hindrance
from sheets.steps import afflictions


def move(entry: OpenEntry, combatant: Combatant, step: int) -> None:
    lane = combatant.lane + (step if combatant.encounter.uses_distance else 0)
    if lane not in LANES:
        raise Refused(f"{combatant} is at the edge. Any further is leaving the fight.")
    entry.insist(combatant, combatant.turn.why_not_move())
    told = bearings.move(turns.fight(entry, combatant.encounter), combatant.fighter, step).told
    entry.update(combatant, lane=lane, moved=True)
    entry.say(combatant, told, tag=Tag.ROUTINE)


def stand_up(entry: OpenEntry, combatant: Combatant) -> None:
    if Hindrance.PRONE not in combatant.body.hindrances:
        raise Refused(f"{combatant} is not Prone.")
    turns.spend_action(entry, combatant, "stood up")
    afflictions.unhinder(entry, combatant.body, Hindrance.PRONE, "stands up")
