"""The log as JSON Lines: an entry to a line, which names others by their line's number."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Any

from archive.transfer import checks
from archive.transfer.checks import need, shown
from archive.transfer.rows import MODELS, Ids, columns_of
from campaigns.audience import GMS, TABLE
from campaigns.log.ledger import Values
from campaigns.log.locks import writing
from campaigns.models import Change, Entry, Line, Tag
from rules import dice

BATCH = 250

_LINE_FIELDS = ("subject", "text", "detail", "dice", "tag")
_FLAGS = ("by_gm", "rolled", "own_dice")
_DIE = {"sides": checks.number(1, 10_000), "face": checks.number(1, 10_000), "kept": checks.flag}
_LINE = {
    "subject": checks.text(200),
    "text": checks.text(20_000, blank=False),
    "detail": checks.text(20_000),
    "dice": checks.list_of(checks.record(_DIE), 10 * dice.MAX_DICE),
    "tag": checks.one_of(Tag),
    "character": checks.optional(checks.identifier),
    "secret": checks.flag,
}
_CHANGE = {
    "model": checks.one_of(MODELS),
    "row": checks.identifier,
    "character": checks.optional(checks.identifier),
    "reversal": checks.flag,
    # `_check_change` looks inside these, once it knows the model.
    "before": lambda values: None,
    "after": lambda values: None,
}


def _check_change(change: Any) -> None:
    _CHANGE_SHAPE(change)
    before, after = change["before"], change["after"]
    need(before is not None or after is not None, "needs a before or an after")
    for values in (before, after):
        if values is not None:
            _values_check(change["model"], whole=before is None or after is None)(values)
    need(before is None or after is None or before.keys() == after.keys(), "has unequal sides")


@cache
def _values_check(label: str, *, whole: bool) -> checks.Check:
    return checks.record(columns_of(MODELS[label]), whole=whole)


_CHANGE_SHAPE = checks.record(_CHANGE)
_ENTRY_SHAPE = checks.record(
    {
        "at": checks.moment,
        "actor": checks.text(60),
        "narration": checks.text(200),
        **dict.fromkeys((*_FLAGS, "secret"), checks.flag),
        **dict.fromkeys(("undone_by", "revealed_by"), checks.optional(checks.number(1, 10**9))),
        "lines": checks.list_of(checks.record(_LINE), 10_000),
        "changes": checks.list_of(_check_change, 100_000),
    }
)


def write(campaign_id: uuid.UUID, last: int, ids: Ids) -> Iterator[Values]:
    """The entries up to `last`, as they stood then: later ones may be written meanwhile."""
    entries = Entry.objects.filter(campaign_id=campaign_id, pk__lte=last).order_by("pk")
    numbers = {pk: n for n, pk in enumerate(entries.values_list("pk", flat=True), 1)}
    keys = list(numbers)
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        lines, changes = defaultdict(list), defaultdict(list)
        for line in Line.objects.filter(entry__in=batch).values():
            lines[line["entry_id"]].append(_written_line(dict(line), ids))
        for change in Change.objects.filter(entry__in=batch, model__in=MODELS).values():
            changes[change["entry_id"]].append(_turned(dict(change), ids))
        for entry in entries.filter(pk__in=batch).defer("replay", "regions", "audiences"):
            yield {
                "at": entry.at.isoformat(),
                "actor": entry.actor_name,
                "narration": entry.narration,
                **{name: getattr(entry, name) for name in _FLAGS},
                "secret": bool(entry.secret_for),
                "undone_by": numbers.get(entry.undone_by_id or 0),
                "revealed_by": numbers.get(entry.revealed_by_id or 0),
                "lines": lines[entry.pk],
                "changes": changes[entry.pk],
            }


def check(written: Any, number: int) -> int:
    """Returns the highest line that it names."""
    _ENTRY_SHAPE(written)
    need(written["lines"], "has no lines")
    later = [n for n in (written["undone_by"], written["revealed_by"]) if n]
    need(all(n > number for n in later), f"names the earlier line {shown(min(later, default=0))}")
    return max(later, default=0)


def save(campaign_id: uuid.UUID, batch: list[Values], ids: Ids) -> list[Entry]:
    """An imported entry cannot be undone or amended, and its secrets are for the GMs."""
    entries = [
        Entry(
            campaign_id=campaign_id,
            key=uuid.UUID(int=0),
            at=datetime.fromisoformat(written["at"]).astimezone(UTC),
            actor_name=written["actor"],
            narration=written["narration"],
            audiences=sorted({GMS if line["secret"] else TABLE for line in written["lines"]}),
            is_open=not all(line["secret"] for line in written["lines"]),
            secret_for=GMS if written["secret"] else "",
            undoable=False,
            **{name: written[name] for name in _FLAGS},
        )
        for written in batch
    ]
    lines, changes = [], []
    with writing():
        for entry, written in zip(Entry.objects.bulk_create(entries), batch, strict=True):
            lines += [_read_line(line, entry, ids) for line in written["lines"]]
            changes += [Change(entry=entry, **_turned(each, ids)) for each in written["changes"]]
        Line.objects.bulk_create(lines)
        Change.objects.bulk_create(changes)
    return entries


def _written_line(line: Values, ids: Ids) -> Values:
    return {
        **{name: line[name] for name in _LINE_FIELDS},
        "character": line["character"] and str(ids(line["character"])),
        "secret": line["audience"] != TABLE,
    }


def _read_line(written: Values, entry: Entry, ids: Ids) -> Line:
    line = Line(**{name: written[name] for name in _LINE_FIELDS})
    line.character = written["character"] and ids(written["character"])
    line.audience = GMS if written["secret"] else TABLE
    line.attach_to(entry)
    return line


def _turned(change: Values, ids: Ids) -> Values:
    model = MODELS[change["model"]]
    return {
        "model": change["model"],
        "reversal": change["reversal"],
        **{name: change[name] and str(ids(change[name])) for name in ("row", "character")},
        **{
            side: change[side] and ids.in_values(model, change[side])
            for side in ("before", "after")
        },
    }
