"""What the rules said in one play of a fight, kept for the thousands of plays that follow."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.rollers import DiceWanted, GivenRoller, Roller

T = TypeVar("T")


class _Throw:
    """Dice that a rule wants next, and what it has made of each set of their faces so far."""

    def __init__(self, wanted: DiceWanted) -> None:
        self.count, self.sides, self.purpose = wanted.count, wanted.sides, wanted.purpose
        self.earlier = tuple(wanted.given)
        self.after: dict[Hashable, Any] = {}


class Recall:
    """A key stands for all that a rule's answer depends on, apart from the dice."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def answer(self, key: Hashable, rule: Callable[..., T], *arguments: Any) -> T:
        try:
            known: T = self._known[key]
        except KeyError:
            known = self._known[key] = rule(*arguments)
        return known

    def roll(self, key: Hashable, roller: Roller, rule: Callable[..., T], *arguments: Any) -> T:
        """Throws the dice that `rule(*arguments, roller)` would throw, and runs it only on faces
        that are new to it."""
        if (answer := self._known.get(key)) is None:
            answer = self._known[key] = _run(rule, arguments, ())
        while type(throw := answer) is _Throw:
            faces = tuple(roller.roll(throw.count, throw.sides, throw.purpose))
            if (answer := throw.after.get(faces)) is None:
                answer = throw.after[faces] = _run(rule, arguments, throw.earlier + faces)
        return answer  # type: ignore[return-value]


def _run(rule: Callable[..., T], arguments: tuple[Any, ...], faces: tuple[int, ...]) -> T | _Throw:
    try:
        return rule(*arguments, GivenRoller(faces))
    except DiceWanted as wanted:
        return _Throw(wanted)
