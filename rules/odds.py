"""The odds of a fight: a forecast from playing it many times, and not a rule."""

import math
import random
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from rules.skirmish import Skirmish, Snapshot

MAX_PLAYS = 3000
MIN_PLAYS = 20
# The work is bounded by turns and not by time, so that one fight always has the same odds.
MAX_TURNS = 25_000

# The least chance of winning for each word, when nobody is likely to fall.
_WORDS = ((0.95, "easy"), (0.8, "fair"), (0.6, "hard"), (0.3, "deadly"), (0, "hopeless"))


@dataclass(frozen=True)
class Odds:
    plays: int
    wins: float
    undecided: float
    # Each character's name, and their chance of ending Out of Action.
    falls: tuple[tuple[str, float], ...]
    # These are means, and for HP and corruption of the whole party.
    rounds: float
    hp_lost: float
    corruption: float

    @property
    def margin(self) -> float:
        """The true chance of winning is within this of `wins`, nineteen times in twenty."""
        # Agresti and Coull's interval, which stays wide enough near 0 and 1.
        plays, wins = self.plays + 4, (self.wins * self.plays + 2) / (self.plays + 4)
        return 1.96 * math.sqrt(wins * (1 - wins) / plays) + abs(wins - self.wins)

    @property
    def word(self) -> str:
        if self.undecided > 0.5:
            return "endless"
        word = next(word for least, word in _WORDS if self.wins >= least)
        # A sure win that is likely to cost someone is not easy.
        return "fair" if word == "easy" and sum(chance for _, chance in self.falls) >= 0.5 else word


class _QuickRoller:
    """The same faces each time, in a third of the time that `random.randint` takes."""

    def __init__(self) -> None:
        self._random = random.Random(0).random

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        if count == 1:
            return [int(self._random() * sides) + 1]
        return [int(self._random() * sides) + 1 for _ in range(count)]


class _Ending(NamedTuple):
    is_won: bool
    is_undecided: bool
    rounds: int
    hp: int
    corruption: int
    fallen: tuple[bool, ...]


def of(snapshot: Snapshot, plays: int = MAX_PLAYS, turns: float = MAX_TURNS) -> Odds:
    roller, endings = _QuickRoller(), list[_Ending]()
    start = Skirmish(snapshot, roller)
    while len(endings) < plays and (turns > 0 or len(endings) < MIN_PLAYS):
        play = Skirmish(snapshot, roller).play()
        endings.append(_ending(play))
        turns -= play.turns
    before, fallen = _ending(start), zip(*(each.fallen for each in endings), strict=True)
    return Odds(
        plays=len(endings),
        wins=fmean(each.is_won for each in endings),
        undecided=fmean(each.is_undecided for each in endings),
        falls=tuple(zip(map(str, start.characters), map(fmean, fallen), strict=True)),
        rounds=fmean(each.rounds for each in endings),
        hp_lost=before.hp - fmean(each.hp for each in endings),
        corruption=fmean(each.corruption for each in endings) - before.corruption,
    )


def _ending(play: Skirmish) -> _Ending:
    return _Ending(
        play.is_won,
        not (play.is_won or play.is_lost),
        play.fight.round,
        sum(each.hp for each in play.characters),
        sum(held.total for each in play.characters if (held := each.condition.corruption)),
        tuple(not each.hp for each in play.characters),
    )
