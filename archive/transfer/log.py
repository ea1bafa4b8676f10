"""The log as JSON Lines: an entry to a line, which names others by their line's number."""

import uuid
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from archive.batches import batched, brief_write
from archive.transfer import parsing, table_view
from archive.transfer.rows import (
    Ids,
    columns_of,
    exported_models,
    has_default,
    validator,
    with_defaults,
)
from campaigns.models import GMS, TABLE, Change, Entry, Line, Member, private_to
from campaigns.validators import (
    Between,
    Validator,
    flag,
    for_field,
    identifier,
    list_of,
    moment,
    one_of,
    or_null,
    record,
    require,
    text,
)
from engine.log.ledger import Values

# Each holds the number of another line.
LINKS = ("undone_by", "revealed_by", "amends")

_FLAGS = ("by_gm", "rolled", "own_dice")


@cache
def _line_columns() -> dict[str, Any]:
    """A file says whose secret a line is in its own way. What search reads is worked out again."""
    left_out = ("entry_id", "audience", "searched")
    return {name: field for name, field in columns_of(Line).items() if name not in left_out}


def _line_validator() -> Validator:
    """An action joins any number of details into a line, so its words have no limit here."""
    words = dict.fromkeys(("subject", "text", "detail"), text(parsing.MAX_VALUE_BYTES))
    fields = {name: for_field(field) for name, field in _line_columns().items()}
    optional = [name for name, field in _line_columns().items() if has_default(field)]
    own = {"secret": flag, "seat": or_null(identifier)}
    return record(fields | words | own, optional=[*optional, "seat"])


class EntryValidator:
    def __init__(self) -> None:
        models = exported_models()
        self._values = {
            (label, whole): validator(columns_of(model), whole=whole)
            for label, model in models.items()
            for whole in (True, False)
        }
        self._change = record(
            {
                "model": one_of(models),
                "row": identifier,
                "character": or_null(identifier),
                "reversal": flag,
                # `_validate_change` looks inside these, once it knows the model.
                "before": lambda values: None,
                "after": lambda values: None,
            }
        )
        self._entry = record(
            {
                "at": moment,
                "actor": text(60),
                "narration": for_field(Entry._meta.get_field("narration")),
                **dict.fromkeys((*_FLAGS, "secret"), flag),
                **dict.fromkeys(LINKS, or_null(Between(1, 10**9))),
                "lines": list_of(_line_validator(), parsing.MAX_ITEMS),
                "changes": list_of(self._validate_change, parsing.MAX_ITEMS),
                "outdated": flag,
                "starred": flag,
                "seat": or_null(identifier),
                "starred_by": list_of(identifier, 1000),
            },
            optional=["amends", "outdated", "starred", "seat", "starred_by"],
        )

    def __call__(self, written: Any, number: int) -> int:
        """Returns the highest line that the entry on line `number` names."""
        self._entry(written)
        require(written["lines"], "has no lines")
        later = [n for n in (written["undone_by"], written["revealed_by"]) if n]
        require(all(n > number for n in later), f"names the earlier line {min(later, default=0)}")
        require((written.get("amends") or 0) < number, "amends a later line")
        return max(later, default=0)

    def _validate_change(self, change: Any) -> None:
        self._change(change)
        sides = [values for values in (change["before"], change["after"]) if values is not None]
        require(sides, "needs a before or an after")
        for values in sides:
            self._values[change["model"], len(sides) == 1](values)
        require(sides[0].keys() == sides[-1].keys(), "has unequal sides")


def entries_for(reader: Member) -> QuerySet[Entry]:
    """A reader who is no GM gets what the whole table saw."""
    entries = Entry.objects.filter(campaign_id=reader.campaign_id).order_by("pk")
    return entries if reader.is_gm else entries.filter(is_open=True)


def write(reader: Member, ids: Ids) -> Iterator[Values]:
    keys = entries_for(reader).values_list("pk", flat=True)
    numbers = {pk: number for number, pk in enumerate(keys, 1)}
    labels = list(exported_models()) if reader.is_gm else table_view.LOGGED
    for batch in batched(numbers):
        lines = _by_entry(Line.objects.seen_by(reader), batch)
        changes = _by_entry(Change.objects.filter(model__in=labels), batch)
        found = Entry.objects.filter(pk__in=batch).order_by("pk").defer("replay", "audiences")
        for entry, its_lines, its_changes in zip(found, lines, changes, strict=True):
            told = [_written_line(line, ids) for line in its_lines]
            if not reader.is_gm:
                _hide_from_the_table(entry, told)
                its_changes = filter(None, map(table_view.change, its_changes))
            yield {
                "at": entry.at.isoformat(),
                "actor": entry.actor_name,
                "narration": entry.narration,
                **{name: getattr(entry, name) for name in _FLAGS},
                "secret": bool(entry.secret_for),
                "seat": _seat(entry.secret_for, ids),
                "starred": bool(entry.starred_for),
                "starred_by": [s for each in entry.starred_for or () if (s := _seat(each, ids))],
                "outdated": entry.is_outdated,
                **{name: numbers.get(getattr(entry, f"{name}_id")) for name in LINKS},
                "lines": told,
                "changes": [_turned(change, ids) for change in its_changes],
            }


