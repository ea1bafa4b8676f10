"""The campaign's rows as they stood before an entry, for as long as a `with` block lasts."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from uuid import UUID

from django.apps import apps
from django.db import transaction

from campaigns.models import Change, Entry, Tracked
from engine.log.ledger import Values, as_python, batches
from engine.log.open_entry import OpenEntry
from engine.log.reversal import TooLongAgo

MAX_CHANGES_SINCE = 20_000

# A model's label, and a primary key.
RowKey = tuple[str, UUID]


class Past:
    def __init__(self, entry: OpenEntry, origin: Entry) -> None:
        """What `entry` has done so far counts as having happened since."""
        since = Change.objects.filter(entry__campaign=entry.campaign, entry__gte=origin.pk)
        stored = since.exclude(entry=origin, reversal=True).order_by("-pk")
        if stored.count() > MAX_CHANGES_SINCE:
            raise TooLongAgo
        # The fields that have changed since, or None for a row that did not exist yet.
        self.rows: dict[RowKey, Values | None] = {}
        for change in (*reversed(entry.changes), *stored):
            key = (change.model, change.row)
            if change.before is None:
                self.rows[key] = None
            elif change.altered:
                earlier = {name: change.before[name] for name in change.altered}
                self.rows[key] = (self.rows.get(key) or {}) | earlier
        self._campaign = entry.campaign

    @contextlib.contextmanager
    def restored(self, overrides: Mapping[RowKey, Values]) -> Iterator[None]:
        """Really write the old values, so that every query sees them, and then roll them back."""
        rows = self.rows | {
            key: (self.rows.get(key) or {}) | values
            for key, values in overrides.items()
            if self.rows.get(key, {}) is not None
        }
        by_model: dict[type[Tracked], dict[UUID, Values | None]] = defaultdict(dict)
        for (label, pk), values in rows.items():
            by_model[apps.get_model(label)][pk] = values
        with transaction.atomic():
            for model, states in by_model.items():
                self._write(model, {pk: old for pk, old in states.items() if old})
            # Deleting comes last, or it would cascade to rows that were moved to a new parent.
            for model, states in by_model.items():
                for batch in batches(pk for pk, old in states.items() if old is None):
                    model._default_manager.filter(pk__in=batch, campaign=self._campaign).delete()
            yield
            transaction.set_rollback(True)

    def _write(self, model: type[Tracked], states: dict[UUID, Values]) -> None:
        rows = model._default_manager
        for batch in batches(states):
            existing = set(rows.filter(pk__in=batch).values_list("pk", flat=True))
            for pk in existing:
                # A row that has moved to another campaign is not ours to write, even for a moment.
                rows.filter(pk=pk, campaign=self._campaign).update(**as_python(model, states[pk]))
            rows.bulk_create(
                model(id=pk, campaign=self._campaign, **as_python(model, states[pk]))
                for pk in batch
                if pk not in existing
            )
