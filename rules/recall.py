"""What the rules said in one play of a fight, kept for the thousands of plays that follow."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.rollers import DiceWanted, GivenRoller, Roller

T = TypeVar("T")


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

    def roll(self, key: tuple[Hashable, ...], rule: Callable[[Roller], T], roller: Roller) -> T:
        """Throws the dice that `rule` would throw, and runs it only on faces that are new to it."""
        start = len(key)
        while True:
            if (known := self._known.get(key)) is None:
                try:
                    known = rule(GivenRoller(key[start:]))  # type: ignore[arg-type]
                except DiceWanted as wanted:
                    known = wanted.with_traceback(None)
                self._known[key] = known
            if not isinstance(known, DiceWanted):
                return known
            key += tuple(roller.roll(known.count, known.sides, known.purpose))
