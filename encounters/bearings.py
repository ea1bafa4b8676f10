"""Moves and places in a player's words. Lanes have numbers only inside the program."""

from dataclasses import dataclass

from rules.distance import Band
from rules.fight import Fight
from rules.fighters import Fighter


@dataclass(frozen=True)
class Move:
    label: str
    told: str


def move(fight: Fight, fighter: Fighter, step: int) -> Move:
    """The words for a move of `step` lanes. Call it before the fighter has moved."""
    if not fight.uses_distance:
        return Move("Move", "moves")
    enemies = fight.enemies_of(fighter)
    ways = [(enemy.lane - fighter.lane) * step for enemy in enemies]
    for enemy, lanes in zip(enemies, ways, strict=True):
        if lanes == 1:
            return Move(f"Close in on {enemy}", f"closes in on {enemy}")
        if lanes > 1:
            return Move(f"Move toward {enemy}", f"moves toward {enemy}")
    is_homeward = (step < 0) == fighter.with_party
    if is_homeward or any(ways):
        return Move("Back away", "backs away")
    return Move("Slip past", "slips past") if enemies else Move("Go ahead", "goes ahead")


def place(fight: Fight, fighter: Fighter, *, briefly: bool = False) -> str:
    """“Close to Ansa”, or blank when there is nobody to measure from.

    `briefly` names the enemy only if they are Close.
    """
    for enemy in fight.enemies_of(fighter) if fight.uses_distance else ():
        band = fighter.band_to(enemy)
        if briefly and band is not Band.CLOSE:
            return band
        return f"{band} {'from' if band.is_beyond(Band.NEARBY) else 'to'} {enemy}"
    return ""
