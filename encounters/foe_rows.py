"""The GM's list of creatures: one row each, with what it could do now."""

from collections.abc import Iterator
from dataclasses import dataclass

from encounters import bearings
from encounters.board import Board
from encounters.models.creature import AttackChoice
from encounters.plurals import plural
from encounters.tokens import Token
from rules.hindrances import Hindrance


@dataclass(frozen=True)
class FoeRow:
    """It holds all that is drawn of it, so its HTML is cached by `repr`."""

    is_running: bool
    token: Token
    place: str
    # Blank after the first of a kind, so that four Husks give their tactics once.
    tactics: str
    # "Husks", on the first of a pack that could attack together.
    pack: str
    must_stand: bool
    attacks: list[AttackChoice]


def of(board: Board) -> Iterator[FoeRow]:
    told: set[str] = set()
    leaders = {pack[0].id for pack in board.packs.values() if len(pack) > 1}
    for creature, fighter, token in zip(
        board.seen, board.fight.fighters, board.tokens, strict=True
    ):
        if not (foe := creature.foe):
            continue
        # The row has room for one line, so notes that name a tactic give only that.
        tactics = "" if token.is_down or foe.notes in told else foe.notes.split("\nTactic: ")[-1]
        told.add(tactics)
        yield FoeRow(
            is_running=board.encounter.is_running,
            token=token,
            place=bearings.place(board.fight, fighter, briefly=True),
            tactics=tactics,
            pack=plural(foe.name) if fighter.id in leaders else "",
            must_stand=Hindrance.PRONE in foe.hindrances and fighter.may_act,
            attacks=[choice for choice in foe.attack_choices if _is_left(token, choice)],
        )


def _is_left(token: Token, choice: AttackChoice) -> bool:
    """Whether the row still offers this attack. The creature's dialog offers spent ones too."""
    return not (token.reacted if choice.is_reaction else token.acted)
