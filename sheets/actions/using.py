"""Using gear and features outside a fight."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice, harm
from rules.attacks import Whom
from rules.edge import Edge
from sheets.models import Character, Item
from sheets.models.thing import Kind
from sheets.steps import afflictions, corruption, identification, rolls, supplies, wounds


@action(keeper_of("item"), target="patients")
def use_item(entry: OpenEntry, item: Item, patients: list[Character] | None = None) -> None:
    """The test, damage or healing, and every cost, in one entry. Healing goes to `patients`."""
    character, is_unknown = item.character, item.is_unidentified
    wounds.check_alive(character)
    entry.insist(character, item.why_not_use)
    if character.hp == 0 and item.takes_a_turn:
        entry.insist(character, "is Out of Action")
    with identification.in_truth(entry, item):
        if is_unknown and item.why_not_use:
            identification.try_in_vain(entry, item, item.why_not_use)
        else:
            _use(entry, item, patients)


def _use(entry: OpenEntry, item: Item, patients: list[Character] | None) -> None:
    character = item.character
    passed, critical, edge = True, False, Edge.NONE
    if ability := item.tested_ability:
        passes, fails = ("hits", "misses") if item.kind == Kind.WEAPON else ("succeeds", "fails")
        test = character.test(ability, entry.influence(), purpose=item.purpose)
        outcome = rolls.roll(entry, character, test, passes, fails, what=f"with {item.noun}")
        passed, critical = outcome.passed, outcome.critical_success
    else:
        edge = entry.edge() if item.damage or item.healing or item.usage_die else edge
        # For a plain supply, the usage die's own line says it all.
        if item.takes_a_turn or item.uses_per_rest or not item.usage_die:
            entry.say(character, f"uses {item.noun}")
    if passed and item.damage:
        roll = harm.roll_damage(dice.parse(item.damage), entry.roller, edge, critical=critical)
        text = f"deals {entry.amount(roll.total)} damage"
        entry.say(character, text, roll.working, dice=roll.dice, tag=Tag.HARM)
    if passed and item.attack.helps:
        for patient in entry.recording.each(patients or [character]):
            if item.healing:
                roll = dice.parse(item.healing).roll(entry.roller, "healing", edge)
                wounds.heal(entry, patient, entry.amended(roll))
            afflictions.bestow(entry, patient, item.attack, Whom.FRIEND, entry.roller)
    if passed or item.attack.is_hostile:
        afflictions.bestow(entry, character, item.attack, Whom.USER, entry.roller)
    supplies.pay_for(entry, item, edge)


@action(keeper_of("item"))
def roll_ammunition(entry: OpenEntry, item: Item) -> None:
    wounds.check_alive(item.character)
    if not (item.fired and item.usage_die):
        raise Refused(f"{item} has already been rolled.")
    supplies.roll_usage(entry, item, entry.edge())


@action(keeper_of("item"))
def bind(entry: OpenEntry, item: Item) -> None:
    wounds.check_alive(item.character)
    if item.bound or not item.binding_cost:
        raise Refused(f"{item} needs no binding.")
    entry.update(item, bound=True)
    # Undoing this must not break the bond of a later holder.
    entry.rely_on(item, "character_id")
    entry.say(item.character, f"binds {item.noun}", tag=Tag.CORRUPTION)
    roll = dice.parse(item.binding_cost).roll(entry.roller, "corruption")
    roll = entry.amended(roll)
    corruption.gain(entry, item.character, roll, f"A bond with {item.noun}", permanent=True)
