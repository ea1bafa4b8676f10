"""Attacks, what rides on them, and the defences that they allow."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules import effects, harm
from rules.abilities import Ability, AbilityTest, Outcome
from rules.distance import Band
from rules.effects import Effect
from rules.turns import Turn

COMPANION_ABILITY = Ability.WIS


class Reach(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"

    @property
    def ability(self) -> Ability:
        return Ability.STR if self is Reach.MELEE else Ability.DEX

    @property
    def parries(self) -> bool:
        """Whether a weapon of this reach can parry, unless it says otherwise."""
        return self is Reach.MELEE


class Guard(StrEnum):
    """The two ways to defend against a blow, and the test against a power."""

    PARRY = "parry"
    DODGE = "dodge"
    RESIST = "resist"

    @property
    def ability(self) -> Ability:
        """Against a blow. A power names its own."""
        return Ability.STR if self is Guard.PARRY else Ability.DEX


class Trigger(StrEnum):
    """When an attack's riders take hold."""

    ATTACKED = "attacked"
    DAMAGE = "damage"
    SEVERE = "severe"


class Whom(StrEnum):
    """Who gets a thing's effect."""

    USER = ""
    ENEMY = "enemy"
    FRIEND = "friend"


@dataclass(frozen=True)
class Attack:
    """A foe's attack, a weapon or a spell. A blank reach works at any distance."""

    name: str
    reach: str = Reach.MELEE
    damage: str = ""
    healing: str = ""
    furthest: str = ""
    ongoing: str = ""
    ongoing_meets_armor: bool = False
    hindrance: str = ""
    hindrance_rounds: int | None = None
    corruption: str = ""
    corruption_is_permanent: bool = False
    riders_on: str = Trigger.DAMAGE
    takes_several: bool = False
    # Its effect, as `rules.effects.parse` reads it, and who gets that.
    does: str = ""
    does_to: str = Whom.USER
    # A foe's power is met with a test of this ability, in place of a parry or a dodge.
    resisted_by: str = ""
    # It falls on every enemy within reach.
    on_all: bool = False

    @cached_property
    def has_riders(self) -> bool:
        return bool(self.ongoing or self.hindrance or self.corruption or self.effect_on(Whom.ENEMY))

    def effect_on(self, whom: Whom) -> Effect | None:
        """What using it puts on them. An effect on its user that has no end is not put on: it
        holds for as long as the thing is worn, held or known."""
        if not self.does or self.does_to != whom:
            return None
        effect = effects.parse(self.does)
        return effect if whom or effect.lasts else None

    @property
    def helps(self) -> bool:
        return bool(self.healing or self.effect_on(Whom.FRIEND))

    @property
    def is_hostile(self) -> bool:
        return bool(self.damage) or self.has_riders

    @property
    def takes_target(self) -> bool:
        return bool(self.is_hostile or self.helps or self.resisted_by) and not self.on_all

    def harms(self, *, friend: bool) -> bool:
        """Whether it harms this target. An attack that also helps only harms enemies."""
        return (self.is_hostile or bool(self.resisted_by)) and not (self.helps and friend)

    def riders_apply(self, *, hit: bool, damage: int, max_hp: int) -> bool:
        if self.riders_on == Trigger.ATTACKED:
            return True
        if self.riders_on == Trigger.SEVERE:
            return hit and harm.is_severe(damage, max_hp)
        # An attack with no damage dice, such as a snare, needs only to hit.
        return hit and (damage > 0 or not self.damage)

    def guards(self, *, holds_parrying_item: bool) -> list[Guard]:
        if self.resisted_by:
            return [Guard.RESIST]
        can_parry = holds_parrying_item and self.reach == Reach.MELEE
        return [Guard.PARRY, Guard.DODGE] if can_parry else [Guard.DODGE]

    def ability_for(self, guard: Guard) -> Ability:
        return Ability(self.resisted_by) if guard is Guard.RESIST else guard.ability

    def falls_across(self, band: Band) -> bool:
        """Whether a power on all reaches that far. It never closes in."""
        return not (self.out_of_reach(band) or self.closes_in(band))

    def closes_in(self, band: Band) -> bool:
        return self.reach == Reach.MELEE and band is Band.NEARBY

    def why_not_at(self, target: str, band: Band, turn: Turn, *, as_reaction: bool) -> str:
        """The reason, worded to follow the attacker's name. Blank if the attack is allowed."""
        if reason := self.out_of_reach(band):
            return f"is {band} from {target}, and {reason}"
        if not self.closes_in(band):
            return ""
        if as_reaction:
            return f"is {band} from {target}, and a reaction cannot close in"
        reason = turn.why_not_close_in()
        return reason and f"{reason}, so cannot close in on {target}"

    def why_not_at_many(self, count: int) -> str:
        """The reason, worded to follow the attacker's name. Blank if the attack is allowed."""
        if count < 2 or self.takes_several or self.on_all:
            return ""
        return f"would attack {count} at once, and {self.name} takes one target"

    def out_of_reach(self, band: Band) -> str:
        """Why the attack cannot be made across `band`, even by closing in. Blank if it can."""
        if self.reach == Reach.MELEE:
            return "melee needs Close" if band.is_beyond(Band.NEARBY) else ""
        if self.furthest and band.is_beyond(Band(self.furthest)):
            return f"{self.name} reaches {self.furthest} at most"
        return ""


class UnknownEffect(Attack):
    """All that its holder knows of an unidentified thing: it can be tried on anyone."""

    @property
    def takes_target(self) -> bool:
        return True


def best(tests: dict[Guard, AbilityTest]) -> Guard | None:
    return max(tests, key=lambda guard: tests[guard].chance, default=None)


def usual_weapon(reach: Reach) -> dict[str, Any]:
    """The fields of a weapon of which only the reach is known."""
    return {"kind": "weapon", "reach": reach.value, "can_parry": reach.parries}


def can_parry_with(*, held: bool, can_parry: bool) -> bool:
    """Parrying needs something held to parry with."""
    return held and can_parry


def armor_helps(failed_defence: Outcome) -> bool:
    return not failed_defence.critical_failure


POWER_FIELDS = ("resisted_by", "on_all")
UNARMED = Attack("Unarmed", Reach.MELEE, "1")
IMPROVISED = Attack("Improvised", Reach.MELEE, "d4")
