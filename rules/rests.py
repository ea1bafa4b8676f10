"""Entering Light and the three rests."""

from enum import StrEnum

from rules import dice
from rules.expressions import Roll
from rules.rollers import Roller

HIT_DIE = "hit die"
FULL = "full"
GLOAM_CORRUPTION = "1"


class Rest(StrEnum):
    PLAIN = "rest"
    IN_LIGHT = "light"
    IN_GLOAM = "gloam"
    ENTER_LIGHT = "enter-light"

    @property
    def is_rest(self) -> bool:
        """Only a real rest heals, refreshes per-rest uses and refills an armor pool."""
        return self is not Rest.ENTER_LIGHT

    @property
    def sheds_corruption(self) -> bool:
        return self is not Rest.IN_GLOAM

    @property
    def cures_stigmas(self) -> bool:
        return self is Rest.IN_LIGHT

    @property
    def feeds(self) -> bool:
        """Nobody goes hungry in Light."""
        return self in (Rest.IN_LIGHT, Rest.ENTER_LIGHT)

    @property
    def corrupts(self) -> bool:
        return self is Rest.IN_GLOAM

    @property
    def healing(self) -> str:
        return FULL if self is Rest.IN_LIGHT else HIT_DIE


def roll_healing(healing: str, hit_die: int, max_hp: int, roller: Roller) -> Roll:
    if healing == FULL:
        return Roll(max_hp)
    return dice.parse(f"d{hit_die}" if healing == HIT_DIE else healing).roll(roller, "healing")
