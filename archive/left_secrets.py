"""What a move does with the GMs' secrets on a sheet: notes on things, natures and hidden clocks.

The GM of one campaign may be a mere player in the other, so secrets never travel on the sheet.
They stay in the log of the campaign that was left, as part of the rows that it saw go. A campaign
takes them up from there only if each of its GMs could read them there anyway.
"""

from collections import defaultdict
from operator import attrgetter
from uuid import UUID

from django.db.models import Count, Exists, F, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from campaigns.models import GMS, Campaign, Change, Member, Tag, Tracked
from engine.log import moves
from engine.log.ledger import Values, as_python
from engine.log.open_entry import OpenEntry
from rules.usage import USED_UP
from sheets.models import Character, Item, StashedItem
from sheets.models.item import Stock
from world.models import Clock

_MAX_NOTE_LENGTH = Item._meta.get_field("gm_note").max_length


def tell_the_gms(entry: OpenEntry, rows: list[Tracked]) -> None:
    """So that they can still find what they wrote."""
    for item in (row for row in rows if isinstance(row, Stock)):
        is_known = item.is_unidentified and not item.nature_is_missing
        if is_known or item.gm_note:
            really = f"Really {item.truth.noun}. {item.truth.notes}".strip() if is_known else ""
            text = f"The secrets of {item.noun} stay here"
            entry.say("", text, really, item.gm_note, tag=Tag.ASIDE, audience=GMS)


def without_hidden_clocks(rows: list[Tracked]) -> list[Tracked]:
    """Call it once the log has them all, since it deletes those that it leaves out."""
    hidden = {row.pk for row in rows if isinstance(row, Clock) and not row.is_shown}
    Clock.objects.filter(pk__in=hidden).delete()
    return [row for row in rows if row.pk not in hidden]


def exchange(entry: OpenEntry, party: list[Character]) -> None:
    """Put the secrets that this campaign may know in the place of those that came."""
    readable = moves.in_log_of(_open_to(entry.campaign))
    items: list[Stock] = [*entry.known(Item), *entry.known(StashedItem)]
    notes = _notes(readable, {item.pk for item in items})
    for item in items:
        note = "\n".join(dict.fromkeys(notes[item.pk]))
        entry.update(item, gm_note=note[:_MAX_NOTE_LENGTH])
        _seal_or_open(entry, item, readable)
    _bring_back_clocks(entry, party, readable)


def _open_to(campaign: Campaign) -> QuerySet[Member, UUID]:
    """The campaigns in which every GM of this one is a GM. It is one of them itself."""
    gms = Member.objects.filter(is_gm=True, active=True)
    own = list(gms.filter(campaign=campaign).values_list("user", flat=True))
    shared = gms.filter(user__in=own).values("campaign").annotate(count=Count("pk"))
    return shared.filter(count=len(own)).values_list("campaign", flat=True)


def _ids_of(item: Stock) -> list[UUID]:
    return [item.pk, item.sealed_as] if item.sealed_as else [item.pk]


def _notes(readable: Exists, ids: set[UUID]) -> dict[UUID, list[str]]:
    """Leaving puts a thing's note down, and arriving takes up those that it then holds.
    Those that lie somewhere follow the thing from row to row."""
    lying: dict[UUID, list[str]] = defaultdict(list)
    noted = moves.changes().alias(note=Coalesce(KT("before__gm_note"), KT("after__gm_note")))
    sources = _sources(ids)
    noted = noted.filter(readable, row__in={*ids, *sources.values()}).exclude(note="")
    events = [*sources, *noted.annotate(at=F("entry__at"))]
    for change in sorted(events, key=attrgetter("at", "pk")):
        if change in sources:
            lying[change.row] = list(dict.fromkeys(lying[change.row] + lying[sources[change]]))
        elif change.before:
            lying[change.row].append(change.before["gm_note"])
        else:
            taken = change.after["gm_note"]
            lying[change.row] = [note for note in lying[change.row] if note not in taken]
    return lying


def _sources(ids: set[UUID]) -> dict[Change, UUID]:
    """For each change by which these things came into a row, the row that they came from.

    A thing gets another row in the stash, and when a stack is split or joined. The log shows that
    as an entry in which one row gains what another loses.
    """
    labels = [model._meta.label_lower for model in (Item, StashedItem)]
    counted = (
        Q(before__has_key="quantity") | Q(after__has_key="quantity") | Q(before__usage_die=USED_UP)
    )
    changes = Change.objects.filter(counted, model__in=labels, reversal=False)
    sources: dict[Change, UUID] = {}
    seen, wanted = set(ids), ids
    while wanted:
        gains = changes.filter(~Exists(moves.lines()), row__in=wanted).annotate(at=F("entry__at"))
        by_entry = {each.entry_id: each for each in gains if _gained(each) > 0}
        for loss in changes.filter(entry__in=by_entry):
            gain = by_entry[loss.entry_id]
            if _gained(loss) < 0 and _may_be_alike(gain, loss):
                sources[gain] = loss.row
        wanted = set(sources.values()) - seen
        seen |= wanted
    return sources


def _may_be_alike(*changes: Change) -> bool:
    """Only a row that is made or deleted has its name in the change."""
    return len({(each.after or each.before).get("name") for each in changes} - {None}) < 2


def _gained(change: Change) -> int:
    before, after = change.before or {}, change.after or {}
    if before.get("usage_die") == USED_UP and after.get("usage_die"):
        # What joins a stack that is used up takes its place.
        return 1
    return int(after.get("quantity", 0) - before.get("quantity", 0))


def _seal_or_open(entry: OpenEntry, item: Stock, readable: Exists) -> None:
    if item.is_unidentified and not item.nature_is_missing:
        entry.update(item, nature={"name": item.name}, sealed_as=item.pk)
    if nature := item.sealed_nature:
        seen = moves.departures().filter(readable, row__in=_ids_of(item))
        if any(_unworn(each.before["nature"]) == _unworn(nature) for each in seen):
            entry.update(item, nature=nature)


def _unworn(nature: Values) -> Values:
    return nature | {"usage_die": None}


def _bring_back_clocks(entry: OpenEntry, party: list[Character], readable: Exists) -> None:
    """Those that were last seen leaving, and that are not somewhere already."""
    theirs = Change.objects.filter(
        readable, character__in=[each.pk for each in party], model=Clock._meta.label_lower
    )
    latest = dict(theirs.order_by("entry__at", "pk").values_list("row", "pk"))
    left = moves.departures().filter(pk__in=latest.values(), before__is_shown=False)
    for change in left.exclude(row__in=Clock.objects.values("pk")):
        entry.create(Clock(id=change.row, **as_python(Clock, change.before)))
    # A gap in the positions would give away a clock that stayed behind.
    for position, clock in enumerate(sorted(entry.known(Clock), key=lambda each: each.position), 1):
        entry.update(clock, position=position)
