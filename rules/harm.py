"""Damage, armor, ongoing damage and getting back up."""

from dataclasses import dataclass
from enum import StrEnum

from rules import dice
from rules.edge import Edge
from rules.expressions import Die, Expression, Roll
from rules.rollers import Roller


class ArmorRule(StrEnum):
    REDUCE = "reduce"
    POOL = "pool"
    OFF = "off"


@dataclass(frozen=True)
class Soak:
    """What armor made of one hit. `spent` is the pool's points used so far."""

    stopped: int
    spent: int
    dice: tuple[Die, ...] = ()


def roll_damage(
    damage: Expression, roller: Roller, edge: Edge = Edge.NONE, *, critical: bool = False
) -> Roll:
    if not critical or not damage.largest_die:
        roll = damage.roll(roller, "damage", edge)
        return Roll(max(0, roll.total), roll.dice, roll.working)
    extra = dice.parse(f"d{damage.largest_die}").roll(roller, "damage", edge)
    total = max(0, damage.maximum + extra.total)
    return Roll(total, extra.dice, f"{damage.maximum} + {extra.working}")


def soak(amount: int, armor: Expression, spent: int, rule: ArmorRule, roller: Roller) -> Soak:
    if rule is ArmorRule.OFF or amount <= 0:
        return Soak(0, spent)
    if rule is ArmorRule.POOL:
        stopped = min(amount, pool_left(armor, spent))
        return Soak(stopped, spent + stopped)
    roll = armor.roll(roller, "armor")
    return Soak(max(0, min(amount, roll.total)), spent, roll.dice)


def pool_left(armor: Expression, spent: int) -> int:
    """Armor written as dice gives a pool of their maximum."""
    return max(0, armor.maximum - spent)


def hold_hp(hp: int, max_hp: int) -> int:
    return max(0, min(max_hp, hp))


def is_severe(damage: int, max_hp: int) -> bool:
    return damage > 0 and 2 * damage >= max_hp


def tick(roller: Roller) -> tuple[Roll, bool]:
    """One turn's ongoing damage, and whether it ends there."""
    roll = dice.parse("d4").roll(roller, "ongoing damage")
    return roll, roll.total <= 2


def survivor_hp(rolled: int, healed_for: int, max_hp: int) -> int:
    return hold_hp(max(1, rolled, healed_for), max_hp)


def state_word(hp: int, max_hp: int) -> str:
    """All that players learn of a foe's HP."""
    if hp == 0:
        return "defeated"
    if hp == max_hp:
        return "unhurt"
    return "near defeat" if is_low(hp, max_hp) else "hurt"


def is_low(hp: int, max_hp: int) -> bool:
    return 3 * hp <= max_hp


def held_for_the_fallen(held: int, healing: int, max_hp: int) -> int:
    """Healing at 0 HP is aid. The largest amount is kept for when they get up."""
    return min(max_hp, max(held, healing))
