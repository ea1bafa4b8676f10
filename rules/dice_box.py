"""What people type into the dice box: dice, a usage die or a test, with a label behind."""

import re
from dataclasses import dataclass

from rules import dice, usage
from rules.abilities import MAX_MODIFIER, Ability
from rules.dice import DiceError
from rules.edge import Edge
from rules.expressions import Expression

_EDGE_WORD = r"(?P<edge>adv(?:antage)?|dis(?:adv(?:antage)?)?)\b\.?"
_COMMAND = re.compile(r"\s*[/!](?:roll|r)(?=[\s0-9]|d[0-9%])", re.IGNORECASE)
_USAGE = re.compile(r"\s*u\s*d\s*([0-9]+)", re.IGNORECASE)
_NAMED_USAGE = re.compile(r"\s*([^\W\d][^#]*?)[\s,:(\[]+ud\s*([0-9]+)[)\]]?", re.IGNORECASE)
_ABILITY = re.compile(
    r"\s*(str(?:ength)?|dex(?:terity)?|con(?:stitution)?|wis(?:dom)?|int(?:elligence)?"
    r"|cha(?:risma)?)(?![a-z])",
    re.IGNORECASE | re.ASCII,
)
_EDGE = re.compile(rf"\s*(?:with\s+)?{_EDGE_WORD}", re.IGNORECASE | re.ASCII)
# A label that may have been meant as part of the roll is refused: ignoring it gives a wrong total.
_LIKE_A_ROLL = re.compile(
    rf"""[-+*/^\N{{MINUS SIGN}}\N{{EN DASH}}\N{{MULTIPLICATION SIGN}}\N{{DIVISION SIGN}}]\s*\(?\d
        | \+ | \b\d*u?d[\d%] | \b{_EDGE_WORD} | \bx\s*\d | \b\d+\s*x\b
        | \b(?:plus|minus|times|and)\s+\d
        | ^(?:[a-z]{{1,2}}\d|(?:keep|drop|reroll|explod\w+|twice|doubled?|halved?|kh|kl|dh|dl)\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_STARTS_WITH_DICE = re.compile(
    r"(?:[/!]?(?:roll|r))?[\W\d]*(?:x\s*\d*)?(?:(?:u\s*)?d+\s*[\d%]|u?d?$)", re.IGNORECASE
)


@dataclass(frozen=True)
class Request:
    edge: Edge
    label: str


@dataclass(frozen=True)
class PlainRoll(Request):
    expression: Expression

    def __str__(self) -> str:
        return str(self.expression)


@dataclass(frozen=True)
class UsageRoll(Request):
    size: int

    def __str__(self) -> str:
        return f"Ud{self.size}"


@dataclass(frozen=True)
class AbilityRoll(Request):
    ability: Ability
    modifier: int

    def __str__(self) -> str:
        return self.ability.a_test + (f" at {self.modifier:+}" if self.modifier else "")


def read(text: str) -> PlainRoll | UsageRoll | AbilityRoll:
    dice.check_length(text)
    if command := _COMMAND.match(text):
        text = text[command.end() :]
    if match := _USAGE.match(text):
        return UsageRoll(*_read_tail(text[match.end() :]), usage.check_size(int(match[1])))
    if (match := _NAMED_USAGE.match(text)) and not _LIKE_A_ROLL.search(match[1]):
        edge, label = _read_tail(text[match.end() :])
        return UsageRoll(edge, f"{match[1]} {label}".strip(), usage.check_size(int(match[2])))
    if match := _ABILITY.match(text):
        modifier, rest = _read_modifier(text[match.end() :])
        return AbilityRoll(*_read_tail(rest), Ability(match[1][:3].upper()), modifier)
    expression, rest = dice.parse_start(text)
    if not expression.count:
        raise DiceError("there are no dice in that. Try d20, 2d6+1, Ud6 or dex.", text)
    # In "2d6+1 [axe]" the brackets stand apart, and label the whole roll.
    if (apart := re.fullmatch(r"([^\[]*)\s\[[^\[]*\]", text.removesuffix(rest))) and not (
        _EDGE.match(rest)
    ):
        expression, rest = dice.parse(apart[1]), text[apart.end(1) :]
    return PlainRoll(*_read_tail(rest), expression)


def is_meant_as_roll(text: str) -> bool:
    """Whether text that cannot be read is a slip in a roll, and not something that someone says."""
    test = _ABILITY.match(text)
    is_test = test and (dice.SIGN.match(text[test.end() :]) or _EDGE.match(text[test.end() :]))
    has_dice = _STARTS_WITH_DICE.match(text) and re.search(r"[\dd]", text, re.IGNORECASE)
    return bool(is_test or has_dice or _COMMAND.match(text))


def with_edge(expression: Expression, edge: Edge) -> tuple[Expression, Edge]:
    """A bare d20 is a test against a score kept elsewhere, so its advantage keeps the lower.
    With a number added it is no test of this game's, and the way that it is read is spelled out."""
    d20 = re.fullmatch(r"d20((?:[-+]\d+)*)", dice.LABEL.sub("", str(expression)))
    if not (edge and d20):
        return expression, edge
    rest = str(expression)[3:] if str(expression).startswith("d20") else d20[1]
    keeps_lower = (edge is Edge.ADVANTAGE) != bool(d20[1])
    return dice.parse(f"2d20k{'l' if keeps_lower else 'h'}{rest}"), Edge.NONE


def _read_modifier(text: str) -> tuple[int, str]:
    if not dice.SIGN.match(text):
        return 0, text
    expression, rest = dice.parse_start(text)
    if expression.count or abs(expression.maximum) > MAX_MODIFIER:
        message = f"difficulty is a number from -{MAX_MODIFIER} to +{MAX_MODIFIER}."
        raise DiceError(message, text.removesuffix(rest))
    return expression.maximum, rest


def _read_tail(text: str) -> tuple[Edge, str]:
    text, _, comment = text.partition("#")
    edge = Edge.NONE
    if match := _EDGE.match(text):
        edge = Edge.ADVANTAGE if match["edge"].lower().startswith("adv") else Edge.DISADVANTAGE
        text = text[match.end() :]
    label = text.strip()
    if label and not (text[0].isspace() and label.lstrip("([\"'“")[:1].isalpha()):
        raise DiceError("that is not part of a roll. A label is a word, after a space.", label)
    if _LIKE_A_ROLL.search(label):
        message = "that would not be counted. Put the whole roll first, as in d6*2+1 adv fire."
        raise DiceError(message, label)
    return edge, f"{label} {comment.strip()}".strip()