def _hide_from_the_table(entry: Entry, told: list[Values]) -> None:
    """Narration belongs to the dice, so it stays out of sight if they were rolled out of sight."""
    if not any(line["dice"] for line in told):
        entry.narration, entry.rolled, entry.own_dice = "", False, False
    entry.starred_for = [TABLE] if TABLE in (entry.starred_for or ()) else None


def _by_entry(rows: QuerySet[Any], keys: list[int]) -> Iterator[Iterable[Values]]:
    """The rows of each entry in turn. One entry can have thousands, so none are read ahead."""
    ordered = rows.filter(entry__in=keys).order_by("entry_id", "pk").values().iterator(100)
    groups = groupby(ordered, key=itemgetter("entry_id"))
    at, group = next(groups, (None, ()))
    for key in keys:
        if key == at:
            yield group
            at, group = next(groups, (None, ()))
        else:
            yield ()


def save(campaign_id: uuid.UUID, written: Iterable[Values], ids: Ids) -> list[int]:
    """Returns the new entries' keys."""
    keys: list[int] = []
    for batch in batched(written, lambda each: len(each["lines"]) + len(each["changes"])):
        with brief_write():
            entries = Entry.objects.bulk_create(
                _read_entry(each, campaign_id, ids) for each in batch
            )
        keys += [entry.pk for entry in entries]
        pairs = list(zip(entries, batch, strict=True))
        for lines in batched(_read_line(x, entry, ids) for entry, w in pairs for x in w["lines"]):
            with brief_write():
                Line.objects.bulk_create(lines)
        turned = (
            Change(entry=entry, **_turned(x, ids)) for entry, w in pairs for x in w["changes"]
        )
        for changes in batched(turned):
            with brief_write():
                Change.objects.bulk_create(changes)
    return keys


def _read_entry(written: Values, campaign_id: uuid.UUID, ids: Ids) -> Entry:
    """An imported entry cannot be undone or amended."""
    is_open = not all(line["secret"] for line in written["lines"])
    private_stars = [private_to(ids(seat)) for seat in written.get("starred_by", ())]
    stars = [TABLE] if is_open else private_stars or [GMS]
    return Entry(
        campaign_id=campaign_id,
        key=uuid.UUID(int=0),
        at=datetime.fromisoformat(written["at"]).astimezone(UTC),
        actor_name=written["actor"],
        narration=written["narration"],
        audiences=sorted({_audience(line, ids) for line in written["lines"]}),
        is_open=is_open,
        starred_for=stars if written.get("starred") else None,
        secret_for=_audience(written, ids) if written["secret"] else "",
        is_outdated=written.get("outdated", False),
        undoable=False,
        **{name: written[name] for name in _FLAGS},
    )


def _written_line(line: Values, ids: Ids) -> Values:
    values = {name: line[name] for name in _line_columns()}
    whose = {"secret": line["audience"] != TABLE, "seat": _seat(line["audience"], ids)}
    return ids.in_values(Line, values) | whose


def _read_line(written: Values, entry: Entry, ids: Ids) -> Line:
    line = Line(**ids.in_values(Line, written), audience=_audience(written, ids))
    line.attach_to(entry)
    return line


def _seat(audience: str, ids: Ids) -> str | None:
    """The player who shares a secret with the GMs, if any does."""
    return None if audience in ("", TABLE, GMS) else str(ids(audience))


def _audience(written: Values, ids: Ids) -> str:
    seat = written.get("seat")
    return private_to(ids(seat) if seat else None) if written["secret"] else TABLE


def _turned(change: Values, ids: Ids) -> Values:
    model = apps.get_model(change["model"])
    sides = {side: change[side] for side in ("before", "after") if change[side] is not None}
    sides = {side: ids.in_values(model, values) for side, values in sides.items()}
    if len(sides) == 1:
        # A create or a delete holds the whole row, and may be older than some of its fields.
        sides = {side: with_defaults(model, values) for side, values in sides.items()}
    return {
        "model": change["model"],
        "reversal": change["reversal"],
        **{name: change[name] and str(ids(change[name])) for name in ("row", "character")},
        "before": sides.get("before"),
        "after": sides.get("after"),
    }
