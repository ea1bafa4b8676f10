"""What rows used to be called. Whatever finds a row by name follows it through a rename."""

from collections.abc import Sequence
from typing import TypeVar
from uuid import UUID

from django.core.cache import cache

from campaigns.models import Change, Tracked
from campaigns.text.names import find_named, name_key
from engine.live import revisions

Row = TypeVar("Row", bound=Tracked)


def former_names(rows: Sequence[Row]) -> list[tuple[Row, str]]:
    """Oldest first. They are read from the log, and cached until something is renamed."""
    if not rows:
        return []
    by_id = {row.pk: row for row in rows}
    key = f"former-names:{revisions.of_renames(rows[0])}:{hash(frozenset(by_id))}"
    found: list[tuple[UUID, str]] | None = cache.get(key)
    if found is None:
        renames = Change.objects.filter(row__in=by_id, before__has_key="name")
        found = [(pk, was["name"]) for pk, was in renames.values_list("row", "before") if was]
        cache.set(key, found)
    return [(by_id[pk], name) for pk, name in found]


def find_called(rows: Sequence[Row], name: str) -> Row | None:
    """The row that has this name, or else the last that had it."""
    if found := find_named(rows, name):
        return found
    key = name_key(name)
    return next((row for row, was in reversed(former_names(rows)) if name_key(was) == key), None)
