"""Corruption, its threshold, and tarring."""

from dataclasses import dataclass, replace
from enum import StrEnum


@dataclass(frozen=True)
class Source:
    name: str
    permanent: bool


SOURCES = (
    Source("A Fleshless wound", permanent=False),
    Source("A journey through thick Shade", permanent=False),
    Source("A cursed artifact's use", permanent=False),
    Source("A Fleshless patron's power", permanent=False),
    Source("A rest or journey in a Gloam", permanent=True),
    Source("An Afterglow's attack", permanent=True),
    Source("A severe wound from Shadows", permanent=True),
    Source("A bond with a cursed artifact", permanent=True),
)


class Severity(StrEnum):
    MILD = "mild"
    MODERATE = "moderate"
    SEVERE = "severe"

    @classmethod
    def of(cls, tarring: int) -> "Severity":
        return cls.MILD if tarring <= 1 else cls.MODERATE if tarring == 2 else cls.SEVERE


def threshold(con: int, level: int, adjustment: int = 0, *, round_up: bool = False) -> int:
    return (con + round_up) // 2 + level + adjustment


@dataclass(frozen=True)
class Corruption:
    threshold: int
    temporary: int = 0
    permanent: int = 0
    tarring: int = 0
    armed: bool = True

    @property
    def total(self) -> int:
        return self.temporary + self.permanent

    @property
    def to_stigma(self) -> int | None:
        """The smallest gain that triggers the threshold, or None while it is spent."""
        return max(1, self.threshold - self.total) if self.settled().armed else None

    def settled(self) -> "Corruption":
        """Raised to the tarring floor, and armed again if under the threshold. Never a trigger."""
        floored = replace(self, permanent=max(self.permanent, self.tarring))
        return replace(floored, armed=self.armed or floored.total < self.threshold)

    def gain(self, amount: int, *, permanent: bool) -> tuple["Corruption", bool]:
        """The corruption afterwards, and whether the gain triggered the threshold."""
        before = self.settled()
        if amount <= 0:
            return before, False
        if permanent:
            after = replace(before, permanent=before.permanent + amount)
        else:
            after = replace(before, temporary=before.temporary + amount)
        triggered = after.armed and after.total >= after.threshold
        return replace(after, armed=after.armed and not triggered), triggered

    def relieved(self) -> "Corruption":
        return replace(self, temporary=0, armed=True)

    def cleansed(self, amount: int) -> "Corruption":
        return replace(self, permanent=self.permanent - max(0, amount)).settled()

    def tarred(self, tarring: int) -> "Corruption":
        return replace(self.settled(), tarring=max(0, tarring)).settled()


def tarring_rises(permanent_stigmas: int, level: int, tarred_at_level: int) -> bool:
    """The check for when a permanent stigma is gained."""
    return permanent_stigmas >= level and tarred_at_level != level
