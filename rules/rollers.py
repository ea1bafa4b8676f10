"""Where the faces of dice come from."""

import random
import secrets
from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Roller(Protocol):
    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        """The faces of `count` dice. `purpose` completes "Roll 2d6 for ..."."""


class Throw(NamedTuple):
    purpose: str
    sides: int
    faces: list[int]


class RandomRoller:
    def __init__(self, seed: int | None = None) -> None:
        self._random = secrets.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        return [self._random.randint(1, sides) for _ in range(count)]


class DiceWanted(Exception):
    """The faces given so far do not cover the roll. `given` of them were good."""

    def __init__(self, count: int, sides: int, purpose: str, given: list[int], problem: str = ""):
        super().__init__(problem or f"Roll {count}d{sides} for {purpose}.")
        self.count, self.sides, self.purpose = count, sides, purpose
        self.given, self.problem = given, problem


class GivenRoller:
    """Faces known beforehand, used in order. When they run out, `then` rolls the rest.

    `latest` is what a player has just typed for the next throw, and must fit it exactly.
    """

    def __init__(
        self, faces: Iterable[int], then: Roller | None = None, latest: Iterable[int] = ()
    ) -> None:
        self._then = then
        self._unused, self._latest = list(faces), list(latest)
        self.used: list[int] = []

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        faces = self._unused[:count] or self._latest
        if not faces and self._then:
            return self._then.roll(count, sides, purpose)
        if len(faces) != count:
            problem = f"That takes {count} face{'s' * (count > 1)}." if faces else ""
            raise DiceWanted(count, sides, purpose, self.used, problem)
        for face in faces:
            if not 1 <= face <= sides:
                problem = f"A d{sides} shows 1 to {sides}, never {face}."
                raise DiceWanted(count, sides, purpose, self.used, problem)
        if self._unused:
            del self._unused[:count]
        else:
            self._latest = []
        self.used += faces
        return faces


class ReplayRoller:
    """Repeats earlier throws. Each stays with its purpose, so the spare d20 of a dropped
    advantage never turns up as a stigma."""

    def __init__(self, throws: Iterable[Throw], then: Roller) -> None:
        self._throws = list(throws)
        self._then = then

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        faces: list[int] = []
        for throw in self._throws:
            if (throw.purpose, throw.sides) == (purpose, sides):
                self._throws.remove(throw)
                faces = throw.faces[:count]
                break
        if len(faces) < count:
            faces += self._then.roll(count - len(faces), sides, purpose)
        return faces


class RecordingRoller:
    def __init__(self, roller: Roller, throws: list[Throw]) -> None:
        self._roller = roller
        self._throws = throws

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        faces = self._roller.roll(count, sides, purpose)
        self._throws.append(Throw(purpose, sides, list(faces)))
        return faces
