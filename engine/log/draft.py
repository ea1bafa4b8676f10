"""Game rows as they would be after some changes, worked out in memory.

Undo may have to reverse sixty entries to learn what is in its way. Here that costs a few queries
for each, and only where every row ends up is written.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import cast
from uuid import UUID

from django.db import models

from campaigns.models import Tracked
from engine.log.ledger import Ledger, Values, as_python, batches, links_of, links_to, values_of

Key = tuple[type[Tracked], UUID]


class Draft:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        # The rows that the database has, and each known row's values: None if it does not exist.
        self.stored: dict[UUID, Tracked] = {}
        self.values: dict[UUID, Values | None] = {}
        self._models: dict[UUID, type[Tracked]] = {}
        # In the order in which they were made or deleted, so that parents outlive their children.
        self._changed: dict[UUID, None] = {}
        self._has_referrers: set[UUID] = set()

    def load(self, keys: Iterable[Key]) -> None:
        for model, wanted in _by_model(k for k in keys if k[1] not in self.values).items():
            self.values |= dict.fromkeys(wanted)
            self._models |= dict.fromkeys(wanted, model)
            for batch in batches(wanted):
                rows = model._default_manager.filter(campaign=self._ledger.campaign, pk__in=batch)
                self._keep(rows)

    def referrers(self, keys: Iterable[Key]) -> dict[UUID, list[UUID]]:
        """The rows that link to each of these."""
        found: dict[UUID, list[UUID]] = defaultdict(list)
        for model, parents in _by_model(keys).items():
            unread = [pk for pk in parents if pk not in self._has_referrers]
            self._has_referrers.update(unread)
            by_text = {str(pk): pk for pk in parents}
            for link in links_to(model):
                child = cast(type[Tracked], link.model)
                for batch in batches(unread):
                    rows = child._default_manager.filter(**{f"{link.name}__in": batch})
                    self._keep(row for row in rows if row.pk not in self.values)
                for pk, values in self._all(child):
                    if parent := by_text.get(values.get(link.attname, "")):
                        found[parent].append(pk)
        return found

    def set(self, pk: UUID, values: Values | None) -> None:
        """The row must have been loaded."""
        if values is None or self.values[pk] is None:
            self._changed.pop(pk, None)
        self._changed[pk], self.values[pk] = None, values

    def unlink(self, pk: UUID, parent: UUID) -> None:
        """Do to a row what deleting its parent would do."""
        model = self._models[pk]
        for link in (each for each in links_to(self._models[parent]) if each.model is model):
            values = self.values[pk] or {}
            if values.get(link.attname) != str(parent):
                continue
            if link.remote_field.on_delete is models.SET_NULL:
                self.set(pk, values | {link.attname: None})
            else:
                for child in self.referrers([(model, pk)])[pk]:
                    self.unlink(child, pk)
                self.set(pk, None)

    def write(self) -> None:
        changed = {pk: (self.stored.get(pk), self.values[pk]) for pk in self._changed}
        new_rows = {pk: values for pk, (row, values) in changed.items() if values and row is None}
        for pk in list(new_rows):
            self._create(pk, new_rows)
        for row, values in changed.values():
            if values is not None and row is not None:
                now = values_of(row)
                new = {name: value for name, value in values.items() if value != now.get(name)}
                self._ledger.update(row, **as_python(type(row), new))
        self._ledger.delete_all([row for row, values in changed.values() if row and values is None])

    def _create(self, pk: UUID, waiting: dict[UUID, Values]) -> None:
        """A row may have come to link to one that was brought back after it, which goes first."""
        if values := waiting.pop(pk, None):
            model = self._models[pk]
            row = model(id=pk, **as_python(model, values))
            for link in links_of(model):
                self._create(getattr(row, link.column), waiting)
            self._ledger.create(row)

    def _keep(self, rows: Iterable[Tracked]) -> None:
        for row in self._ledger.read_all(rows):
            self.stored[row.pk], self.values[row.pk] = row, values_of(row)
            self._models[row.pk] = type(row)

    def _all(self, model: type[Tracked]) -> Iterator[tuple[UUID, Values]]:
        for pk, values in self.values.items():
            if values and self._models[pk] is model:
                yield pk, values


def _by_model(keys: Iterable[Key]) -> dict[type[Tracked], list[UUID]]:
    grouped = defaultdict(list)
    for model, pk in dict.fromkeys(keys):
        grouped[model].append(pk)
    return grouped
