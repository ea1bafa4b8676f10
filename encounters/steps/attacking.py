"""Using a weapon, a feature or a creature's attack on some targets, and what that spends."""

from dataclasses import replace

from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.text.names import without_article
from encounters.models import Combatant
from encounters.models.creature import AttackChoice
from encounters.steps import blows, defending, roster, turns
from engine.log.open_entry import OpenEntry
from rules.attacks import Whom
from sheets.models import Item
from sheets.steps import afflictions, identification, supplies


def attack(
    entry: OpenEntry,
    attacker: Combatant,
    choice: AttackChoice,
    targets: list[Combatant],
    *,
    outright: bool = False,
) -> None:
    if choice.attack.on_all:
        reached = turns.fight(entry, attacker.encounter).within_reach(attacker.fighter, choice)
        targets = [entry.read(Combatant, each.id) for each in reached] or targets
        if not targets:
            raise Refused(f"Nobody is within reach of {attacker}’s {without_article(choice)}.")
    for combatant in (attacker, *targets):
        if roster.reveal(entry, combatant):
            entry.say(combatant, "appears")
    entry.insist(attacker, attacker.fighter.why_not(choice))
    for reason in attacker.fighter.objections(choice, [each.fighter for each in targets]):
        entry.insist(attacker, reason)
    _carry_out(entry, attacker, choice, targets, outright=outright)


def try_unknown(
    entry: OpenEntry, attacker: Combatant, item: Item, targets: list[Combatant], *, outright: bool
) -> None:
    """An unidentified thing is allowed or stopped by its looks, and always takes the action."""
    looks = AttackChoice.of(item)
    entry.insist(attacker, attacker.fighter.why_not(looks))
    entry.insist(attacker, looks.attack.why_not_at_many(len(targets)))
    with identification.in_truth(entry, item):
        real = replace(AttackChoice.of(item), is_reaction=False)
        objections = attacker.fighter.objections(real, [each.fighter for each in targets])
        if reason := real.why_not_use or next(filter(None, objections), ""):
            _spend(entry, attacker, looks, [])
            identification.try_in_vain(entry, item, reason)
        else:
            _carry_out(entry, attacker, real, targets, outright=outright)


def _carry_out(
    entry: OpenEntry,
    attacker: Combatant,
    choice: AttackChoice,
    targets: list[Combatant],
    *,
    outright: bool,
) -> None:
    closed_in = _spend(entry, attacker, choice, targets)
    victims = [target for target in targets if attacker.fighter.harms(choice, target.fighter)]
    if (ability := choice.attack.resisted_by) and not outright:
        whom = ", ".join(map(str, victims))
        entry.say(attacker, f"uses {choice.noun}", f"{ability} resists it", whom, tag=Tag.CALL)
    for victim in entry.recording.each(victims):
        if defence := blows.strike(entry, attacker, choice, victim, outright=outright):
            defending.ask_or_answer(entry, defence)
    if len(victims) < len(targets) or not targets:
        blows.help_or_use(entry, attacker, choice, [t for t in targets if t not in victims])
    if choice.attack.is_hostile:
        afflictions.bestow(entry, attacker.body, choice.attack, Whom.USER, entry.roller)
    defending.drop_attacks_of_the_fallen(entry, victims)
    if closed_in or choice.is_reaction:
        aside = "A reaction" if choice.is_reaction else f"{attacker} closed in"
        entry.say("", aside, tag=Tag.ASIDE, about=attacker)
    if choice.item:
        supplies.pay_for(entry, choice.item)


def _spend(
    entry: OpenEntry, attacker: Combatant, choice: AttackChoice, targets: list[Combatant]
) -> bool:
    """Spend the action or reaction, and the move if needed. Returns whether it closed in."""
    if reached := attacker.fighter.closes_in_on(choice, [each.fighter for each in targets]):
        entry.update(attacker, lane=reached.lane, moved=True)
    if choice.is_reaction:
        entry.update(attacker, reacted=True)
    else:
        did = "attacked" if choice.attack.is_hostile else f"used {choice.noun}"
        entry.update(attacker, actions=attacker.actions + 1, did=did)
    return bool(reached)
