"""Reversing an entry's changes, after those of whatever stands in its way."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.log import bulk, out_of_sight, untouched
from campaigns.log.ledger import as_python, links_of, referrers, values_of
from campaigns.log.open_entry import OpenEntry
from campaigns.models import Change, Entry, Line, Tracked
from campaigns.refusals import Gone, Refused

MAX_AT_ONCE = 60


class InTheWay(Refused):
    def __init__(self, entries: list[Entry]) -> None:
        super().__init__("Later entries are in the way.")
        self.entries = entries


def reverse(entry: OpenEntry, earlier: Entry) -> None:
    """Reverse `earlier` and the later entries in its way, and add them all to `entry.undoes`.

    The way is found by really reversing them: a refusal rolls everything back.
    """
    entry.reversing = True
    _reverse(entry, earlier, depth=1)
    entry.reversing = False


def _reverse(entry: OpenEntry, earlier: Entry, depth: int) -> None:
    # An amendment is a difference, made after reversing what was in its own way. Both go back.
    for were_reversals in (False, True) if earlier.amends_id else (False,):
        group = earlier.changes.filter(reversal=were_reversals)
        changes, in_bulk = list(group.exclude(bulk.is_bulk())), group.filter(bulk.is_bulk())
        if not entry.member.is_gm:
            changes = _without_orphans(entry, changes)
        while True:
            easy = set(untouched.among(changes, group, _standing(entry, earlier.pk)))
            rest = [change for change in changes if change not in easy]
            blockers = [*_blockers(entry, rest), *_bulk_blockers(entry, earlier, in_bulk)]
            if not blockers:
                break
            blocker = max(map(latest_version, blockers), key=lambda each: each.pk)
            if not blocker.undoable or depth + len(entry.undoes) > MAX_AT_ONCE:
                raise Refused("Too much has happened since. Set it right by hand instead.")
            _reverse(entry, blocker, depth + 1)
        for change in reversed(rest):
            _take_back(entry, change)
        untouched.take_back(entry, [change for change in changes if change in easy])
        if not bulk.take_back(entry, in_bulk):
            raise changed_since()
    entry.undoes.append(earlier)
    if earlier.amends_id:
        _reinstate(entry, earlier)


def _reinstate(entry: OpenEntry, amendment: Entry) -> None:
    """Mark every entry as it was marked before the amendment."""
    struck = Entry.objects.filter(undone_by=amendment).values_list("pk", flat=True)
    for pk, undone_by in (dict.fromkeys(struck) | dict(amendment.reinstates)).items():
        marked = Entry.objects.get(pk=pk)
        if undone_by and marked.undone_by_id not in (None, amendment.pk):
            raise changed_since()
        if pk not in dict(entry.record.reinstates):
            entry.record.reinstates.append([pk, marked.undone_by_id])
        Entry.objects.filter(pk=pk).update(undone_by=undone_by)


def latest_version(entry: Entry) -> Entry:
    """An entry that has been amended goes only after its amendments."""
    while entry.undone_by:
        entry = entry.undone_by
    return entry


def in_force(entry: OpenEntry, row: UUID, after: int) -> QuerySet[Change]:
    """The changes to a row that entries later than `after` made and that stand, latest first."""
    return _standing(entry, after).filter(row=row)


def _standing(entry: OpenEntry, after: int) -> QuerySet[Change]:
    later = Change.objects.filter(_stands("entry__"), entry__gt=after, reversal=False)
    return later.exclude(entry__in=entry.undoes).select_related("entry").order_by("-pk")


def _stands(path: str = "") -> Q:
    """An amended entry's changes still stand, since the amendment holds only the difference."""
    return Q(**{f"{path}undone_by": None}) | Q(**{f"{path}undone_by__amends": F(f"{path}pk")})


def _take_back(entry: OpenEntry, change: Change) -> None:
    model = change.model_class
    if change.after is None:
        entry.create(model(**as_python(model, change.before | {"id": change.row})))
    elif change.before is None:
        row = entry.read(model, change.row)
        out_of_sight.report_losses(entry, change, row)
        entry.delete(row)
    else:
        row = entry.read(model, change.row)
        share = _less_its_share(entry, change, row)
        kept = set() if share else out_of_sight.left_alone(entry, change, row)
        values = {name: was for name, was in change.before.items() if name not in kept}
        entry.update(row, **as_python(model, values) | share)


