"""Reading and writing game rows inside an action, with every change recorded."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast
from uuid import UUID

from django.db import models

from accounts.queries import lookup
from campaigns.models import Campaign, Change, Tracked
from campaigns.refusals import Gone
from campaigns.validators import check_storable

T = TypeVar("T")
Row = TypeVar("Row", bound=Tracked)
Values = dict[str, Any]


class BulkChange(NamedTuple):
    """A Change, with its two sides already written as JSON."""

    model: str
    row: UUID
    before: str | None
    after: str | None
    reversal: bool


class Ledger:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.reversing = False
        self._rows: dict[UUID, Tracked] = {}
        self._loaded: set[tuple[type[Tracked], UUID]] = set()
        self._changes: dict[tuple[UUID, bool], Change] = {}
        # What `bulk.py` did. These are saved after `changes`, and are not among them.
        self.bulk_changes: list[BulkChange] = []

    @property
    def changes(self) -> list[Change]:
        return [change for change in self._changes.values() if change.before or change.after]

    def read(self, model: type[Row], pk: UUID) -> Row:
        """The row as it is under the lock. There is one object per row, so steps agree."""
        row = self._rows.get(pk) or lookup(model, id=pk)
        if not isinstance(row, model) or row.campaign_id != self.campaign.pk:
            raise Gone
        return self._adopt(row)

    def reread(self, argument: Any) -> Any:
        """An action's argument, with the rows in it read again under the lock."""
        if isinstance(argument, list | tuple | set):
            return [self.reread(each) for each in argument]
        if not isinstance(argument, Tracked):
            return argument
        row = self.read(type(argument), argument.pk)
        if row.is_gone:
            raise Gone
        return row

    def read_all(self, rows: Iterable[Row]) -> list[Row]:
        return [self._adopt(row) for row in rows]

    def read_once(self, model: type[Row], key: UUID, load: Callable[[], list[Row]]) -> list[Row]:
        """As `known`, after the rows that `load` finds for this key have been read."""
        if (model, key) not in self._loaded:
            self._loaded.add((model, key))
            self.read_all(load())
        return self.known(model)

    def known(self, model: type[Row]) -> list[Row]:
        """The rows of this kind that the action has read or made."""
        return [row for row in self._rows.values() if isinstance(row, model)]

    def forget(self, keys: Iterable[UUID]) -> None:
        for pk in keys:
            self._rows.pop(pk, None)

    def create(self, row: Row) -> Row:
        row.campaign = self.campaign
        self._record(row, None, self._checked(row, values_of(row)))
        row.save(force_insert=True)
        return self._adopt(row)

    def create_all(self, model: type[Row], rows: list[Row]) -> None:
        """As `create` for each, in a few queries."""
        for row in rows:
            row.campaign = self.campaign
            self._record(row, None, self._checked(row, values_of(row)))
        for row in model._default_manager.bulk_create(rows):
            self._adopt(row)

    def update(self, row: Tracked, **values: Any) -> bool:
        """Whether anything changed."""
        names = {_column(row, name) for name in values}
        names.update(*(group for group in row.linked_fields if names.intersection(group)))
        before = values_of(row, names)
        for name, value in values.items():
            setattr(row, name, value)
        after = values_of(row, names)
        altered = [name for name in after if after[name] != before[name]]
        if altered:
            self._checked(row, {name: after[name] for name in altered})
            row.save(update_fields=altered)
            self._record(row, before, after)
        return bool(altered)

    def delete(self, row: Tracked) -> None:
        """Rows that link to it go too, or lose the link, as their foreign key says."""
        self.delete_all(list(dict.fromkeys(self._with_dependants(row))))

    def _with_dependants(self, row: Tracked) -> Iterator[Tracked]:
        for link, referrer in referrers(row):
            if link.remote_field.on_delete is models.SET_NULL:
                self.update(self._adopt(referrer), **{link.name: None})
            else:
                yield from self._with_dependants(self._adopt(referrer))
        yield row

    def delete_all(self, rows: list[Tracked]) -> None:
        """Children come before their parents, and no other row may link to any of them."""
        for row in rows:
            self._record(row, values_of(row), None)
        for model in dict.fromkeys(type(row) for row in rows):
            for batch in batches(row.pk for row in rows if type(row) is model):
                model._default_manager.filter(pk__in=batch).only("pk").delete()
        self.forget(row.pk for row in rows)

    def rely_on(self, row: Tracked, *names: str) -> None:
        """This entry cannot be undone across a change to these fields, nor the other way round."""
        values = values_of(row, names)
        self._record(row, values, dict(values))

    def _checked(self, row: Tracked, values: Values) -> Values:
        """Undo puts back whatever was there."""
        if not self.reversing:
            check_storable(type(row), values)
        return values

    def _record(self, row: Tracked, before: Values | None, after: Values | None) -> None:
        change = Change(model=row._meta.label_lower, row=row.pk, before=before, after=after)
        change.reversal = self.reversing
        key = (row.pk, self.reversing)
        first = self._changes.setdefault(key, change)
        if after is None:
            # Undo runs backwards, and must bring a parent back before its children.
            self._changes[key] = self._changes.pop(key)
        first.character = row.character_key
        if first.before is not None and before is not None:
            first.before = before | first.before
        first.after = None if after is None else (first.after or {}) | after

    def _adopt(self, row: Row) -> Row:
        if row.pk in self._rows:
            return cast(Row, self._rows[row.pk])
        self._rows[row.pk] = row
        row.campaign = self.campaign
        for link in links_of(type(row)):
            if getattr(row, link.column):
                known = self._rows.get(getattr(row, link.column))
                setattr(row, link.name, known or self._adopt(getattr(row, link.name)))
        return row


def values_of(row: Tracked, names: Iterable[str] | None = None) -> Values:
    """Fields as JSON holds them, which is how changes are stored and compared."""
    if names is None:
        names = [f.attname for f in row._meta.fields if f.name not in ("id", "campaign")]
    values = {name: getattr(row, name) for name in sorted(names)}
    return cast(Values, json.loads(json.dumps(values, default=str)))


def as_python(model: type[Tracked], values: Values) -> Values:
    """The reverse of `values_of`. Fields that a later release dropped are left out."""
    fields = {field.attname: field for field in model._meta.fields}
    return {name: fields[name].to_python(value) for name, value in values.items() if name in fields}


class Link(NamedTuple):
    name: str
    column: str
    to: type[Tracked]


@functools.cache
def links_of(model: type[Tracked]) -> list[Link]:
    """A model's foreign keys to other game rows."""
    return [
        Link(field.name, field.attname, field.related_model)
        for field in model._meta.fields
        if isinstance(field.related_model, type) and issubclass(field.related_model, Tracked)
    ]


@functools.cache
def links_to(model: type[Tracked]) -> "list[models.ForeignKey[Any, Any]]":
    relations = model._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, models.ManyToOneRel)]


def referrers(row: Tracked) -> "Iterator[tuple[models.ForeignKey[Any, Any], Tracked]]":
    for link in links_to(type(row)):
        for referrer in link.model._default_manager.filter(**{link.name: row}):
            yield link, cast(Tracked, referrer)


def batches(keys: Iterable[T]) -> Iterator[list[T]]:
    """Older builds of SQLite take only 999 parameters in a query."""
    remaining = iter(keys)
    while batch := list(islice(remaining, 900)):
        yield batch


def _column(row: Tracked, name: str) -> str:
    return next(f.attname for f in row._meta.fields if name in (f.name, f.attname))
