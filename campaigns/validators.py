"""Limits for model fields, which forms and imports both read from there.

Migrations name the validators that fields use, so those keep their names and modules.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.deconstruct import deconstructible

from campaigns.refusals import Refused
from rules import consequences, dice, effects
from rules.abilities import MAX_MODIFIER
from rules.expressions import Expression

MAX_NUMBER = 999
MAX_EFFECT_LENGTH = 200
MAX_DICE_LENGTH = 40

Validator = Callable[[Any], object]

_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


def require(holds: object, problem: str) -> None:
    if not holds:
        raise ValidationError(problem)


def shown(value: object) -> str:
    """The start of a bad value, safe to put in a message."""
    return ascii(value)[:60] if _NOT_TEXT.search(str(value)) else repr(value)[:60]


def choices_of(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(value), value[0].upper() + value[1:]) for value in values if value]


@deconstructible
@dataclass
class Between:
    low: int
    high: int

    def __call__(self, value: Any) -> None:
        if type(value) is not int or not self.low <= value <= self.high:
            raise ValidationError(f"must be a whole number from {self.low} to {self.high:,}")


MODIFIER = Between(-MAX_MODIFIER, MAX_MODIFIER)


def parse_dice(value: str) -> Expression:
    try:
        return dice.parse(value)
    except dice.DiceError as error:
        raise ValidationError(str(error)) from None


def read_effect(value: str) -> effects.Effect:
    try:
        effect = effects.parse(value)
    except effects.EffectError as error:
        raise ValidationError(str(error)) from None
    if effect.corruption:
        validate_dice(consequences.parse(effect.corruption).corruption)
    return effect


def validate_effect(value: Any) -> None:
    text(MAX_EFFECT_LENGTH)(value)
    read_effect(value)


def validate_dice(value: str) -> None:
    if not 0 <= parse_dice(value).maximum <= MAX_NUMBER:
        raise ValidationError(f"That must come to between 0 and {MAX_NUMBER}.")


# The rest validate values as JSON holds them, in a JSONField or in a file.


def text(limit: int, *, blank: bool = True) -> Validator:
    too_long = f"is over {limit:,} characters"

    def validate(value: Any) -> None:
        require(isinstance(value, str) and not _NOT_TEXT.search(value), "must be text")
        require(len(value) <= limit, too_long)
        require(blank or value.strip(), "must not be blank")

    return validate


def one_of(choices: Iterable[object]) -> Validator:
    allowed = set(choices)

    def validate(value: Any) -> None:
        if type(value) not in (str, int) or value not in allowed:
            raise ValidationError(f"cannot be {shown(value)}")

    return validate


def flag(value: Any) -> None:
    require(isinstance(value, bool), "must be true or false")


def identifier(value: Any) -> None:
    try:
        require(isinstance(value, str) and str(UUID(value)) == value, "must be a UUID")
    except ValueError:
        raise ValidationError("must be a UUID") from None


def moment(value: Any) -> None:
    try:
        parsed = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise ValidationError("must be a date and time") from None
    is_sound = parsed.tzinfo and 2000 <= parsed.year < 3000
    require(is_sound, "must be a time with its zone, from 2000 on")


def or_null(validator: Validator) -> Validator:
    return lambda value: value is None or validator(value)


def list_of(validator: Validator, limit: int) -> Validator:
    problem = f"must be a list of up to {limit:,}"

    def validate(values: Any) -> None:
        require(isinstance(values, list) and len(values) <= limit, problem)
        for value in values:
            validator(value)

    return validate


def record(validators: dict[str, Validator], *, optional: Collection[str] = ()) -> Validator:
    """An object with these keys. One that is added after a release must be `optional`."""
    required = validators.keys() - optional

    def validate(values: Any) -> None:
        require(isinstance(values, dict), "must be an object")
        for name, value in values.items():
            if name not in validators:
                raise ValidationError(f"has an unknown field, {shown(name)}")
            try:
                validators[name](value)
            except ValidationError as error:
                raise ValidationError(f"{name}: {error.messages[0]}") from None
        if missing := required - values.keys():
            raise ValidationError(f"lacks {min(missing)}")

    return validate


def keyed_by(keys: Collection[str], validator: Validator) -> Validator:
    return record(dict.fromkeys(keys, validator), optional=keys)


def validate_row_ids(value: Any) -> None:
    """For a JSONField that lists game rows. An import knows it by this, and renews the ids."""
    list_of(identifier, 1000)(value)


def range_of(field: "models.IntegerField[Any, Any]") -> Between:
    """A counter that states no range gets one that leaves its column room to count on."""
    stated = (each for each in field.validators if isinstance(each, Between))
    is_small = isinstance(field, models.SmallIntegerField)
    return next(stated, Between(0, 30_000 if is_small else 1_000_000))


@cache
def for_field(field: Any) -> Validator:
    """A model field's type and limits. Django's own `clean` would take "12" for 12."""
    has_type = _type_of(field)
    limits = [*field.validators, *([one_of(dict(field.flatchoices))] if field.choices else [])]

    def validate(value: Any) -> None:
        has_type(value)
        if value != "" or isinstance(field, models.JSONField):
            for limit in limits:
                limit(value)

    return or_null(validate) if field.null else validate


def check_storable(model: type[models.Model], values: dict[str, Any]) -> None:
    """Refuse to write what an import would refuse to read, whichever form or file it came from."""
    for column, value in values.items():
        field = _fields_of(model)[column]
        try:
            for_field(field)(value)
        except ValidationError as error:
            what = f"{model._meta.verbose_name}’s {field.verbose_name}"
            problem = error.messages[0].removesuffix(".")
            raise Refused(f"Nothing was saved. The {what}: {problem}.") from None


@cache
def _fields_of(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}


def _type_of(field: Any) -> Validator:
    match field:
        case models.UUIDField() | models.ForeignKey():
            return identifier
        case models.BooleanField():
            return flag
        case models.DateTimeField():
            return moment
        case models.IntegerField():
            return range_of(field)
        case models.CharField() | models.TextField() if field.max_length:
            return text(field.max_length, blank=field.blank)
        case models.JSONField() if field.validators:
            return lambda value: None
    raise TypeError(
        f"{field} needs a max_length or a validator, or is of a kind that no file holds."
    )
