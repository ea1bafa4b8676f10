"""The six abilities, and testing them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from rules.edge import Edge
from rules.expressions import Die, Pool
from rules.rollers import Roller

MAX_MODIFIER = 5
_POOLS = {e: Pool(1, e.dice, 20, keep=1, highest=e is Edge.DISADVANTAGE) for e in Edge}


class Ability(StrEnum):
    STR = "STR"
    DEX = "DEX"
    CON = "CON"
    WIS = "WIS"
    INT = "INT"
    CHA = "CHA"

    @property
    def a_test(self) -> str:
        return f"{'an' if self is Ability.INT else 'a'} {self} test"


@dataclass(frozen=True)
class Influence:
    """A modifier or edge on a test. The source is blank when the roller chose it."""

    source: str = ""
    modifier: int = 0
    edge: Edge = Edge.NONE

    def __bool__(self) -> bool:
        return bool(self.modifier or self.edge)

    def __str__(self) -> str:
        parts = [f"{self.modifier:+}" if self.modifier else "", self.edge]
        effect = " and ".join(filter(None, parts)).capitalize()
        if self.source:
            return f"{effect}: {self.source}"
        return f"Difficulty {effect}" if self.modifier else effect


@dataclass(frozen=True)
class Outcome:
    test: "AbilityTest"
    dice: tuple[Die, ...]

    @cached_property
    def face(self) -> int:
        return next(die.face for die in self.dice if die.kept)

    @cached_property
    def passed(self) -> bool:
        return self.face <= self.test.highest_pass

    @property
    def critical_success(self) -> bool:
        return self.face == 1

    @property
    def critical_failure(self) -> bool:
        return self.face == 20


@dataclass(frozen=True)
class AbilityTest:
    ability: Ability
    score: int
    influences: Sequence[Influence] = ()

    @cached_property
    def modifier(self) -> int:
        return max(-MAX_MODIFIER, min(MAX_MODIFIER, self._unheld_modifier))

    @property
    def _unheld_modifier(self) -> int:
        return sum(influence.modifier for influence in self.influences)

    @property
    def difficulty(self) -> Influence:
        """What people chose for this test, as against what foes, stigmas and hindrances add."""
        chosen = replace(self, influences=[each for each in self.influences if not each.source])
        return Influence(modifier=chosen.modifier, edge=chosen.edge)

    def overruled(self, modifier: int | None = None, edge: Edge | None = None) -> "AbilityTest":
        """The same test, with these in place of those parts of its difficulty."""
        influences = [Influence("", modifier or 0, edge or Edge.NONE)]
        for each in self.influences:
            if not each.source and modifier is not None:
                each = replace(each, modifier=0)
            if not each.source and edge is not None:
                each = replace(each, edge=Edge.NONE)
            influences.append(each)
        return replace(self, influences=influences)

    @property
    def target(self) -> int:
        return self.score + self.modifier

    @cached_property
    def highest_pass(self) -> int:
        """A natural 1 always passes and a natural 20 always fails."""
        return max(1, min(19, self.target))

    @cached_property
    def edge(self) -> Edge:
        return Edge.of(influence.edge for influence in self.influences)

    @cached_property
    def chance(self) -> Fraction:
        single = Fraction(self.highest_pass, 20)
        if self.edge is Edge.ADVANTAGE:
            return 1 - (1 - single) ** 2
        return single**2 if self.edge else single

    @property
    def percent(self) -> str:
        """The chance as shown, which never claims that a test is certain."""
        rounded = round(self.chance * 100)
        return {0: "<1%", 100: ">99%"}.get(rounded, f"{rounded}%")

    @property
    def reasons(self) -> list[str]:
        reasons = [str(influence) for influence in self.influences if influence]
        if self.modifier != self._unheld_modifier:
            reasons.append(f"Held to {self.modifier:+}")
        if not self.edge and any(influence.edge for influence in self.influences):
            reasons.append("These cancel")
        return reasons

    @property
    def make_up(self) -> str:
        """What the chance comes from, such as "DEX 12, Frost-bitten −1, Blizzard −2"."""
        parts = [f"{self.ability} {self.score}"]
        for each in filter(None, self.influences):
            change = f"{each.modifier:+}".replace("-", "−") if each.modifier else ""
            source = each.source or ("difficulty" if change else "")
            parts.append(" ".join(filter(None, [source, change, each.edge])))
        held = [f"held to {self.modifier:+}".replace("-", "−")]
        return ", ".join(parts + held * (self.modifier != self._unheld_modifier))

    def roll(self, roller: Roller) -> Outcome:
        return Outcome(self, tuple(_POOLS[self.edge].roll(roller, "the test")))

    def __str__(self) -> str:
        return f"{self.ability} {self.target}"


def group_passes(results: Sequence[bool]) -> bool:
    return 2 * sum(results) >= len(results)
