"""What a creature does when nobody decides for it. The game does not say, so this is a ruling."""

from collections.abc import Sequence

from rules.attacks import Attack
from rules.distance import Band
from rules.turns import Turn


def pick_target(enemies: Sequence[tuple[Band, int]], round_number: int = 1) -> int:
    """Given how far each enemy is and how often they have been attacked this phase, the place of
    the one to go for: the nearest, and among those the least pressed. Equals take it in turns,
    round by round, or a lone foe would hound whoever is listed first."""
    ranks = [(list(Band).index(band), attacked) for band, attacked in enemies]
    equals = [place for place, rank in enumerate(ranks) if rank == min(ranks)]
    return equals[max(0, round_number - 1) % len(equals)]


def pick_attack(
    attacks: Sequence[Attack], band: Band, turn: Turn, round_number: int = 1
) -> Attack | None:
    """The first that reaches, and with several attacks a turn, each in order.

    A power opens every second round, and is otherwise used only when no blow would reach.
    """
    reaching = [attack for attack in attacks if _reaches(attack, band, turn)]
    powers = [attack for attack in reaching if _is_power(attack)]
    blows = [attack for attack in reaching if attack not in powers]
    if powers and (not blows or (round_number % 2 == 0 and not turn.actions)):
        return powers[(round_number - 1) // 2 % len(powers)]
    return blows[turn.actions % len(blows)] if blows else None


def gains_by_moving(attacks: Sequence[Attack], band: Band) -> bool:
    """An archer who can shoot from where it stands stays there. A power holds back only a
    creature that has nothing else."""
    blows = [attack for attack in attacks if not _is_power(attack)] or attacks
    return all(attack.closes_in(band) or attack.out_of_reach(band) for attack in blows)


def _is_power(attack: Attack) -> bool:
    return bool(attack.resisted_by or attack.on_all)


def _reaches(attack: Attack, band: Band, turn: Turn) -> bool:
    if not attack.harms(friend=False) or (attack.on_all and not attack.falls_across(band)):
        return False
    return not attack.why_not_at("", band, turn, as_reaction=False)
