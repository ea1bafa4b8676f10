"""Using a weapon, a feature or a creature's attack on some targets, and what that spends."""

import copy
from collections.abc import Iterator

from campaigns.log.open_entry import OpenEntry
from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.text.names import without_article
from encounters import attack_choices
from encounters.models import Combatant
from encounters.models.creature import AttackChoice
from encounters.steps import blows, defending, roster, turns
from sheets.models import Item
from sheets.steps import identification, supplies


def attack(
    entry: OpenEntry,
    attacker: Combatant,
    choice: AttackChoice,
    targets: list[Combatant],
    *,
    outright: bool = False,
) -> None:
    if choice.attack.on_all:
        targets = _all_within_reach(entry, attacker, choice) or targets
        if not targets:
            raise Refused(f"Nobody is within reach of {attacker}’s {without_article(choice)}.")
    for combatant in (attacker, *targets):
        if roster.reveal(entry, combatant):
            entry.say(combatant, "appears")
    entry.insist(attacker, attack_choices.why_not(attacker, choice))
    for reason in _objections(attacker, choice, targets):
        entry.insist(attacker, reason)
    _carry_out(entry, attacker, choice, targets, outright=outright)


def try_unknown(
    entry: OpenEntry, attacker: Combatant, item: Item, targets: list[Combatant], *, outright: bool
) -> None:
    """An unidentified thing is allowed or stopped by its looks, and always takes the action."""
    looks = AttackChoice.of(item)
    entry.insist(attacker, attack_choices.why_not(attacker, looks))
    entry.insist(attacker, looks.attack.why_not_at_many(len(targets)))
    with identification.in_truth(entry, item):
        real = AttackChoice(looks.key, item.attack, item=item)
        reasons = [item.why_not_use, *_objections(attacker, real, targets)]
        if reason := next(filter(None, reasons), ""):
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
    victims = [target for target in targets if attack_choices.harms(attacker, choice, target)]
    if (ability := choice.attack.resisted_by) and not outright:
        whom = ", ".join(map(str, victims))
        entry.say(attacker, f"uses {choice.noun}", f"{ability} resists it", whom, tag=Tag.CALL)
    for victim in entry.recording.each(victims):
        if defence := blows.strike(entry, attacker, choice, victim, outright=outright):
            defending.ask_or_answer(entry, defence)
    if len(victims) < len(targets) or not targets:
        blows.help_or_use(entry, attacker, choice, [t for t in targets if t not in victims])
    defending.drop_attacks_of_the_fallen(entry, victims)
    if closed_in or choice.is_reaction:
        aside = "A reaction" if choice.is_reaction else f"{attacker} closed in"
        entry.say("", aside, tag=Tag.ASIDE, about=attacker)
    if choice.item:
        supplies.pay_for(entry, choice.item)


def _all_within_reach(
    entry: OpenEntry, attacker: Combatant, choice: AttackChoice
) -> list[Combatant]:
    everyone = turns.present(entry, attacker.encounter)
    enemies = (c for c in everyone if c.with_party != attacker.with_party and not c.is_hidden)
    return [c for c in enemies if c.body.hp and choice.attack.falls_across(attacker.band_to(c))]


def _objections(
    attacker: Combatant, choice: AttackChoice, targets: list[Combatant]
) -> Iterator[str]:
    """What the rules have against using it on these targets. Some may be blank."""
    victims = sum(attack_choices.harms(attacker, choice, target) for target in targets)
    yield choice.attack.why_not_at_many(victims)
    if not (nearest := _nearest(attacker, targets)):
        return
    yield attack_choices.why_not_at(attacker, choice, nearest)
    if _closes_in(attacker, choice, nearest):
        attacker = copy.copy(attacker)
        attacker.lane, attacker.moved = nearest.lane, True
    for target in targets:
        if target == nearest:
            continue
        band = attacker.band_to(target)
        if choice.attack.falls_across(band):
            yield attack_choices.why_not_at(attacker, choice, target)
        else:
            yield f"is {band} from {target}, which {choice.noun} does not reach"


def _spend(
    entry: OpenEntry, attacker: Combatant, choice: AttackChoice, targets: list[Combatant]
) -> bool:
    """Spend the action or reaction, and the move if needed. Returns whether it closed in."""
    nearest = _nearest(attacker, targets)
    closes_in = bool(nearest and _closes_in(attacker, choice, nearest))
    if nearest and closes_in:
        entry.update(attacker, lane=nearest.lane, moved=True)
    if choice.is_reaction:
        entry.update(attacker, reacted=True)
    else:
        did = "attacked" if choice.attack.is_hostile else f"used {choice.noun}"
        entry.update(attacker, actions=attacker.actions + 1, did=did)
    return closes_in


def _nearest(attacker: Combatant, targets: list[Combatant]) -> Combatant | None:
    return min(targets, key=lambda target: abs(target.lane - attacker.lane), default=None)


def _closes_in(attacker: Combatant, choice: AttackChoice, target: Combatant) -> bool:
    return not choice.is_reaction and choice.attack.closes_in(attacker.band_to(target))
