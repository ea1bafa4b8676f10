"""Queries whose SQL is written once.

Django takes far longer to build a small query than the database takes to answer it, so the few
queries that every request makes keep their SQL. Rows are never kept. This leans on the ORM's
undocumented parts.
"""

import functools
from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from typing import Any, ParamSpec, Self, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import connection, models
from django.db.models.base import ModelState
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

P = ParamSpec("P")
Row = TypeVar("Row", bound=models.Model)

_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.TextField(),
    UUID: models.UUIDField(),
    datetime: models.DateTimeField(),
}


def prepared(build: "Callable[P, models.QuerySet[Row]]") -> Callable[P, list[Row]]:
    """Turn a function that builds a queryset into one that returns its rows.

    It may branch on an argument that is a bool, None or a model. An int, str, UUID or datetime,
    alone or in a tuple, reaches it as a placeholder, which it can only filter by.
    """

    @functools.lru_cache(128)
    def statement(vendor: str, *shapes: Any) -> "_Statement":
        return _Statement(build(*shapes))  # type: ignore[call-arg]

    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        if kwargs:
            raise TypeError("A prepared query takes its arguments by position.")
        values: list[Any] = []
        shapes = [_shape(argument, values) for argument in args]
        try:
            return list(statement(connection.vendor, *shapes).rows(values))
        except EmptyResultSet:
            return []

    return run


def find(model: type[Row], pk: UUID | int) -> Row | None:
    return next(iter(_with_key(model, model._meta.pk.to_python(pk))), None)


@prepared
def _with_key(model: type[models.Model], pk: UUID | int) -> "models.QuerySet[Any]":
    return model._default_manager.filter(pk=pk).order_by()


@prepared
def of_campaign(model: type[models.Model], campaign_id: UUID) -> "models.QuerySet[Any]":
    return model._default_manager.filter(campaign_id=campaign_id)


def attach(owners: list[Any], name: str, rows: list[Any]) -> None:
    """Leave `rows` where `prefetch_related(name)` would, for `owner.name.all()` to find."""
    for owner in owners:
        manager = getattr(owner, name)
        own = manager.all()
        own._result_cache = [r for r in rows if getattr(r, manager.field.attname) == owner.pk]
        for row in own:
            manager.field.set_cached_value(row, owner)
        vars(owner).setdefault("_prefetched_objects_cache", {})[name] = own


class QuickToLoad(models.Model):
    """Rows from the database skip `__init__` and its signals, which have nothing to do."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = cls.__new__(cls)
        vars(row).update(zip(field_names, values, strict=True), _state=ModelState())
        row._state.adding, row._state.db = False, db
        return row


class _Slot(models.Expression):
    def __init__(self, place: int, kind: type) -> None:
        if kind not in _FIELDS:
            raise TypeError(f"A prepared query cannot take a {kind.__name__}.")
        super().__init__(_FIELDS[kind])
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


_slot: Callable[[int, type], _Slot] = functools.cache(_Slot)


def _shape(argument: Any, values: list[Any]) -> Any:
    if isinstance(argument, tuple):
        return tuple(_shape(each, values) for each in argument)
    if argument is None or isinstance(argument, bool | type):
        return argument
    values.append(argument)
    return _slot(len(values) - 1, type(argument))


class _Statement:
    def __init__(self, rows: Any) -> None:
        if (
            rows.query.annotation_select
            or rows.query.values_select
            or rows._prefetch_related_lookups
        ):
            raise TypeError("A prepared query gives whole rows, with what select_related joins.")
        self._model, self._compiler = rows.model, rows.query.get_compiler(rows.db)
        self._sql, self._parameters = self._compiler.as_sql()
        select, kinds = self._compiler.select, self._compiler.klass_info
        columns = [column for column, _, _ in select]
        self._names = [columns[place].target.attname for place in kinds["select_fields"]]
        self._converters = self._compiler.get_converters(columns)
        self._joined = get_related_populators(kinds, select, rows.db)

    def rows(self, values: list[Any]) -> Iterator[Any]:
        parameters = [
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Slot)
            else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            found = cursor.fetchall()
        for columns in self._compiler.apply_converters(found, self._converters):
            row = self._model.from_db(connection.alias, self._names, columns[: len(self._names)])
            for joined in self._joined:
                joined.populate(columns, row)
            yield row
