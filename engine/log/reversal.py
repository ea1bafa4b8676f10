"""Reversing an entry's changes, after those of whatever stands in its way."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F, Q, QuerySet

from campaigns.models import Change, Entry, Line, Tracked
from campaigns.refusals import Gone, Refused
from engine.log import bulk, out_of_sight
from engine.log.draft import Draft, Key
from engine.log.ledger import batches, links_of
from engine.log.moves import in_log_of
from engine.log.open_entry import OpenEntry

MAX_AT_ONCE = 60
MAX_READ_AHEAD = 5000


class InTheWay(Refused):
    def __init__(self, entries: Iterable[Entry]) -> None:
        super().__init__("Later entries are in the way.")
        self.entries = sorted(set(entries), key=lambda each: -each.pk)


class ChangedSince(Refused):
    def __init__(self) -> None:
        super().__init__("That has changed again since. Set it right by hand instead.")


class TooLongAgo(Refused):
    def __init__(self) -> None:
        super().__init__("Too much has happened since. Set it right by hand instead.")


def reverse(entry: OpenEntry, earlier: Entry) -> None:
    """Reverse `earlier` and the later entries in its way, and add them all to `entry.undoes`."""
    entry.reversing = True
    reversal = _Reversal(entry, earlier)
    reversal.reverse(earlier, depth=1)
    reversal.draft.write()
    entry.reversing = False


def foresee(entry: OpenEntry, earlier: Entry) -> list[Entry]:
    """The later entries that a GM's `reverse` would take too, as far as reading alone can tell.

    It needs no lock, and so may be out of date. Where it cannot tell, it gives none.
    """
    try:
        _Reversal(entry, earlier, may_write=False).reverse(earlier, depth=1)
    except (Refused, ObjectDoesNotExist, _MustWrite):
        return []
    return [each for each in entry.undoes if each != earlier]


class _MustWrite(Exception):
    pass


class _Reversal:
    def __init__(self, entry: OpenEntry, first: Entry, *, may_write: bool = True) -> None:
        self.entry, self.member, self.draft = entry, entry.member, Draft(entry)
        self._first, self._may_write = first, may_write
        # For each row, the changes since `first` that stood when it was read, oldest first.
        self._history: dict[UUID, list[Change]] = {}
        # For each of those rows, the changes of entries that were in an amendment's way.
        self._set_aside: dict[UUID, list[Change]] = {}
        self._undone: set[int] = set()
        # By entry, the changes that were read ahead.
        self._ahead: dict[int, list[Change]] | None = None

    def reverse(self, earlier: Entry, depth: int) -> None:
        if earlier.amends_id and not self._may_write:
            raise _MustWrite
        # An amendment first reversed what was in its own way. That is put back too.
        for were_reversals in (False, True) if earlier.amends_id else (False,):
            changes = self._changes_of(earlier, were_reversals, depth)
            while blockers := list(self._blockers(changes)):
                self._clear_away(blockers, depth)
            self._take_back(changes)
        self.entry.undoes.append(earlier)
        self._undone.add(earlier.pk)
        if earlier.amends_id:
            _reinstate(self.entry, earlier)
            self._history.clear()

    def _changes_of(self, earlier: Entry, were_reversals: bool, depth: int) -> list[Change]:
        """Those to take back one by one. Of very many, the plain ones go here, in bulk."""
        ahead = (self._ahead or {}).get(earlier.pk)
        if ahead and len(ahead) <= bulk.MANY:
            return [change for change in ahead if change.reversal == were_reversals]
        group = earlier.changes.filter(reversal=were_reversals)
        if not self.member.is_gm:
            return self._without_orphans(list(group))
        if (plain := group.filter(bulk.can_take_back()))[bulk.MANY :].exists():
            self._in_bulk(earlier, plain, depth)
            group = group.exclude(bulk.can_take_back())
        return list(group)

    def _read_ahead(self) -> dict[int, list[Change]]:
        """What changed the same rows later is likely to be in the way too, as a journey's days are.
        Reading it all at once holds up other tables for much less time."""
        later = {c.entry_id for each in self._history.values() for c in each if c.entry.undoable}
        changes = Change.objects.filter(entry__in=sorted(later)[-MAX_AT_ONCE:])
        ahead: dict[int, list[Change]] = {}
        if not changes[MAX_READ_AHEAD:].exists():
            self._load(list(changes))
            for change in changes:
                ahead.setdefault(change.entry_id, []).append(change)
        return ahead

    def _clear_away(self, blockers: list[Entry], depth: int) -> None:
        """Reverse the latest of them. Only a GM may, so a player is told of them instead."""
        in_the_way = set(map(latest_version, set(blockers)))
        latest = max(in_the_way, key=lambda each: each.pk)
        if not latest.undoable or depth + len(self.entry.undoes) > MAX_AT_ONCE:
            raise TooLongAgo
        if not self.member.is_gm:
            raise InTheWay(in_the_way)
        if self._ahead is None:
            self._ahead = self._read_ahead()
        self.reverse(latest, depth + 1)

    def _in_bulk(self, earlier: Entry, changes: QuerySet[Change], depth: int) -> None:
        if not self._may_write:
            raise _MustWrite
        made = changes.filter(before__isnull=True).values("row")
        while True:
            # This reads and writes the database directly, so the draft must not lag behind it.
            self.draft.write()
            self.draft = Draft(self.entry)
            if not (later := _standing(self.entry, earlier.pk).filter(row__in=made).first()):
                break
            self._clear_away([later.entry], depth)
        if not bulk.take_back(self.entry, changes):
            raise ChangedSince

    def _take_back(self, changes: list[Change]) -> None:
        draft, own_rows = self.draft, {change.row for change in changes}
        referrers = draft.referrers(_made(changes))
        for change in reversed(changes):
            if change.after is None:
                draft.set(change.row, change.before)
            elif change.before is None:
                if not self.member.is_gm:
                    out_of_sight.report_losses(self.entry, change, draft.stored[change.row])
                for other in set(referrers[change.row]) - own_rows:
                    draft.unlink(other, change.row)
                draft.set(change.row, None)
            elif values := draft.values[change.row]:
                kept = set()
                if not self.member.is_gm:
                    kept = out_of_sight.left_alone(self.entry, change, draft.stored[change.row])
                put_back = {name: was for name, was in change.before.items() if name not in kept}
                draft.set(change.row, values | put_back)

    def _blockers(self, changes: list[Change]) -> Iterator[Entry]:
        self._load(changes)
        values, own_rows = self.draft.values, {change.row for change in changes}
        referrers = self.draft.referrers(_made(changes))
        self._load_history(pk for rows in referrers.values() for pk in rows)
        for change in changes:
            for _, parent in _parents(change):
                if parent not in own_rows and not values[parent]:
                    yield self._last_to_change(parent, change)
            if change.after is None:
                continue
            if not values[change.row]:
                yield self._last_to_change(change.row, change)
                continue
            yield from self._later_users(change)
            for other in referrers.get(change.row, ()):
                if other not in own_rows and self._may_know_of(other):
                    yield self._last_to_change(other, change)
            if change.before is None and change.row == change.character:
                yield from self._last_to_mention(change)

    def _later_users(self, change: Change) -> Iterator[Entry]:
        """The latest entry that overwrote what `change` left, or relied on it."""
        now, row = self.draft.values[change.row] or {}, self.draft.stored.get(change.row)
        differing = {name for name, value in change.after.items() if now.get(name, value) != value}
        unknown = set() if self.member.is_gm or not row else set(row.secret_fields)
        for later in self._since(change.row, change):
            altered, relied_on = later.altered, later.relied_on
            if row and not self.member.is_gm:
                altered, relied_on = out_of_sight.known_part(self.member, later, row)
            if altered & differing or relied_on & change.altered:
                yield later.entry
                return
            unknown |= later.altered - altered
        if differing - unknown:
            raise ChangedSince
        # Undoing an amendment brings back what was in its way, which may have built on this.
        for later in self._set_aside[change.row] if self.member.is_gm else ():
            if later.entry_id > change.entry_id and change.altered.intersection(later.before or ()):
                yield later.entry

    def _last_to_mention(self, change: Change) -> Iterable[Entry]:
        """A roll changes no row, but it still needs its character."""
        lines = Line.objects.seen_by(self.member).filter(character=change.row).values("entry")
        later = Entry.objects.filter(stands(), pk__in=lines, pk__gt=change.entry_id)
        undone = [each.pk for each in self.entry.undoes]
        return later.filter(undoable=True).exclude(pk__in=undone).order_by("-pk")[:1]

    def _without_orphans(self, changes: list[Change]) -> list[Change]:
        """Leave out a deleted row that cannot come back, as its parent has since gone in secret.

        For example, a player deleted their page, and with it a pin on a map that is now gone.
        """
        self._load(changes)
        deleted = {change.row for change in changes if change.after is None}

        def went_in_secret(parent: UUID, change: Change) -> bool:
            if parent in deleted or self.draft.values[parent]:
                return False
            last = next(self._since(parent, change), None)
            return not (last and last.entry.is_seen_by(self.member))

        def is_orphan(change: Change) -> bool:
            parents = {pk for _, pk in _parents(change)}
            return bool(deleted & parents) and any(went_in_secret(pk, change) for pk in parents)

        return [change for change in changes if change.after is not None or not is_orphan(change)]

    def _may_know_of(self, row: UUID) -> bool:
        return self.member.is_gm or self.draft.stored[row].is_seen_by(self.member)

    def _since(self, row: UUID, change: Change) -> Iterator[Change]:
        """The changes to a row that came after `change` and that stand, latest first."""
        history = self._history[row]
        while history and history[-1].entry_id in self._undone:
            history.pop()
        later = (each for each in reversed(history) if each.entry_id > change.entry_id)
        return (each for each in later if each.entry_id not in self._undone)

    def _last_to_change(self, row: UUID, change: Change) -> Entry:
        for later in self._since(row, change):
            return later.entry
        raise ChangedSince

    def _load(self, changes: list[Change]) -> None:
        keys = [key for c in changes for key in (*_parents(c), (c.model_class, c.row))]
        self.draft.load(keys)
        self._load_history(pk for _, pk in keys)

    def _load_history(self, rows: Iterable[UUID]) -> None:
        for batch in batches({pk for pk in rows if pk not in self._history}):
            later = _standing(self.entry, self._first.pk).reverse()
            self._history |= _by_row(later, batch)
            aside = Change.objects.filter(entry__undone_by__amends__isnull=False)
            aside = aside.filter(in_log_of([self.entry.campaign.pk]))
            aside = aside.filter(entry__gt=self._first.pk).exclude(stands("entry__"))
            self._set_aside |= _by_row(aside, batch)


def _by_row(changes: QuerySet[Change], rows: list[UUID]) -> dict[UUID, list[Change]]:
    found: dict[UUID, list[Change]] = {pk: [] for pk in rows}
    for change in changes.filter(row__in=rows).prefetch_related("entry"):
        found[change.row].append(change)
    return found


def _made(changes: list[Change]) -> list[Key]:
    return [(change.model_class, change.row) for change in changes if change.before is None]


def _parents(change: Change) -> Iterator[Key]:
    """The rows that this one linked to before the change."""
    for link in links_of(change.model_class) if change.before else ():
        if parent := change.before.get(link.column):
            yield link.to, UUID(parent)


def _reinstate(entry: OpenEntry, amendment: Entry) -> None:
    """Mark every entry as it was marked before the amendment."""
    struck = Entry.objects.filter(undone_by=amendment).values_list("pk", flat=True)
    for pk, undone_by in (dict.fromkeys(struck) | dict(amendment.reinstates)).items():
        marked = Entry.objects.get(pk=pk)
        if undone_by and marked.undone_by_id not in (None, amendment.pk):
            # It has been undone since, which matters only if it had changed something.
            if any(change.altered for change in marked.changes.all()):
                raise ChangedSince
            continue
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
    return _standing(entry, after).filter(row=row).select_related("entry")


def _standing(entry: OpenEntry, after: int) -> QuerySet[Change]:
    later = Change.objects.filter(stands("entry__"), entry__gt=after, reversal=False)
    # A row that has moved goes on changing in another campaign's log.
    own = later.filter(in_log_of([entry.campaign.pk]))
    return own.exclude(entry__in=entry.undoes).order_by("-pk")


def stands(path: str = "") -> Q:
    """An amended entry's changes still stand, since the amendment holds only the difference."""
    return Q(**{f"{path}undone_by": None}) | Q(**{f"{path}undone_by__amends": F(f"{path}pk")})


def find(entry: OpenEntry, model: type[Tracked], pk: UUID) -> Tracked | None:
    try:
        return entry.read(model, pk)
    except Gone:
        return None
