"""Creating and deleting rows by the thousand, such as a library's, and taking that back.

On SQLite every table waits while one writes. Rows that nothing links to can pass as plain values,
in a third of the time that `bulk_create` needs.
"""

import functools
import json
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any
from uuid import UUID, uuid4

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from campaigns.models import Change, Entry, LibraryRow, Tracked
from campaigns.validators import check_storable
from engine.log.ledger import BulkChange, Ledger, Values, batches, links_to

# With more rows than this, undo takes them back in bulk.
MANY = 50
_STORED_AS_THEY_ARE = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def columns(model: type[Tracked]) -> list[str]:
    return [field.attname for field in model._meta.fields if field.name not in ("id", "campaign")]


def values(model: type[Tracked], rows: Iterable[Tracked]) -> list[Values]:
    names = columns(model)
    return [{name: getattr(row, name) for name in names} for row in rows]


def create(entry: Ledger, model: type[Tracked], rows: Iterable[Values]) -> None:
    """Each row is the values of its `columns`."""
    rows = list(rows)
    # Thousands of rows share most of their values, and each value needs checking only once.
    for name in columns(model):
        for value in {repr(row[name]): row[name] for row in rows if name in row}.values():
            check_storable(model, {name: json.loads(_json(value))})
    # The database's indexes take keys quicker in order.
    made = dict(zip(sorted((uuid4() for _ in rows), key=attrgetter("int")), rows, strict=True))
    _insert(entry, model, made)
    _record(entry, model, ((pk, None, _json(row)) for pk, row in made.items()))


def delete(entry: Ledger, model: type[Tracked], keys: Iterable[UUID]) -> None:
    for batch in batches(keys):
        entry.forget(batch)
        rows = model._default_manager.filter(campaign=entry.campaign, pk__in=batch).order_by()
        found = rows.values("id", *columns(model))
        _record(entry, model, [(row.pop("id"), _json(row), None) for row in found])
        rows.delete()


def save_changes(record: Entry, changes: list[BulkChange]) -> None:
    as_key = _preparer(Change._meta.get_field("row"))
    rows = [(record.pk, model, as_key(row), *rest) for model, row, *rest in changes]
    _execute_insert(Change, ["entry_id", *BulkChange._fields], rows)


def can_take_back() -> Q:
    """Rows that were made, if nothing links to them, and library rows that were deleted."""
    made = [model._meta.label_lower for model in _plain_models()]
    library = [m._meta.label_lower for m in _plain_models() if issubclass(m, LibraryRow)]
    was_made = Q(model__in=made, before__isnull=True, character=None)
    for link in (link for model in _plain_models() for link in links_to(model)):
        linking = link.model._default_manager.filter(**{link.attname: OuterRef("row")})
        was_made &= ~Q(Exists(linking))
    return was_made | Q(model__in=library, after__isnull=True)


def take_back(entry: Ledger, changes: QuerySet[Change]) -> bool:
    """False if a row that they created is missing. No later change to the rows may still stand."""
    sides = Cast("before", models.TextField()), Cast("after", models.TextField())
    found = list(changes.values_list("model", "row", *sides))
    for model in _plain_models():
        label = model._meta.label_lower
        own = [(pk, before, after) for of, pk, before, after in found if of == label]
        created = [pk for pk, before, _ in own if before is None]
        if _remove(entry, model, created) != len(created):
            return False
        _insert(entry, model, {pk: json.loads(before) for pk, before, _ in own if before})
        _record(entry, model, ((pk, after, before) for pk, before, after in own))
    return True


def _plain_models() -> list[type[Tracked]]:
    tracked = (model for model in apps.get_models() if issubclass(model, Tracked))
    return [model for model in tracked if model.is_seldom_linked or not links_to(model)]


def _remove(entry: Ledger, model: type[Tracked], keys: list[UUID]) -> int:
    """Django would load each row, to look for links that are known not to be there."""
    entry.forget(keys)
    as_key = _preparer(model._meta.get_field("id"))
    campaign = as_key(entry.campaign.pk)
    sql = f'DELETE FROM "{model._meta.db_table}" WHERE id = %s AND campaign_id = %s'
    return _execute(sql, [(as_key(key), campaign) for key in keys])


def _record(
    entry: Ledger, model: type[Tracked], changes: Iterable[tuple[UUID, str | None, str | None]]
) -> None:
    label = model._meta.label_lower
    entry.bulk_changes += (BulkChange(label, *change, entry.reversing) for change in changes)


def _insert(entry: Ledger, model: type[Tracked], rows: dict[UUID, Values]) -> None:
    """What an older release recorded may lack a newer field, which then takes its default."""
    fields = {field.attname: field for field in model._meta.fields}
    defaults = {name: fields[name].get_default() for name in columns(model)}
    special = [
        (place, _preparer(fields[name]))
        for place, name in enumerate(defaults)
        if not isinstance(fields[name], _STORED_AS_THEY_ARE)
    ]
    as_key = _preparer(fields["id"])
    campaign, prepared = as_key(entry.campaign.pk), []
    for pk, given in rows.items():
        row = [given.get(name, default) for name, default in defaults.items()]
        for place, prepare in special:
            row[place] = prepare(row[place])
        prepared.append((as_key(pk), campaign, *row))
    _execute_insert(model, ["id", "campaign_id", *defaults], prepared)


def _preparer(field: Any) -> Callable[[Any], Any]:
    database = connections[DEFAULT_DB_ALIAS]

    def prepare(value: Any) -> Any:
        return field.get_db_prep_save(field.to_python(value), database)

    return functools.cache(prepare) if field.is_relation else prepare


def _execute_insert(model: type[models.Model], names: list[str], rows: Sequence[Any]) -> None:
    quoted, marks = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
    _execute(f'INSERT INTO "{model._meta.db_table}" ({quoted}) VALUES ({marks})', rows)


def _execute(sql: str, rows: Sequence[Any]) -> int:
    """In parts, since a transaction that works too long can be stopped only between queries."""
    count = 0
    for batch in batches(rows):
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(sql, batch)
            count += cursor.rowcount
    return count


_json = json.JSONEncoder(default=str).encode
