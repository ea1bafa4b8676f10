"""Ruins: when a site takes its toll, and what that costs. All of these are our rulings."""

from rules.journeys import Ground

TURNS_TO_A_TOLL = 3
DARK_FACTOR = 2
EVENT_DIE = 6
EVENT_UP_TO = 2


def toll_on(ground: Ground) -> str:
    """The temporary corruption that each explorer gains: a number or dice, or blank for none."""
    return {Ground.SHADE: "1", Ground.GLOAM: "d4"}.get(ground, "")


def tolls_due(turn: int, passing: int, every: int) -> int:
    """How many tolls fall in the `passing` turns that follow `turn`."""
    return (turn + passing) // every - turn // every


def turns_to_toll(turn: int, every: int) -> int:
    return every - turn % every
