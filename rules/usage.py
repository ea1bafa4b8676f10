"""Usage dice: "Torches Ud6"."""

import re
from dataclasses import dataclass

from rules.dice import DiceError
from rules.edge import Edge
from rules.expressions import Die, Expression, Pool
from rules.rollers import Roller

SIZES = (4, 6, 8, 10, 12, 20)
USED_UP = 0

_IN_A_NAME = re.compile(r"[(\[]?(?<![a-z0-9])ud\s*([0-9]{1,4})\b[)\]]?", re.IGNORECASE)


@dataclass(frozen=True)
class Use:
    before: int
    after: int
    dice: tuple[Die, ...]


def chain(*, ud10: bool) -> list[int]:
    return [size for size in SIZES if ud10 or size != 10]


def step_down(size: int, *, ud10: bool = False) -> int:
    return max((step for step in chain(ud10=ud10) if step < size), default=USED_UP)


def use(size: int, roller: Roller, edge: Edge = Edge.NONE, *, ud10: bool = False) -> Use:
    roll = Expression((Pool(1, 1, size, keep=1),)).roll(roller, "the usage die", edge)
    return Use(size, step_down(size, ud10=ud10) if roll.total <= 2 else size, roll.dice)


def expected_uses(size: int, *, ud10: bool = False) -> int:
    if size == USED_UP:
        return 0
    return size // 2 + expected_uses(step_down(size, ud10=ud10), ud10=ud10)


def is_running_out(size: int) -> bool:
    return size <= SIZES[0]


def check_size(size: int) -> int:
    if size not in SIZES:
        raise DiceError("a usage die is Ud4, Ud6, Ud8, Ud12 or Ud20.", f"Ud{size}")
    return size


def split_name(text: str) -> tuple[str, int | None]:
    """Take the usage die, if there is one, out of a name such as "Torches Ud6"."""
    found = _IN_A_NAME.findall(text)
    if not found:
        return text.strip(), None
    if len(found) > 1:
        raise DiceError("One thing has one usage die. Add them one at a time.")
    name = " ".join(_IN_A_NAME.sub(" ", text).split())
    return name.strip(",: "), check_size(int(found[0]))
