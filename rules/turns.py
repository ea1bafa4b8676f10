"""Phases, and what a turn still allows."""

from collections.abc import Container
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.abilities import Ability
from rules.hindrances import Hindrance, Hindrances, is_helpless

INITIATIVE_ABILITY = Ability.WIS
TIME_SCALES = ("seconds", "minutes", "hours")


class Phase(StrEnum):
    INITIATIVE = "initiative"
    BEFORE = "before"
    OPPOSITION = "opposition"
    AFTER = "after"

    @property
    def when(self) -> str:
        return f"{'with' if self is Phase.OPPOSITION else self} the opposition"

    @classmethod
    def from_initiative(cls, *, passed: bool) -> "Phase":
        return cls.BEFORE if passed else cls.AFTER


ROUND = (Phase.BEFORE, Phase.OPPOSITION, Phase.AFTER)


@lru_cache(256)
def following(round_number: int, phase: Phase) -> tuple[int, Phase]:
    if phase in (Phase.INITIATIVE, Phase.AFTER):
        return round_number + 1, Phase.BEFORE
    return round_number, ROUND[ROUND.index(phase) + 1]


def up_to_next(round_number: int, phase: Phase, manned: Container[str]) -> list[tuple[int, Phase]]:
    """The phases that are skipped for being empty, and then the one that opens.
    The opposition's is never skipped."""
    path = [following(round_number, phase)]
    while path[-1][1] not in manned and path[-1][1] is not Phase.OPPOSITION:
        path.append(following(*path[-1]))
    return path


class Turn(NamedTuple):
    """One combatant's round so far. Each `why_not_` follows a name, and is blank if allowed."""

    is_now: bool
    hp: int
    hindrances: Hindrances = ()
    moved: bool = False
    actions: int = 0
    reacted: bool = False
    done: bool = False

    def why_not_move(self) -> str:
        if reason := self._why_no_turn() or self._hindered_by(Hindrance.STUCK):
            return reason
        if Hindrance.PRONE in self.hindrances:
            return "is Prone, and must stand first"
        if self.moved:
            return "has already moved"
        return self._one_or_other() if self.actions else ""

    def why_not_act(self, allowed: int = 1) -> str:
        """`allowed` is more than 1 for a creature that makes several attacks a turn."""
        if reason := self._why_no_turn() or self._hindered_by(Hindrance.DISTRACTED):
            return reason
        if self.actions >= allowed:
            return "has already acted"
        return self._one_or_other() if self.moved else ""

    def why_not_close_in(self) -> str:
        return self.why_not_move() or self._one_or_other()

    def why_not_react(self) -> str:
        if is_helpless(self.hindrances, self.hp):
            return self._why_no_turn()
        return "has already reacted this round" if self.reacted else ""

    def is_over(self, allowed: int, *, waits_for_move: bool) -> bool:
        """Done, or with nothing left that the rules would allow in their own phase."""
        own = self._replace(is_now=True)
        may_move = not own.why_not_move() and (waits_for_move or not self.actions)
        return bool(own.why_not_act(allowed)) and not may_move

    @property
    def is_lost(self) -> bool:
        """Whether they could neither move nor act, even with nothing spent."""
        return Turn(True, self.hp, self.hindrances).is_over(1, waits_for_move=True)

    def _why_no_turn(self) -> str:
        if self.hp == 0:
            return "is down"
        if reason := self._hindered_by(Hindrance.PARALYZED):
            return reason
        if not self.is_now:
            return "must wait for their turn"
        return "is done for this round" if self.done else ""

    def _one_or_other(self) -> str:
        reason = self._hindered_by(Hindrance.BLINDED) or self._hindered_by(Hindrance.IMPAIRED)
        return reason and f"{reason}, and may move or act, not both"

    def _hindered_by(self, hindrance: Hindrance) -> str:
        return f"is {hindrance}" if hindrance in self.hindrances else ""
