"""Quick queries, for the handful that every request or action makes.

The ORM takes longer to build a small query than the database takes to answer it.
With the ORM in their place, a roll takes 60% more CPU and a cached sheet 40% more.
Everywhere else that does not matter, so use the ORM.
"""

from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)

_OPERATORS = {"": "=", "gt": ">", "gte": ">=", "lt": "<", "in": "IN"}


def select(model: type[Row], then: str = "", /, **filters: Any) -> list[Row]:
    """As `model.objects.filter(**filters)`, for the model's own fields and the lookups above.
    `then` is the rest of the SQL, such as "ORDER BY id"."""
    conditions, parameters = [], []
    for name, value in filters.items():
        field_name, _, kind = name.partition("__")
        field: Any = model._meta.get_field(field_name)
        values = list(value) if kind == "in" else [value]
        if not values:
            return []
        marks = ", ".join(["%s"] * len(values))
        conditions.append(f'"{field.column}" {_OPERATORS[kind]} ({marks})')
        parameters += [field.get_db_prep_value(each, connection) for each in values]
    sql = f'SELECT * FROM "{model._meta.db_table}" WHERE {" AND ".join(conditions)} {then}'
    return list(model._default_manager.raw(sql, parameters))


def lookup(model: type[Row], then: str = "", /, **filters: Any) -> Row | None:
    return next(iter(select(model, then, **filters)), None)
