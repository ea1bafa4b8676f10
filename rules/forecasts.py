"""What the road ahead will cost. Every way that the dice can fall is counted; none is sampled."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from rules import dice, effects, hindrances, supplies
from rules.abilities import Ability, AbilityTest, Influence
from rules.corruption import Corruption
from rules.edge import Edge
from rules.effects import Borne, Lasts
from rules.journeys import Ground, Toll
from rules.rests import GLOAM_CORRUPTION, Rest
from rules.rollers import GivenRoller, RandomRoller
from rules.supplies import Larder, Supply

# The most ways that a day's dice for one amount may fall. 4d6 has 1,296.
MAX_WAYS = 2000


@dataclass(frozen=True)
class DailyTest:
    """Only what bears on corruption. `spoils` is for a failure that spoils later tests."""

    ability: Ability
    influence: Influence
    toll: Toll
    spoils: bool = False


@dataclass(frozen=True)
class DayAhead:
    """`night` is the rest that comes before it, and `night_toll` its cost in thick Shade."""

    ground: Ground
    toll: Toll
    night: Rest | None = None
    night_toll: str = GLOAM_CORRUPTION
    enters_light: bool = False
    test: DailyTest | None = None
    # The day of setting out, before which no day ends.
    is_first: bool = False


@dataclass(frozen=True)
class Traveller:
    corruption: Corruption
    food: Supply = ()
    scores: tuple[tuple[Ability, int], ...] = ()
    # A temporary stigma is one that lasts until a rest in Light.
    effects: tuple[Borne, ...] = ()
    # Whether a hindrance of their own spoils their tests.
    is_spoiled: bool = False


@dataclass(frozen=True)
class Forecast:
    """Travellers are named by their place in `party`, which is the order that they eat in."""

    road: tuple[DayAhead, ...]
    party: tuple[Traveller, ...]
    stashed_food: Supply = ()
    light: Supply = ()

    @property
    def meals(self) -> int:
        return sum(day.ground.needs_food for day in self.road)

    @property
    def dark_days(self) -> int:
        return sum(day.ground.needs_light for day in self.road)

    def food_lasts(self) -> float:
        """The chance that nobody goes hungry."""
        return self._larder.chance_to_feed_all(self.meals)

    def stays_fed(self, who: int) -> float:
        return self._larder.chances_to_eat(self.meals)[who]

    def light_lasts(self) -> float:
        return self._lit[-1]

    def stigma(self, who: int) -> float:
        """The chance that this traveller reaches their threshold at least once."""
        traveller = self.party[who]
        # Hunger bears on corruption only through a test.
        is_tested = any(day.test and day.test.toll for day in self.road)
        meals = range(self.meals + 1)
        fed = tuple(self._larder.chances_to_eat(n)[who] if is_tested else 1.0 for n in meals)
        road = self.road if is_tested else tuple(replace(day, test=None) for day in self.road)
        return _chance_of_stigma(road, replace(traveller, food=()), fed, self._lit)

    @cached_property
    def _larder(self) -> Larder:
        packs = tuple(each.food[: self.meals] for each in self.party)
        return _larder(self.stashed_food[: self.meals * len(packs)], packs, self.meals)

    @cached_property
    def _lit(self) -> tuple[float, ...]:
        return tuple(supplies.chances_to_last(self.light, self.dark_days))


def percent(chance: float) -> str:
    """It claims 0% or 100% only of what cannot go otherwise, to twelve decimal places."""
    if (chance := round(chance, 12)) in (0, 1):
        return f"{chance:.0%}"
    rounded = math.floor(chance * 100 + 0.5)
    return {0: "<1%", 100: ">99%"}.get(rounded, f"{rounded}%")


def ways_to_fall(amount: str) -> int:
    return math.prod(_sides_in(amount))


# Most changes of gear leave the food, and most travellers' chances, as they were.
_larder = lru_cache(8)(Larder)


@lru_cache(256)
def _chance_of_stigma(
    road: tuple[DayAhead, ...], traveller: Traveller, fed: Sequence[float], lit: Sequence[float]
) -> float:
    fates, borne, scores = _Fates(traveller), traveller.effects, dict(traveller.scores)
    meals, lights = _in_turn(fed), _in_turn(lit)
    for day in road:
        if day.night:
            borne = fates.let_pass(borne, Lasts.LIGHT if day.night.cures_stigmas else Lasts.REST)
            fates.rest(day.night, day.night_toll)
        if not day.is_first:
            borne = fates.let_pass(borne, Lasts.DAYS)
        if day.enters_light:
            fates.rest(Rest.ENTER_LIGHT)
        fates.use_supplies(
            fed=next(meals) if day.ground.needs_food else 1.0,
            lit=next(lights) if day.ground.needs_light else 1.0,
        )
        fates.pay(day.toll, needs_light=day.ground.needs_light)
        if day.test:
            ability, hindered = day.test.ability, hindrances.on_any_test(effects.imposed(borne))
            own = AbilityTest(
                ability, scores[ability], [*hindered, *effects.on_test(borne, ability)]
            )
            fates.take(day.test, own, needs_food=day.ground.needs_food)
    return fates.marked


class _Plight(NamedTuple):
    is_spoiled: bool
    has_food: bool = True
    has_light: bool = True


# The fields of a `Corruption`, as a plain tuple, which is far quicker to look up, and then the
# highest that the threshold will be.
_Level = tuple[int, int, int, int, bool, int]
_Levels = dict[_Level, float]


class _Fates:
    """The chance of each plight and level of corruption, among those with no new stigma."""

    def __init__(self, traveller: Traveller) -> None:
        self.marked = 0.0
        rise = sum(max(0, -each.effect.threshold) for each in traveller.effects)
        start = _level(traveller.corruption, traveller.corruption.threshold + rise)
        self._states = {_Plight(traveller.is_spoiled): {start: 1.0}}

    def let_pass(self, borne: tuple[Borne, ...], passed: Lasts) -> tuple[Borne, ...]:
        """The effects that are left. The threshold follows those that end."""
        left = [(each, each.effect.after(passed)) for each in borne]
        if shift := sum(each.effect.threshold for each, effect in left if effect is None):
            for plight, levels in self._advance():
                for (threshold, *rest), chance in levels.items():
                    self._states[plight][cast(_Level, (threshold - shift, *rest))] += chance
        return tuple(replace(each, effect=effect) for each, effect in left if effect is not None)

    def rest(self, kind: Rest, toll: str = "") -> None:
        if kind.corrupts:
            self.pay(Toll(toll, permanent=True), needs_light=False)
            return
        for plight, levels in self._advance():
            for level, chance in levels.items():
                self._states[plight][_relieved(level)] += chance

    def use_supplies(self, *, fed: float, lit: float) -> None:
        for plight, levels in self._advance():
            for has_food, eats in _either(fed * plight.has_food):
                for has_light, sees in _either(lit * plight.has_light):
                    self._keep(_Plight(plight.is_spoiled, has_food, has_light), levels, eats * sees)

    def pay(self, toll: Toll, *, needs_light: bool) -> None:
        for plight, levels in self._advance() if toll else ():
            self._gain(plight, levels, 1.0, toll, twice=needs_light and not plight.has_light)

    def take(self, daily: DailyTest, own: AbilityTest, *, needs_food: bool) -> None:
        plain = replace(own, influences=(*own.influences, daily.influence))
        spoiled = replace(plain, influences=(*plain.influences, Influence(edge=Edge.DISADVANTAGE)))
        chances = {False: float(plain.chance), True: float(spoiled.chance)}
        for plight, levels in self._advance():
            passes = chances[plight.is_spoiled or (needs_food and not plight.has_food)]
            self._keep(plight, levels, passes)
            failed = plight._replace(is_spoiled=plight.is_spoiled or daily.spoils)
            self._gain(failed, levels, 1 - passes, daily.toll, twice=False)

    def _keep(self, plight: _Plight, levels: _Levels, share: float) -> None:
        after = self._states[plight]
        for level, chance in levels.items():
            if (chance := chance * share) > supplies.NEGLIGIBLE:
                after[level] += chance

    def _gain(
        self, plight: _Plight, levels: _Levels, share: float, toll: Toll, *, twice: bool
    ) -> None:
        after = self._states[plight]
        for level, chance in levels.items():
            marks, outcomes = _gained(level, toll.amount or "0", toll.permanent, twice)
            self.marked += (chance := chance * share) * marks
            for reached, falls in outcomes:
                after[reached] += chance * falls

    def _advance(self) -> list[tuple[_Plight, _Levels]]:
        before, self._states = self._states, defaultdict(lambda: defaultdict(float))
        return [(plight, levels) for plight, levels in before.items() if levels]


def _level(of: Corruption, highest: int) -> _Level:
    # Past the threshold, further corruption changes nothing that is to come.
    temporary, permanent = (min(each, max(0, highest)) for each in (of.temporary, of.permanent))
    return of.threshold, temporary, permanent, of.tarring, of.armed, highest


@lru_cache(4096)
def _relieved(level: _Level) -> _Level:
    return _level(Corruption(*level[:5]).relieved(), level[5])


@lru_cache(8192)
def _gained(
    level: _Level, amount: str, permanent: bool, twice: bool
) -> tuple[float, list[tuple[_Level, float]]]:
    """The chance that a toll triggers the threshold, and of each level if it does not."""
    marks, outcomes = 0.0, defaultdict[_Level, float](float)
    for total, falls in _spread(amount, twice):
        after, triggered = Corruption(*level[:5]).gain(total, permanent=permanent)
        if triggered:
            marks += falls
        else:
            outcomes[_level(after, level[5])] += falls
    return marks, list(outcomes.items())


def _either(chance: float) -> list[tuple[bool, float]]:
    return [each for each in ((True, chance), (False, 1 - chance)) if each[1] > 0]


def _in_turn(lasts: Sequence[float]) -> Iterator[float]:
    """The chance of each use, given the one before it."""
    return (after / before if before > 0 else 0.0 for before, after in itertools.pairwise(lasts))


def _sides_in(amount: str) -> list[int]:
    return [die.sides for die in dice.parse(amount).roll(RandomRoller(0), "").dice]


@lru_cache(256)
def _spread(amount: str, twice: bool) -> list[tuple[int, float]]:
    """Each total with its chance. Rolled `twice`, the higher is kept."""
    expression = dice.parse(amount)
    throws = itertools.product(*(range(1, sides + 1) for sides in _sides_in(amount)))
    ways = Counter(expression.roll(GivenRoller(faces), "").total for faces in throws)
    totals = sorted(ways)
    at_most = [0, *itertools.accumulate(ways[total] for total in totals)]
    power = 2 if twice else 1
    return [
        (total, (high**power - low**power) / at_most[-1] ** power)
        for total, (low, high) in zip(totals, itertools.pairwise(at_most), strict=True)
    ]
