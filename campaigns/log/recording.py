"""The dice that an action rolled, kept so that Amend can play it again."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from campaigns.models import Tracked
from rules.rollers import Roller

Row = TypeVar("Row", bound=Tracked)


class Throw(NamedTuple):
    target: str
    purpose: str
    sides: int
    faces: list[int]


class Recording:
    def __init__(
        self, earlier: Iterable[Sequence[Any]] = (), replacements: Mapping[str, str] = {}
    ) -> None:
        """`replacements` gives the dice of each target that Amend dropped to one that it added."""
        self.throws: list[Throw] = []
        self.unused = [Throw(replacements.get(target, target), *rest) for target, *rest in earlier]
        self.has_targets = False
        self._target = self._whose = ""

    @property
    def all_throws(self) -> list[Throw]:
        """A hit that is amended into a miss, and back, has the same damage."""
        return [*self.throws, *self.unused]

    def each(self, targets: Iterable[Row], name: Callable[[Row], object] = str) -> Iterator[Row]:
        """Loop over an action's targets, so that each keeps its own dice.

        Amend offers to change the targets only of an action that did.
        """
        self.has_targets = True
        for target in self.in_turn(targets, name):
            self._target = str(target.pk)
            yield target
        self._target = ""

    def in_turn(self, rows: Iterable[Row], name: Callable[[Row], object] = str) -> Iterator[Row]:
        """Loop over rows. When there are several, own dice are asked for with each one's name."""
        rows, before = list(rows), self._whose
        for row in rows:
            if len(rows) > 1:
                self._whose = f" ({name(row)})"
            yield row
        self._whose = before

    def through(self, roller: Roller) -> Roller:
        return _RecordingRoller(self, roller)

    def roll(self, roller: Roller, count: int, sides: int, purpose: str) -> list[int]:
        """A throw stays with its purpose, so a spare d20 never turns up as a stigma."""
        kind = (self._target, purpose, sides)
        faces: list[int] = []
        if earlier := next((throw for throw in self.unused if throw[:3] == kind), None):
            self.unused.remove(earlier)
            faces = list(earlier.faces)
        if len(faces) < count:
            faces += roller.roll(count - len(faces), sides, purpose + self._whose)
        self.throws.append(Throw(*kind, faces))
        return faces[:count]


@dataclass(frozen=True)
class _RecordingRoller:
    recording: Recording
    roller: Roller

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        return self.recording.roll(self.roller, count, sides, purpose)
