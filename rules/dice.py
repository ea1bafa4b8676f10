"""Dice expressions such as `2d6+1` and `4d6kh3`: parse, roll, format."""

import re
from dataclasses import dataclass, replace

from rules.edge import Edge
from rules.rollers import Roller

GAME_DICE = (4, 6, 8, 10, 12, 20)
MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 9999

SIGN = re.compile(r"\s*([-+\N{MINUS SIGN}\N{EN DASH}])")
_NUMBER = re.compile(r"\s*([0-9]+)")
_POOL = re.compile(
    r"""\s*(?P<count>[0-9]+)?\s*d\s*(?P<sides>[0-9]+|%)
        (?:\s*(?P<rule>kh|kl|dh|dl|k)(?![a-z])(?:\s*(?P<some>[0-9]+))?)?""",
    re.IGNORECASE | re.VERBOSE,
)


class DiceError(ValueError):
    """Says what is wrong. `part` is the text at fault."""

    def __init__(self, message: str, part: str = "") -> None:
        self.part = part.strip()
        super().__init__(f"“{self.part}”: {message}" if self.part else message)


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    kept: bool = True


@dataclass(frozen=True)
class Roll:
    total: int
    dice: tuple[Die, ...] = ()
    working: str = ""


@dataclass(frozen=True)
class Pool:
    """Some dice of one size, of which `keep` count."""

    sign: int
    count: int
    sides: int
    keep: int
    highest: bool = True

    def roll(self, roller: Roller, purpose: str) -> list[Die]:
        faces = roller.roll(self.count, self.sides, purpose)
        ranked = sorted(range(self.count), key=faces.__getitem__, reverse=self.highest)
        return [Die(self.sides, face, n in ranked[: self.keep]) for n, face in enumerate(faces)]

    def __str__(self) -> str:
        rule = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{rule}"


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    @property
    def minimum(self) -> int:
        return self.bonus + sum(p.keep * (1 if p.sign > 0 else -p.sides) for p in self.pools)

    @property
    def maximum(self) -> int:
        return self.bonus + sum(p.keep * (p.sides if p.sign > 0 else -1) for p in self.pools)

    @property
    def largest_die(self) -> int | None:
        return max((pool.sides for pool in self.pools if pool.sign > 0), default=None)

    def roll(self, roller: Roller, purpose: str, edge: Edge = Edge.NONE) -> Roll:
        """With advantage it rolls twice and keeps the higher; with disadvantage the lower."""
        first = self._roll_once(roller, purpose)
        if not edge or not self.pools:
            return first
        second = self._roll_once(roller, purpose)
        kept, other = sorted(
            (first, second), key=lambda roll: roll.total, reverse=edge is Edge.ADVANTAGE
        )
        dropped = tuple(replace(die, kept=False) for die in other.dice)
        return Roll(kept.total, kept.dice + dropped, f"{kept.working}, with {edge}")

    def _roll_once(self, roller: Roller, purpose: str) -> Roll:
        total = self.bonus
        dice: list[Die] = []
        terms = []
        for pool in self.pools:
            rolled = pool.roll(roller, purpose)
            faces = [die.face for die in rolled if die.kept]
            total += pool.sign * sum(faces)
            dice += rolled
            terms.append(f"{pool} ({', '.join(map(str, faces))})")
        return Roll(total, tuple(dice), self._join(terms, " ") if dice else "")

    def _join(self, pools: list[str], gap: str) -> str:
        terms = [(pool.sign, text) for pool, text in zip(self.pools, pools, strict=True)]
        if self.bonus or not terms:
            terms.append((self.bonus, str(abs(self.bonus))))
        joined = gap.join(f"{'-' if sign < 0 else '+'}{gap}{text}" for sign, text in terms)
        return joined.removeprefix(f"+{gap}")

    def __add__(self, other: "Expression") -> "Expression":
        return Expression(self.pools + other.pools, self.bonus + other.bonus)

    def __str__(self) -> str:
        return self._join([str(pool) for pool in self.pools], "")


def parse(text: str) -> Expression:
    """Read the whole of `text` as dice and numbers, in any case and spacing."""
    expression, rest = parse_start(text)
    if rest.strip():
        raise DiceError("only dice and numbers, joined by + or -, can go here.", rest)
    return expression


def parse_start(text: str) -> tuple[Expression, str]:
    """Read the expression that `text` starts with, and hand back what follows it."""
    check_length(text)
    if not text.strip():
        raise DiceError("Type a number, or dice such as 2d6+1.")
    expression, rest = _read_term(text)
    while SIGN.match(rest):
        term, rest = _read_term(rest)
        expression += term
    if sum(pool.count for pool in expression.pools) > MAX_DICE:
        raise DiceError(f"At most {MAX_DICE} dice can be rolled at once.")
    if abs(expression.bonus) > MAX_NUMBER:
        raise DiceError(f"Numbers go up to {MAX_NUMBER:,}.")
    return expression, rest


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long.")


def _read_term(text: str) -> tuple[Expression, str]:
    signed = SIGN.match(text)
    sign = -1 if signed and signed[1] != "+" else 1
    start = signed.end() if signed else 0
    if pool := _POOL.match(text, start):
        return Expression((_read_pool(pool, sign),)), text[pool.end() :]
    if number := _NUMBER.match(text, start):
        return Expression(bonus=sign * int(number[1])), text[number.end() :]
    raise DiceError("a number or dice, such as 2d6, should come here.", text)


def _read_pool(match: re.Match[str], sign: int) -> Pool:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if not 1 <= count <= MAX_DICE:
        raise DiceError(f"roll from 1 to {MAX_DICE} dice.", match[0])
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"a die has from 1 to {MAX_SIDES:,} sides.", match[0])
    if not match["rule"]:
        return Pool(sign, count, sides, keep=count)
    rule, some = match["rule"].lower(), int(match["some"] or 1)
    keep = some if rule.startswith("k") else count - some
    if not 1 <= keep <= count:
        raise DiceError(f"that must keep from 1 to {count} of the dice.", match[0])
    return Pool(sign, count, sides, keep, highest=keep == count or rule in ("k", "kh", "dl"))
