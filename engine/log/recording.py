"""The dice that an action rolled, kept so that Amend can play it again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from campaigns.models import Line, Tracked
from rules.abilities import Influence
from rules.rollers import Roller

Row = TypeVar("Row", bound=Tracked)


@dataclass
class Part:
    """What an action does to one target, once: a roll or a hit that Amend can correct alone."""

    # The target's id, with "#2" and so on if the action comes to it again. Blank for the rest.
    key: str = ""
    lines: list[Line] = field(default_factory=list)
    is_adjustable: bool = False
    # The whole difficulty of its first test.
    difficulty: Influence | None = None

    def __str__(self) -> str:
        return "; ".join(map(str, [line for line in self.lines if line.dice] or self.lines[:1]))


class Throw(NamedTuple):
    part: str
    purpose: str
    sides: int
    faces: list[int]


class Recording:
    def __init__(
        self,
        earlier: Iterable[Sequence[Any]] = (),
        replacements: Mapping[str, str] = {},
        *,
        in_order: bool = False,
    ) -> None:
        """`replacements` gives the dice of each target that Amend dropped to one that it added.

        With `in_order`, a target's dice come as they were thrown, whichever part they were for.
        Entries from releases up to 0.2.0 need that once, as they do not tell its parts apart.
        """
        self.throws: list[Throw] = []
        self.unused = [Throw(replacements.get(part, part), *rest) for part, *rest in earlier]
        self.part = Part()
        self.parts = {"": self.part}
        self.has_targets = False
        self._visits: Counter[str] = Counter()
        self._whose, self._in_order = "", in_order

    @property
    def all_throws(self) -> list[Throw]:
        """A hit that is amended into a miss, and back, has the same damage."""
        return [*self.throws, *self.unused]

    def each(self, targets: Iterable[Row], name: Callable[[Row], object] = str) -> Iterator[Row]:
        """Loop over an action's targets, so that each is a `Part` with its own dice.

        Amend offers to change the targets only of an action that did.
        """
        self.has_targets = True
        for target in self.in_turn(targets, name):
            key = str(target.pk)
            self._visits[key] += 1
            key += f"#{self._visits[key]}" if self._visits[key] > 1 else ""
            self.part = self.parts[key] = Part(key)
            yield target
        self.part = self.parts[""]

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
        kind = (self.part.key, purpose, sides)
        wanted = (self.part.key.partition("#")[0], purpose, sides) if self._in_order else kind
        faces: list[int] = []
        if earlier := next((throw for throw in self.unused if throw[:3] == wanted), None):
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
