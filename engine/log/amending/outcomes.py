"""An outcome is the changes that one play of an action made."""

from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from campaigns.models import Change, Entry
from engine.log.ledger import Values

Outcome = dict[UUID, Change]


def of(changes: Iterable[Change]) -> Outcome:
    return {change.row: change for change in changes if change.altered and not change.reversal}


def recorded(entry: Entry) -> Outcome:
    """An amendment's own changes are only a difference, so it keeps its outcome beside them."""
    if entry.amends_id is None:
        return of(entry.changes.all())
    return of(
        Change(model=model, row=UUID(row), before=before, after=after)
        for model, row, before, after in entry.replay["outcome"]
    )


def pack(outcome: Outcome) -> list[list[Any]]:
    return [[each.model, str(each.row), each.before, each.after] for each in outcome.values()]


def agree(old: Outcome, new: Outcome) -> bool:
    """Whether `new` does what `old` did. Tallies may start elsewhere, if they move by as much."""
    return old.keys() == new.keys() and all(_agree(old[row], new[row]) for row in old)


def _agree(old: Change, new: Change) -> bool:
    if old.before is None or old.after is None or new.before is None or new.after is None:
        return (old.before is None) == (new.before is None) and _holds(new.after, old.after)
    return _moves(old) == _moves(new)


def _holds(new: Any, old: Any) -> bool:
    """A later release may have added fields to a row, or keys to its JSON."""
    if isinstance(new, dict) and isinstance(old, dict):
        return all(_holds(new[name], old[name]) for name in new.keys() & old.keys())
    return bool(new == old)


def _moves(change: Change) -> Values:
    tallies = change.model_class.tallies
    return {
        name: change.after[name] - change.before[name] if name in tallies else change.after[name]
        for name in change.altered
    }


def difference(old: Outcome, new: Outcome) -> Iterator[Change]:
    """The changes that lead from the end of one play to the end of another with the same start."""
    for row, change in (new | {row: old[row] for row in old if row not in new}).items():
        befores = [each[row].before for each in (old, new) if row in each]
        start = None if None in befores else befores[0] | befores[-1]
        before, after = (_end(start, each.get(row)) for each in (old, new))
        if before != after:
            yield Change(model=change.model, row=row, before=before, after=after)


def _end(start: Values | None, change: Change | None) -> Values | None:
    if change is None:
        return start
    return None if change.after is None else (start or {}) | change.after
