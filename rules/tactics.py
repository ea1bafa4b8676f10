"""What a creature does when nobody decides for it. The game does not say, so this is a ruling."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from rules.attacks import Attack
from rules.distance import Band
from rules.fight import Fight
from rules.fighters import Choice, Fighter
from rules.turns import Turn

# How often each fighter, by id, has been attacked in this phase.
Attacked = Counter[UUID]


class Plan(NamedTuple):
    """An attack on the target or, with no `choice`, a step of one lane toward it."""

    target: Fighter
    choice: Choice | None


def plan(fight: Fight, creature: Fighter, attacked: Attacked) -> Plan | None:
    """The next thing that a creature does with its turn."""
    target = _target_of(fight, creature, attacked)
    return plan_against(creature, target, fight.round) if target else None


def plan_against(creature: Fighter, target: Fighter, round_number: int) -> Plan | None:
    if creature.may_act and (choice := attack_on(creature, target, round_number)):
        return Plan(target, choice)
    if target.lane == creature.lane or creature.turn.why_not_move():
        return None
    attacks = [each.attack for each in creature.attacks]
    return Plan(target, None) if gains_by_moving(attacks, creature.band_to(target)) else None


def spread(fight: Fight, pack: Sequence[Fighter]) -> Iterator[Fighter | None]:
    """The target that each would pick, or None if it cannot reach one."""
    attacked: Attacked = Counter()
    for creature in pack:
        target = _target_of(fight, creature, attacked)
        if target and attack_on(creature, target, fight.round):
            attacked[target.id] += 1
            yield target
        else:
            yield None


def attack_on(creature: Fighter, target: Fighter, round_number: int) -> Choice | None:
    choices = creature.attacks
    picked = pick_attack(
        [each.attack for each in choices], creature.band_to(target), creature.turn, round_number
    )
    return next((each for each in choices if each.attack is picked), None)


def _target_of(fight: Fight, creature: Fighter, attacked: Attacked) -> Fighter | None:
    if not (nearest := nearest_to(fight, creature)):
        return None
    return nearest[pick_target([attacked[enemy.id] for enemy in nearest], fight.round)]


def nearest_to(fight: Fight, creature: Fighter) -> list[Fighter]:
    """The enemies in the nearest band that holds any. It goes for one of these."""
    enemies = fight.enemies_of(creature)
    return [each for each in enemies if creature.band_to(each) is creature.band_to(enemies[0])]


def pick_target(times_attacked: Sequence[int], round_number: int = 1) -> int:
    """The place of the least pressed. Equals take it in turns, round by round, or a lone foe would
    hound whoever is listed first."""
    least, place = min(times_attacked), -1
    for _ in range(max(0, round_number - 1) % times_attacked.count(least) + 1):
        place = times_attacked.index(least, place + 1)
    return place


def pick_attack(
    attacks: Sequence[Attack], band: Band, turn: Turn, round_number: int = 1
) -> Attack | None:
    """The first that reaches, and with several attacks a turn, each in order.

    A power opens every second round, and is otherwise used only when no blow would reach.
    """
    reaching = [attack for attack in attacks if _reaches(attack, band, turn)]
    powers = [attack for attack in reaching if _is_power(attack)]
    blows = [attack for attack in reaching if attack not in powers]
    if powers and (not blows or (round_number % 2 == 0 and not turn.actions)):
        return powers[(round_number - 1) // 2 % len(powers)]
    return blows[turn.actions % len(blows)] if blows else None


def gains_by_moving(attacks: Sequence[Attack], band: Band) -> bool:
    """An archer who can shoot from where it stands stays there. A power holds back only a
    creature that has nothing else."""
    blows = [attack for attack in attacks if not _is_power(attack)] or attacks
    return all(attack.closes_in(band) or attack.out_of_reach(band) for attack in blows)


def _is_power(attack: Attack) -> bool:
    return bool(attack.resisted_by or attack.on_all)


def _reaches(attack: Attack, band: Band, turn: Turn) -> bool:
    if not attack.harms(friend=False) or (attack.on_all and not attack.falls_across(band)):
        return False
    return not attack.why_not_at("", band, turn, as_reaction=False)
