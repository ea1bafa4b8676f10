"""How long supplies last, worked out exactly.

A supply is a row of steps, each with the chance that one use leaves it: Ud6 is (1/3, 1/2). Several
things used one after another are their rows joined, and the order makes no difference.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from operator import add
from typing import NamedTuple, TypeVar

from rules import usage

Supply = tuple[Fraction, ...]
Chance = TypeVar("Chance", Fraction, float)

# Ways that are less likely than this are not followed. All of them together never show.
NEGLIGIBLE = 1e-16

ONE_USE: Supply = (Fraction(1),)
ENDLESS: Supply = (Fraction(0),)

_FOOD = re.compile(
    r"\b(rations?|food\w*|provisions|provender|victuals|meals?|pemmican|jerky|hardtack|biscuits?"
    r"|bread|meat|fish|stockfish|herring|char|cheese|blubber|oats|sausages?|berries)\b(?! ?hook)"
)
_LIGHT = re.compile(r"\b(torch(es)?|\w*lamp|lantern|candle|taper|tallow|rushlight|oil)s?\b|^light$")


def sounds_like_food(name: str) -> bool:
    return bool(_FOOD.search(name.casefold()))


def sounds_like_light(name: str) -> bool:
    return bool(_LIGHT.search(name.casefold()))


def of_die(size: int, *, ud10: bool = False) -> Supply:
    if size == usage.USED_UP:
        return ()
    return (Fraction(2, size), *of_die(usage.step_down(size, ud10=ud10), ud10=ud10))


def chance_to_last(die: int, uses: int, *, ud10: bool = False) -> Fraction:
    """The chance that a usage die gives at least this many uses. 0 is a die that is used up."""
    steps = of_die(die and usage.check_size(die), ud10=ud10)
    return 1 - sum(_uses_given(steps, Fraction(1), uses), Fraction())


def chances_to_last(supply: Supply, most: int) -> list[float]:
    """The chance of at least 0 uses, of at least 1, and so on up to `most`."""
    return [*accumulate(reversed(_up_to(supply, most)))][::-1]


class Larder:
    """A party's food, for up to `most` meals each.

    Each traveller eats from their own pack and then from the stash, in the order of `packs`.
    """

    def __init__(self, stash: Supply, packs: Sequence[Supply], most: int) -> None:
        self._stash = _Spread.of(0, _up_to(stash, most * len(packs)))
        self._packs = [_up_to(pack, most) for pack in packs]
        self.chances_to_eat = cache(self._chances_to_eat)

    def chance_to_feed_all(self, meals: int) -> float:
        return sum(self._left_after(meals)[-1].chances)

    def _chances_to_eat(self, meals: int) -> list[float]:
        """For each traveller, the chance of getting this many meals."""
        if not meals or self._stash.low >= meals * len(self._packs):
            return [1.0] * len(self._packs)
        # One who is short takes their last meal from the stash before those after them do.
        later = self._left_after(meals - 1)[-2::-1]
        chances, earlier = [], _Spread(0, [1.0])
        for pack, left in zip(self._packs, later, strict=True):
            own, others_eat = sum(pack[meals:]), left.chance_to_cover(earlier)
            earlier = earlier.plus(_shortfall(pack, meals), most=self._stash.high)
            chances.append(own + left.chance_to_cover(earlier) - own * others_eat)
        return chances

    def _left_after(self, meals: int) -> list["_Spread"]:
        """What the stash has left once it has fed nobody, the last traveller, the last two..."""
        taken = (_shortfall(pack, meals).negated() for pack in reversed(self._packs))
        return list(accumulate(taken, _Spread.plus, initial=self._stash))


class _Spread(NamedTuple):
    """The chances of a number of uses, from `low` up. What is missing from their sum has failed."""

    low: int
    chances: list[float]

    @classmethod
    def of(cls, low: int, chances: list[float]) -> "_Spread":
        kept = [n for n, chance in enumerate(chances) if chance > NEGLIGIBLE]
        return cls(low + kept[0], chances[kept[0] : kept[-1] + 1]) if kept else cls(low, [])

    @property
    def high(self) -> int:
        return self.low + len(self.chances) - 1

    def negated(self) -> "_Spread":
        return _Spread(-self.high, self.chances[::-1])

    def plus(self, other: "_Spread", most: int | None = None) -> "_Spread":
        """The sum of the two, where it is from 0 to `most`."""
        low, sums = self.low + other.low, [0.0] * (len(self.chances) + len(other.chances))
        for start, chance in enumerate(other.chances):
            place = slice(start, start + len(self.chances))
            sums[place] = map(add, sums[place], [chance * each for each in self.chances])
        end = None if most is None else max(0, most - low + 1)
        return _Spread.of(max(0, low), sums[max(0, -low) : end])

    def chance_to_cover(self, need: "_Spread") -> float:
        at_least = [*accumulate(reversed(self.chances))][::-1]
        needs = enumerate(need.chances, need.low - self.low)
        return sum(chance * at_least[max(0, n)] for n, chance in needs if max(0, n) < len(at_least))


def _shortfall(pack: list[float], meals: int) -> _Spread:
    return _Spread.of(0, [sum(pack[meals:]), *reversed(pack[:meals])])


def _up_to(supply: Supply, most: int) -> list[float]:
    """The chance of exactly 0 uses, 1 use and so on. The last is of `most` or more."""
    fewer = _uses_given([float(step) for step in supply[:most]], 1.0, most)
    # Rounding must not leave a false chance at the far end, which every later sum would carry.
    rest = 1 - sum(fewer)
    return [*fewer, rest if rest > 100 * NEGLIGIBLE else 0.0]


def _uses_given(steps: Sequence[Chance], one: Chance, limit: int) -> list[Chance]:
    """The chance that the steps give exactly 0 uses, 1 use, and so on, for those under `limit`."""
    zero: Chance = one - one
    # Each step gives one use for sure. These are the chances of 0 more in all, 1 more, and so on.
    more = [one] + [zero] * (limit - len(steps) - 1)
    for step in steps:
        stays, chance = one - step, zero
        for n, each in enumerate(more):
            more[n] = chance = chance * stays + each * step
    return ([zero] * len(steps) + more)[: max(0, limit)]
