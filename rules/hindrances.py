"""The seven hindrances, and what they do to tests."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum

from rules.abilities import Influence
from rules.edge import Edge


class Hindrance(StrEnum):
    WEAKENED = "Weakened"
    BLINDED = "Blinded"
    DISTRACTED = "Distracted"
    STUCK = "Stuck"
    PRONE = "Prone"
    IMPAIRED = "Impaired"
    PARALYZED = "Paralyzed"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Hindrance.WEAKENED: "Every test has disadvantage.",
    Hindrance.BLINDED: "Move or act, not both. Defending against their attacks has advantage.",
    Hindrance.DISTRACTED: "Can move, but cannot act.",
    Hindrance.STUCK: "Can act, but cannot move.",
    Hindrance.PRONE: "Cannot move before spending an action to stand. Tests have disadvantage.",
    Hindrance.IMPAIRED: "Move or act, not both. Attacks on them have advantage.",
    Hindrance.PARALYZED: "Cannot move or act. By our ruling, cannot react or defend either.",
}
_SPOIL_TESTS = (Hindrance.WEAKENED, Hindrance.PRONE)

Hindrances = Collection[Hindrance]


def on_any_test(own: Hindrances) -> list[Influence]:
    return [Influence(h, edge=Edge.DISADVANTAGE) for h in _SPOIL_TESTS if h in own]


def on_attack(own: Hindrances, target: Hindrances, name: str, *, foe: bool) -> list[Influence]:
    """What an attack on `name` adds to `on_any_test`."""
    return _between(own, target, name, Hindrance.IMPAIRED, Hindrance.BLINDED, foe)


def on_defence(own: Hindrances, attacker: Hindrances, name: str, *, foe: bool) -> list[Influence]:
    """What a defence against `name` adds to `on_any_test`."""
    return _between(own, attacker, name, Hindrance.BLINDED, Hindrance.IMPAIRED, foe)


def _between(
    own: Hindrances, other: Hindrances, name: str, opening: Hindrance, flaw: Hindrance, foe: bool
) -> list[Influence]:
    # Foes roll no tests, so what would fall on a foe's roll is mirrored onto the player's.
    openings = (opening, *_SPOIL_TESTS) if foe else (opening,)
    found = [Influence(f"{name} is {h}", edge=Edge.ADVANTAGE) for h in openings if h in other]
    if foe and flaw in own:
        found.append(Influence(flaw, edge=Edge.DISADVANTAGE))
    return found


def is_helpless(own: Hindrances, hp: int) -> bool:
    """Takes no reaction, and is hit without a test."""
    return hp == 0 or Hindrance.PARALYZED in own


def longer(rounds: int | None, other: int | None) -> int | None:
    """The same hindrance twice lasts as long as the longer. None is "until removed"."""
    return None if rounds is None or other is None else max(rounds, other)


def spoil_later_days(borne: Iterable[tuple[Hindrance, int | None]]) -> bool:
    """Whether any of these, each with its rounds, will still bear on a test in the days ahead."""
    return bool(on_any_test([each for each, rounds in borne if not rounds]))


def lasting(rounds: int | None) -> str:
    """The words that follow a hindrance's name, such as " for 2 rounds". Blank if it has no end."""
    return f" for {rounds} round{'s' * (rounds > 1)}" if rounds else ""


def count_down(rounds_left: Mapping[str, int | None]) -> dict[str, int | None]:
    """What is left at the end of the sufferer's turn."""
    return {name: left and left - 1 for name, left in rounds_left.items() if left != 1}
