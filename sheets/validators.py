"""Limits for the fields of sheets. Migrations name these validators."""

import contextlib
import re
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.validators import (
    MAX_NUMBER,
    Between,
    flag,
    identifier,
    keyed_by,
    list_of,
    or_null,
    record,
    text,
    validate_dice,
    validate_effect,
)
from rules import consequences, dice, usage
from rules.hindrances import Hindrance

MAX_COINS = 9_999_999
MAX_CONSEQUENCE_LENGTH = 120
MAX_EFFECTS = 50
MAX_NAME_LENGTH = 60
MAX_SOURCE_LENGTH = 40
QUANTITY = Between(1, MAX_NUMBER)
ROUNDS = Between(1, consequences.MAX_ROUNDS)
HIT_DICE = [(sides, f"d{sides}") for sides in dice.GAME_DICE]
USAGE_DICE = [(size, f"Ud{size}") for size in usage.SIZES]

DICE_IN_A_NAME = r"\d{0,3}d\d{1,3}(?: ?[+-] ?(?:\d{0,3}d)?\d{1,3}){0,2}"
_ENDS_IN_DICE = re.compile(rf"(.+?)[\s,:(]+({DICE_IN_A_NAME})\)?", re.IGNORECASE)
# The times sign needs a space or a digit beside it: "2 xorn hides" and "Ice box 2" are names.
_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,9})(?: ?[×*] ?| ?x |x(?=[^\W\d]))(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?: ?\(?[×*]| \(?x) ?(?P<count>[0-9]{1,9})\)?", re.IGNORECASE),
)


def split_quantity(typed: str) -> tuple[str, int | None]:
    """A name and how many, from the likes of “3 x Rime shard” and “Rime shard x3”."""
    for pattern in _COUNTED:
        if (found := pattern.fullmatch(typed)) and found["name"].strip():
            return found["name"].strip(), int(found["count"])
    return typed, None


def split_dice(typed: str) -> tuple[str, str]:
    """A name and the dice after it, from the likes of “Short bow d6”. The dice may be blank."""
    found = _ENDS_IN_DICE.fullmatch(typed)
    with contextlib.suppress(dice.DiceError):
        if found and 0 < (expression := dice.parse(found[2])).maximum <= MAX_NUMBER:
            return found[1], str(expression)
    return typed, ""


def read_name(typed: str) -> tuple[str, int | None]:
    """A thing's name and its usage die, from the likes of “Torches Ud6”."""
    try:
        name, size = usage.split_name(typed)
    except dice.DiceError as error:
        raise ValidationError(str(error)) from None
    if not name:
        raise ValidationError("Give it a name as well, such as “Torches Ud6”.")
    bare, quantity = split_quantity(name)
    if quantity is not None and not QUANTITY.low <= quantity <= QUANTITY.high:
        raise ValidationError(f"Have from {QUANTITY.low} to {QUANTITY.high} of {bare[:60]}.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            f"A name has up to {MAX_NAME_LENGTH} characters; this has {len(name)}."
        )
    return name, size


def validate_names(lines: str) -> None:
    problems = []
    for number, line in enumerate(lines.splitlines(), 1):
        try:
            if line.strip():
                read_name(line)
        except ValidationError as error:
            problems.append(f"Line {number}: {error.messages[0]}")
    if problems:
        raise ValidationError(problems)


def validate_consequence(value: str) -> None:
    try:
        consequence = consequences.parse(value)
    except consequences.ConsequenceError as error:
        raise ValidationError(str(error)) from None
    for amount in filter(None, (consequence.damage, consequence.corruption)):
        validate_dice(amount)


def validate_hindered(value: Any) -> None:
    keyed_by(list(Hindrance), or_null(ROUNDS))(value)


def validate_effects(value: Any) -> None:
    limits = {"id": identifier, "name": text(MAX_NAME_LENGTH, blank=False), "signs": text(1001)}
    list_of(record(limits | {"does": validate_effect}), MAX_EFFECTS)(value)


def validate_carried(value: Any) -> None:
    list_of(record({"name": text(MAX_NAME_LENGTH), "does": validate_effect}), 10_000)(value)


def validate_ongoing(value: Any) -> None:
    source = text(MAX_SOURCE_LENGTH, blank=False)
    list_of(record({"id": identifier, "source": source, "meets_armor": flag}), 1000)(value)
