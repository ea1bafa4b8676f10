"""Making a character."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules import dice
from rules.abilities import Ability
from rules.expressions import Roll
from rules.rollers import Roller

MAX_STARTING_TARRING = 3

T = TypeVar("T")


def roll_totals(roller: Roller) -> list[Roll]:
    return [dice.parse("3d6").roll(roller, "an ability") for _ in Ability]


def assign(totals: Sequence[int], chosen: Mapping[Ability, int]) -> dict[Ability, int]:
    """`chosen` gives some abilities the total at an index. The rest take what is left, in order."""
    left = (total for index, total in enumerate(totals) if index not in chosen.values())
    return {a: totals[chosen[a]] if a in chosen else next(left) for a in Ability}


def with_bonus(scores: Mapping[Ability, int], ability: str, bonus: int) -> dict[Ability, int]:
    return {each: max(0, score + bonus * (each == ability)) for each, score in scores.items()}


def pick(options: Sequence[T], roller: Roller, purpose: str) -> T:
    return options[roller.roll(1, len(options), purpose)[0] - 1]


def suit(totals: Sequence[int], priorities: Sequence[Ability]) -> dict[Ability, int]:
    """The index of a total for each ability, with the best for the first."""
    best_first = sorted(range(len(totals)), key=lambda index: -totals[index])
    return dict(zip(priorities, best_first, strict=True))