def _without_orphans(entry: OpenEntry, changes: list[Change]) -> list[Change]:
    """A deleted page takes the pins for it along. One whose map has gone since stays away."""
    deleted = {change.row for change in changes if change.after is None}

    def is_orphan(change: Change) -> bool:
        parents = dict(_parents(change))
        return not deleted.isdisjoint(parents) and any(
            pk not in deleted and not find(entry, model, pk) and not _saw_it_go(entry, change, pk)
            for pk, model in parents.items()
        )

    return [change for change in changes if change.after is not None or not is_orphan(change)]


def _saw_it_go(entry: OpenEntry, change: Change, row: UUID) -> bool:
    last = in_force(entry, row, change.entry_id).first()
    return bool(last and last.entry.is_seen_by(entry.member))


def _parents(change: Change) -> Iterator[tuple[UUID, type[Tracked]]]:
    """The rows that this one linked to before the change."""
    before = as_python(change.model_class, change.before or {})
    for link in links_of(change.model_class):
        if parent := before.get(link.column):
            yield parent, link.to


def _blockers(entry: OpenEntry, changes: list[Change]) -> Iterator[Entry]:
    own_rows = {change.row for change in changes}
    for change in changes:
        for parent, model in _parents(change):
            if parent not in own_rows and not find(entry, model, parent):
                yield last_to_change(entry, parent, change.entry_id)
        if change.after is None:
            continue
        row = find(entry, change.model_class, change.row)
        if row is None:
            yield last_to_change(entry, change.row, change.entry_id)
            continue
        yield from _later_users(entry, change, row)
        if change.before is None:
            for _, referrer in referrers(row):
                if referrer.pk not in own_rows and referrer.is_seen_by(entry.member):
                    yield last_to_change(entry, referrer.pk, change.entry_id)
            yield from _last_to_mention(entry, change)


def _later_users(entry: OpenEntry, change: Change, row: Tracked) -> Iterator[Entry]:
    """The latest entry that overwrote what `change` left, or relied on it."""
    current = values_of(row)
    differing = {name for name, value in change.after.items() if current.get(name, value) != value}
    differing -= _less_its_share(entry, change, row).keys()
    unknown = set(out_of_sight.secret_fields(entry.member, row))
    for later in in_force(entry, row.pk, change.entry_id):
        altered, relied_on = out_of_sight.known_part(entry.member, later, row)
        if altered & differing or relied_on & change.altered:
            yield later.entry
            return
        unknown |= later.altered - altered
    if differing - unknown:
        raise changed_since()


def _less_its_share(entry: OpenEntry, change: Change, row: Tracked) -> dict[str, int]:
    """The row's tallies without what `change` added, if its record is out of step with them.

    Release 0.1.0 amended a wound by taking it out from under later ones, which left theirs so.
    """
    if not (change.before and change.after and row.adds_up(change.before, change.after)):
        return {}
    rest = {
        name: getattr(row, name) - change.after[name] + change.before[name]
        for name in row.tallies & change.after.keys()
        if getattr(row, name) != change.after[name]
    }
    if not (rest and row.can_hold(rest)):
        return {}
    if any(later.altered & row.tallies for later in in_force(entry, row.pk, change.entry_id)):
        return {}
    amended = Change.objects.filter(row=row.pk, entry__gt=change.entry_id, reversal=True)
    return rest if amended.exists() else {}


def last_to_change(entry: OpenEntry, row: UUID, after: int) -> Entry:
    for later in in_force(entry, row, after):
        return later.entry
    raise changed_since()


def _bulk_blockers(entry: OpenEntry, earlier: Entry, changes: QuerySet[Change]) -> list[Entry]:
    rows = changes.filter(before__isnull=True).values("row")
    return [change.entry for change in _standing(entry, earlier.pk).filter(row__in=rows)[:1]]


def _last_to_mention(entry: OpenEntry, change: Change) -> Iterable[Entry]:
    """A roll changes no row, but it still needs its character."""
    lines = Line.objects.seen_by(entry.member).filter(character=change.row).values("entry")
    later = Entry.objects.filter(_stands(), pk__in=lines, pk__gt=change.entry_id)
    undone = [each.pk for each in entry.undoes]
    return later.filter(undoable=True).exclude(pk__in=undone).order_by("-pk")[:1]


def find(entry: OpenEntry, model: type[Tracked], pk: UUID) -> Tracked | None:
    try:
        return entry.read(model, pk)
    except Gone:
        return None


def changed_since() -> Refused:
    return Refused("That has changed again since. Set it right by hand instead.")
