"""Yes-or-no questions, for play with no GM. The game gives no procedure, so this is a ruling."""

from dataclasses import dataclass
from enum import StrEnum

from rules.expressions import Die
from rules.rollers import Roller


class Odds(StrEnum):
    UNLIKELY = "unlikely"
    EVEN = "even"
    LIKELY = "likely"

    @property
    def score(self) -> int:
        """A d20 at or under this says yes."""
        return {Odds.UNLIKELY: 5, Odds.EVEN: 10, Odds.LIKELY: 15}[self]


@dataclass(frozen=True)
class Answer:
    die: Die
    is_yes: bool

    def __str__(self) -> str:
        word = "yes" if self.is_yes else "no"
        return f"{word}, and…" if self.die.face in (1, 20) else word


def ask(odds: Odds, roller: Roller) -> Answer:
    (face,) = roller.roll(1, 20, "the oracle")
    return Answer(Die(20, face), face <= odds.score)
