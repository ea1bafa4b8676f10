"""Attacking, casting and defending."""

from dataclasses import replace

from campaigns.models import Tag
from campaigns.refusals import Gone, NotAllowed, Refused
from encounters.models import Combatant, Defence, Encounter
from encounters.models.creature import AttackChoice
from encounters.steps import attacking, defending, turns
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from rules.rollers import RandomRoller
from sheets.models import Call, Item
from sheets.steps import calls


@action(keeper_of("attacker"), target="targets")
def attack(
    entry: OpenEntry,
    attacker: Combatant,
    key: str,
    targets: list[Combatant],
    improvised: list[str] | None = None,
    *,
    outright: bool = False,
) -> None:
    """Use a weapon, a feature or a creature's attack. `improvised` is a name, reach and damage."""
    if outright and not entry.member.is_gm:
        raise NotAllowed("Only a GM can skip the defence.")
    turns.during(entry, attacker.encounter)
    choice = _choice(entry, attacker, key, improvised)
    if choice.attack.takes_target and not targets:
        raise Refused(f"{choice} needs a target.")
    if any(t.encounter != attacker.encounter or (t.is_hidden and attacker.player) for t in targets):
        raise Gone
    if choice.item and choice.item.is_unidentified:
        attacking.try_unknown(entry, attacker, choice.item, targets, outright=outright)
    else:
        attacking.attack(entry, attacker, choice, targets, outright=outright)


@action(keeper_of("defence"))
def defend(entry: OpenEntry, defence: Defence, guard: str = "") -> None:
    """With no `guard` it takes the better one, as when the GM rolls for someone."""
    _check_waiting(entry, defence)
    defending.roll(entry, defence, guard)


def answer_waiting(entry: OpenEntry) -> None:
    """Choosing a standing defence also answers the attacks that wait, each in its own entry."""
    chose = [c.row for c in entry.changes if "standing_defence" in c.altered and c.before]
    if entry.corrects or not chose:
        return
    waiting = Defence.objects.filter(call__character__in=chose, call__state=Call.State.OPEN)
    roller = RandomRoller() if entry.intent.own_dice else entry.intent.roller
    for defence in waiting.filter(encounter__state=Encounter.State.RUNNING):
        if defence.call.character.standing_defence and not defence.is_void:
            defend(Intent(entry.member, roller), defence, defence.standing_guard)


@action(GM)
def apply_hit(entry: OpenEntry, defence: Defence) -> None:
    _check_waiting(entry, defence)
    defending.take_hit(entry, defence, "Without a roll")


@action(GM)
def cancel_defence(entry: OpenEntry, defence: Defence) -> None:
    _check_waiting(entry, defence)
    calls.cancel(entry, defence.call)
    entry.say(defence.target, f"is spared {defence}", tag=Tag.ROUTINE)


def _choice(
    entry: OpenEntry, attacker: Combatant, key: str, improvised: list[str] | None
) -> AttackChoice:
    choice = attacker.choice(key)
    if choice is None:
        raise Gone
    if improvised:
        name, reach, damage = improvised
        made_up = replace(choice.attack, name=name, reach=reach, damage=damage)
        return AttackChoice.by_hand(key, made_up)
    return replace(choice, item=entry.read(Item, choice.item.pk)) if choice.item else choice


def _check_waiting(entry: OpenEntry, defence: Defence) -> None:
    if defence.target.is_gone:
        raise Refused(f"{defence.target} is no longer in the fight.")
    if defence.is_void:
        raise Refused(f"{defence.attacker} has fallen, so that attack no longer waits.")
    calls.still_open([defence.call])
    turns.during(entry, defence.encounter)
