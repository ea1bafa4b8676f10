"""Reading dice expressions such as `2d6+1`, `4d6kh3` and `(d6+1)*10`."""

import functools
import re

from rules.expressions import Expression, Labelled, Pool, Product, TensAndUnits

GAME_DICE = (4, 6, 8, 10, 12, 20)
MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 9999
# A product may come to as much as a sum can.
MAX_TOTAL = MAX_DICE * MAX_SIDES + MAX_NUMBER

SIGN = re.compile(r"\s*([-+\N{MINUS SIGN}\N{EN DASH}])")
LABEL = re.compile(r"\s*\[\s*([^\W\d_][^\[\]]*)\]")
_TIMES = re.compile(
    r"\s*([*/xX\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}])(?=\s*\(?\s*[-(]?[dD]?[0-9%(])"
)
_OPEN, _CLOSE = re.compile(r"\s*\("), re.compile(r"\s*\)")
_NUMBER = re.compile(r"\s*([0-9]+)")
_POOL = re.compile(
    r"""\s*(?P<count>[0-9]+)?\s*d\s*(?P<sides>[0-9]+|%)
        (?:(?P<rule>\s*(?:kh|kl|dh|dl|k)(?![a-z])|d(?=[0-9]))(?:\s*(?P<some>[0-9]+))?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_REPEATS = "repeated rolls are not supported. Roll them one at a time."
# Other dice rollers' notation. Taking it for a label would give a wrong total.
_NOT_ROLLED = {
    r"!|(?:i?e|xo?)(?:[0-9<>=]|\s*$|\s+[0-9#])|i?e\s|explod|aces?\s*$": (
        "exploding dice are not supported."
    ),
    r"(?:i?r|r[ora])(?:\s*[0-9<>=]|\s*$)|re-?roll": "rerolls are not supported.",
    r"[<>=≤≥]|c[sf](?:[0-9<>=]|\s*$)|[tf][0-9]": "counting successes is not supported.",
    r"m(?:in?|ax?)\s*[0-9]": "a minimum or maximum for each die is not supported.",
    r"(?:keep|drop)\b": "to keep or drop dice, write 4d6kh3 or 4d6d1.",
}


class DiceError(ValueError):
    """Says what is wrong. `part` is the text at fault."""

    def __init__(self, message: str, part: str = "") -> None:
        self.part = part.strip()
        super().__init__(f"“{self.part}”: {message}" if self.part else message)


# Every sheet reads the same few expressions each time that it is rendered.
@functools.lru_cache(512)
def parse(text: str) -> Expression:
    """Read the whole of `text` as dice and numbers, in any case and spacing."""
    expression, rest = parse_start(text)
    if rest.strip():
        raise DiceError("only dice and numbers, joined by +, -, * or /, can go here.", rest)
    return expression


def parse_start(text: str) -> tuple[Expression, str]:
    """Read the expression that `text` starts with, and hand back what follows it."""
    check_length(text)
    if not text.strip():
        raise DiceError("Type a number, or dice such as 2d6+1.")
    if re.match(r"(?i)\s*[0-9]+(?:\s*[x#]\s*\(?[0-9]*|\s+\(?[0-9]+)d[0-9%]", text):
        raise DiceError(f"{_REPEATS} To multiply one roll, use *.", text)
    return _read_sum(text)


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long.")


def _read_sum(text: str) -> tuple[Expression, str]:
    expression, rest = _read_term(text)
    while SIGN.match(rest):
        term, rest = _read_term(rest)
        expression += term
    for notation, message in _NOT_ROLLED.items():
        if expression.count and re.match(notation, rest.lstrip(), re.IGNORECASE):
            raise DiceError(message, rest)
    return _within_limits(expression), rest


def _read_term(text: str) -> tuple[Expression, str]:
    signed = SIGN.match(text)
    term, rest = _read_operand(text, signed.end() if signed else 0)
    while times := _TIMES.match(rest):
        right, after = _read_operand(rest, times.end())
        divides = times[1] in "/\N{DIVISION SIGN}"
        # In a stat block, "d6/d8" means one or the other.
        if divides and right.count:
            message = "a slash divides, and only by a number. Give one roll here, not two."
            raise DiceError(message, text.removesuffix(after))
        if divides and right.minimum < 1:
            raise DiceError("divide by a number of 1 or more.", rest.removesuffix(after))
        product = Product(1, _within_limits(term), "/" if divides else "*", _within_limits(right))
        term = Expression((product,)) if product.count else Expression(bonus=product.bounds[0])
        term, rest = _within_limits(term), after
    return -term if signed and signed[1] != "+" else term, rest


def _read_operand(text: str, start: int) -> tuple[Expression, str]:
    if pool := _POOL.match(text, start):
        operand, rest = Expression((_read_pool(pool),)), text[pool.end() :]
    elif re.match(r"(?i)\s*[0-9]*df\b", text[start:]):
        raise DiceError("Fate dice are not supported.", text)
    elif number := _NUMBER.match(text, start):
        operand, rest = Expression(bonus=int(number[1])), text[number.end() :]
    elif opening := _OPEN.match(text, start):
        operand, rest = _read_sum(text[opening.end() :])
        if not (closing := _CLOSE.match(rest)):
            raise DiceError("a closing parenthesis should come after the dice.", text)
        rest = rest[closing.end() :]
    else:
        raise DiceError("a number or dice, such as 2d6, should come here.", text)
    if label := LABEL.match(rest):
        labelled = Labelled(1, _within_limits(operand), " ".join(label[1].split()))
        return Expression((labelled,)), rest[label.end() :]
    return operand, rest


def _read_pool(match: re.Match[str]) -> Pool:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] in ("%", "00") else int(match["sides"])
    if not 1 <= count <= MAX_DICE:
        raise DiceError(f"roll from 1 to {MAX_DICE} dice.", match[0])
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"a die has from 1 to {MAX_SIDES:,} sides.", match[0])
    pool = TensAndUnits if sides == 66 else Pool
    if not match["rule"]:
        return pool(1, count, sides, keep=count)
    rule, some = match["rule"].strip().lower(), int(match["some"] or 1)
    keep = some if rule.startswith("k") else count - some
    if not 1 <= keep <= count:
        raise DiceError(f"that must keep from 1 to {count} of the dice.", match[0])
    return pool(1, count, sides, keep, highest=keep == count or rule in ("k", "kh", "dl", "d"))


def _within_limits(expression: Expression) -> Expression:
    if expression.count > MAX_DICE:
        raise DiceError(f"At most {MAX_DICE} dice can be rolled at once.")
    if abs(expression.bonus) > MAX_NUMBER:
        raise DiceError(f"Numbers go up to {MAX_NUMBER:,}.")
    if max(map(abs, expression.bounds)) > MAX_TOTAL:
        raise DiceError(f"A roll can come to at most {MAX_TOTAL:,}.")
    return expression
