"""Game rows to a file's JSON and back."""

from collections.abc import Iterable
from functools import cache, partial
from operator import methodcaller
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import models

from archive.transfer.checks import checking, need
from campaigns.models import Picture, Tracked
from campaigns.validators import (
    Validator,
    for_field,
    identifier,
    record,
    require,
    shown,
    validate_row_ids,
)
from engine.log.ledger import Values, as_python, values_of


def exported_models() -> dict[str, type[Tracked]]:
    """Every kind of game row, by label."""
    return {m._meta.label_lower: m for m in apps.get_models() if issubclass(m, Tracked)}


def picture_models() -> dict[str, type[Picture]]:
    """By the folder that holds them in a zip."""
    return {model.folder: model for model in apps.get_models() if issubclass(model, Picture)}


class Ids:
    """A file holds each id XOR its campaign's id.

    So an import, which gets a new random campaign id, cannot name any row outside itself, and
    exporting it again gives the same file. The same step goes both ways.
    """

    def __init__(self, base: UUID) -> None:
        self._base = base.int

    def __call__(self, value: UUID | str) -> UUID:
        return UUID(int=(UUID(value) if isinstance(value, str) else value).int ^ self._base)

    def in_values(self, model: type[models.Model], values: Values) -> Values:
        """The exported fields among `values`, with every id converted."""
        columns = columns_of(model)
        turned = {name: value for name, value in values.items() if name in columns}
        for name in _id_columns(model):
            if isinstance(value := turned.get(name), list):
                turned[name] = [str(self(each)) for each in value]
            elif value:
                turned[name] = str(self(value))
        return turned


@cache
def columns_of(model: type[models.Model]) -> dict[str, Any]:
    """The exported fields, by column."""
    return {f.attname: f for f in model._meta.fields if f.name not in ("id", "campaign")}


@cache
def _id_columns(model: type[models.Model]) -> set[str]:
    kinds = (models.UUIDField, models.ForeignKey)
    return {
        field.attname
        for field in model._meta.fields
        if isinstance(field, kinds) or validate_row_ids in field.validators
    }


def validator(columns: dict[str, Any], *, whole: bool = True) -> Validator:
    """Even a whole row may lack a field that has a default: the field may be newer than it."""
    optional = [name for name, field in columns.items() if not whole or has_default(field)]
    return record({name: for_field(field) for name, field in columns.items()}, optional=optional)


def has_default(field: Any) -> bool:
    return bool(field.has_default() or field.null or (field.blank and field.get_default() == ""))


def with_defaults(model: type[Tracked], values: Values) -> Values:
    missing = columns_of(model).keys() - values.keys()
    return values | values_of(model(), missing) if missing else values


def travelling(row: Tracked, ids: Ids) -> Values:
    return ids.in_values(type(row), values_of(row))


def write(
    kinds: Iterable[type[Tracked]], rows: Iterable[Tracked], ids: Ids
) -> dict[str, dict[str, Values]]:
    written: dict[str, dict[str, Values]] = {model._meta.label_lower: {} for model in kinds}
    for row in rows:
        written[row._meta.label_lower][str(ids(row.pk))] = travelling(row, ids)
    return written


def read(
    written: dict[str, dict[str, Values]],
    ids: Ids,
    allowed: Iterable[type[Tracked]],
    others: Iterable[models.Model] = (),
) -> list[Tracked]:
    """Checked, linked to each other, and not yet saved. It empties `written`, to spare memory.
    `others` are the pictures and seats that rows may link to."""
    by_label = {model._meta.label_lower: model for model in allowed}
    rows: dict[UUID, Tracked] = {}
    for label, by_id in written.items():
        need(label in by_label, f"It holds an unknown kind of row, {shown(label)}.")
        model = by_label[label]
        validate = validator(columns_of(model))
        for pk in list(by_id):
            values = by_id.pop(pk)
            with checking(f"{label} {shown(pk)}"):
                identifier(pk)
                validate(values)
                require(ids(pk) not in rows, "has the id of another row")
            rows[ids(pk)] = model(id=ids(pk), **as_python(model, ids.in_values(model, values)))
    targets: dict[UUID, models.Model] = {**rows, **{other.pk: other for other in others}}
    # Every row is linked before any is cleaned, as `clean` may follow several links.
    for check in (partial(_link, targets=targets), methodcaller("clean")):
        for row in rows.values():
            with checking(f"{row._meta.label_lower} '{ids(row.pk)}'"):
                check(row)
    return list(rows.values())


def _link(row: Tracked, targets: dict[UUID, models.Model]) -> None:
    for column, field in columns_of(type(row)).items():
        if field.related_model and (pk := getattr(row, column)):
            is_there = isinstance(targets.get(pk), field.related_model)
            require(is_there, f"its {field.name} is not in the file")
            setattr(row, field.name, targets[pk])
