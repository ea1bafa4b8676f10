"""How people write a table's rolls, and the dice that make them."""

import re

from library.reading.columns import simplify

DASH = "[-\u2010-\u2014\u2212]"
RANGE = (
    r"(?P<low>\d{1,4})(?:[.,]0{1,2})?"
    rf"(?:\s*(?:{DASH}|to|\.\.)\s*(?P<high>\d{{1,4}})|(?P<up>\+))?"
)
DICE = re.compile(
    r"(?<![a-z0-9])(\d{0,2} ?d ?(?:\d{1,4}|%)(?: ?\+ ?\d{1,2})?)(?![a-z0-9])", re.IGNORECASE
)

_ROLL_HEADERS = {"roll", "rolls", "range", "die", "dice", "number", "no", "from", "low", "min"}
_CELL_RANGE = re.compile(rf"{RANGE}[.):]?")


def is_roll_header(cell: str) -> bool:
    rest = simplify(DICE.sub("", cell[:60]))
    return cell == "#" or rest in _ROLL_HEADERS or (not rest and bool(DICE.search(cell[:60])))


def read_range(cell: str) -> re.Match[str] | None:
    return _CELL_RANGE.fullmatch(cell)


def follows(earlier: str, later: str) -> bool:
    first, second = read_range(earlier), read_range(later)
    return bool(first and second and int(second["low"]) == int(first["high"] or first["low"]) + 1)
