"""A character's past, derived from the changes that the log recorded.

An Undo or an Amend counts where the entry that it corrected did, however much later it was made.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery, TextField
from django.db.models.functions import Cast

from archive.chapters import origins
from archive.lives import Life
from archive.models import GameSession
from campaigns.models import Change, Entry, Line, Member, Tag, Tracked
from engine.log.ledger import Values, as_python
from engine.log.moves import in_log_of
from rules import corruption, effects
from sheets.models import Character, CharacterNote, Companion, Item, Stigma

Row = TypeVar("Row", bound=Tracked)

# As text, which spares making thousands of UUIDs.
_ROW = Cast("row", TextField())
# An imported log may begin after its characters were made.
# These hold effects, which may move the threshold.
_WITH_EFFECTS = {"effects", "carried"}
_CHARTED = {
    "hp",
    "max_hp",
    "temporary",
    "permanent",
    "constitution",
    "level",
    "threshold_adjustment",
}


@dataclass(frozen=True)
class PastSheet:
    character: Character
    items: list[Item]
    stigmas: list[Stigma]
    companions: list[Companion]
    notes: list[CharacterNote]


class Point(NamedTuple):
    # As `Life.when` numbers it, which is its id until the character first moves.
    entry: int
    hp: int
    max_hp: int
    corruption: int
    threshold: int


def ended_sessions(*campaign_ids: UUID) -> list[tuple[GameSession, int]]:
    """The sessions that have ended, each with the primary key of its last entry."""
    entries = Entry.objects.filter(campaign=OuterRef("campaign"), at__lte=OuterRef("ends"))
    sessions = GameSession.objects.filter(campaign__in=campaign_ids, ends__isnull=False)
    last = Subquery(entries.order_by("-at", "-pk").values("pk")[:1])
    return [(session, session.last or 0) for session in sessions.annotate(last=last)]


def sheet_after(character: Character, viewer: Member, last_entry: int) -> PastSheet | None:
    """None if the character had not been made yet."""
    # Whatever was ever on the sheet; a thing may have been given to someone else since.
    labels = [model._meta.label_lower for model in (Item, Stigma, Companion, CharacterNote)]
    here = Change.objects.filter(in_log_of([character.campaign_id]))
    ever_theirs = here.filter(character=character.pk, model__in=labels)
    rows = {character.pk, *ever_theirs.order_by().values_list("row", flat=True).distinct()}
    changes = here.filter(row__in=rows)
    made = list(changes.filter(before__isnull=True).values_list(_ROW, "row", "model"))
    folded = _fold(changes.filter(entry__lte=last_entry))
    known = {pk: folded[text] for text, pk, _ in made if text in folded}
    late = changes.filter(entry__in=made_later_for(character.campaign_id, last_entry))
    correct(known, late)
    states = {pk: (model, known[pk]) for _, pk, model in made if pk in known}
    if character.pk not in states:
        return None

    def built(model: type[Row]) -> list[Row]:
        label, own = model._meta.label_lower, str(character.pk)
        return [
            model(**as_python(model, values | {"id": pk, "campaign_id": character.campaign_id}))
            for pk, (kind, values) in states.items()
            if kind == label and values.get("character_id", own) == own
        ]

    (then,) = built(Character)
    items = {item.pk: item for item in sorted(built(Item), key=lambda item: item.position)}
    then.campaign = viewer.campaign
    for item in items.values():
        item.campaign, item.character = viewer.campaign, then
        item.ammunition = items.get(item.ammunition_id) if item.ammunition_id else None

    # Exports before format 3 named no player. Their past is today's player's, unless the
    # character has changed hands since.
    if then.owner_id is None and not _has_changed_hands(character, last_entry):
        then.owner_id = character.owner_id

    def may_read(note: CharacterNote) -> bool:
        """A private note is not for whoever was handed the character later, or gave it up."""
        return all(viewer.hears(_audience(note, each)) for each in (then, character))

    return PastSheet(
        then,
        list(items.values()),
        sorted(built(Stigma), key=lambda stigma: stigma.position),
        [companion for companion in built(Companion) if not companion.dismissed],
        [note for note in built(CharacterNote) if note.text and may_read(note)],
    )


def made_later_for(campaign_id: UUID, last_entry: int) -> list[int]:
    """The entries after `last_entry` that count before it: corrections, and all they struck."""
    struck_since = Entry.objects.filter(campaign_id=campaign_id, undone_by__gt=last_entry)
    return [pk for pk, origin in origins(struck_since).items() if origin <= last_entry < pk]


def correct(states: dict[UUID, Values], late: Iterable[Change]) -> None:
    """Apply later changes to rows as they once stood, leaving out the play in between."""
    removed: dict[UUID, Values | None] = {}
    for change in late:
        if change.after is None:
            removed[change.row] = states.pop(change.row, None)
        elif change.before is None:
            if (values := removed.pop(change.row, dict(change.after))) is not None:
                states[change.row] = values
        elif state := states.get(change.row):
            for name in change.altered & state.keys():
                then, before, after = state[name], change.before[name], change.after[name]
                if type(then) is type(before) is type(after) is int:
                    state[name] += after - before
                elif then == before:
                    state[name] = after


def _audience(note: CharacterNote, character: Character) -> str:
    note.character = character
    return note.audience


def _has_changed_hands(character: Character, since: int) -> bool:
    """In those exports, a hand-over is a change with no fields."""
    later = Change.objects.filter(row=character.pk, entry__gt=since, entry__undone_by=None)
    later = later.filter(in_log_of([character.campaign_id]), after__isnull=False)
    handovers = later.filter(Q(before={}) | Q(before__has_key="owner_id"), reversal=False)
    return any(
        not before or before["owner_id"] for before in handovers.values_list("before", flat=True)
    )


def course(life: Life) -> list[Point]:
    """HP and corruption after each entry that moved them. What happened in a campaign that the
    reader has no seat in is one step."""
    origin_of = origins(Entry.objects.filter(campaign__in=life.seats))
    changes = Change.objects.filter(in_log_of(life.seats), row=life.character.pk)
    recorded: dict[str, int] = {}
    moves: list[tuple[int, str, int]] = []
    placed = [
        (life.when(campaign, entry), origin_of.get(entry, entry) - entry, values)
        for (campaign, entry), values in _afters(changes, "entry__campaign", "entry_id")
    ]
    for when, to_origin, values in sorted(placed, key=itemgetter(0)):
        values = dict(values or {})
        for name in values.keys() & _WITH_EFFECTS:
            values[name] = sum(effects.parse(each["does"]).threshold for each in values[name])
        for name in values.keys() & (_CHARTED | _WITH_EFFECTS):
            moves.append((when + to_origin, name, values[name] - recorded.get(name, 0)))
            recorded[name] = values[name]
    round_up = life.viewer.campaign.house_rules.round_threshold_up
    points, now = [], dict[str, int]()
    for entry, group in groupby(sorted(moves, key=itemgetter(0)), key=itemgetter(0)):
        for _, name, move in group:
            now[name] = now.get(name, 0) + move
        if now.keys() >= _CHARTED:
            adjustment = sum(now.get(name, 0) for name in ("threshold_adjustment", *_WITH_EFFECTS))
            limit = corruption.threshold(
                now["constitution"], now["level"], adjustment, round_up=round_up
            )
            total = now["temporary"] + now["permanent"]
            points.append(Point(entry, now["hp"], now["max_hp"], total, limit))
    return [next(same) for _, same in groupby(points, key=lambda point: point[1:])]


def marks(life: Life) -> list[Line]:
    """The lines about their stigmas, tarring and scars, and one for each that they came with."""
    character, seen = life.character, Q()
    for seat in life.seats.values():
        seen |= Q(campaign=seat.campaign_id) & (
            Q() if seat.is_gm else Q(audience__in=seat.audiences)
        )
    lines = Line.objects.filter(seen, character=character.pk, entry__undone_by=None)
    told = list(lines.filter(tag__in=(Tag.STIGMA, Tag.TARRING, Tag.SCAR)).select_related("entry"))
    made = Change.objects.filter(
        character=character.pk, model=Stigma._meta.label_lower, before__isnull=True, reversal=False
    )
    made = made.filter(in_log_of(life.seats), entry__undone_by=None)
    # Each move makes a stigma again.
    firsts = {each.row: each for each in made.select_related("entry").order_by("-entry__at", "-pk")}
    with_lines = {line.entry_id for line in told}
    for change in firsts.values():
        if change.entry_id not in with_lines:
            stigma = Stigma(**as_python(Stigma, change.after))
            tag = Tag.TARRING if stigma.kind == Stigma.Kind.TARRING else Tag.STIGMA
            text = f"arrives bearing {stigma}"
            told.append(Line(entry=change.entry, subject=character.name, text=text, tag=tag))
    return sorted(told, key=lambda line: life.when(line.entry.campaign_id, line.entry_id))


def _fold(changes: QuerySet[Change]) -> dict[str, dict[str, Any]]:
    states: dict[str, dict[str, Any]] = {}
    for (row,), values in _afters(changes, _ROW):
        if values is None:
            states.pop(row, None)
        else:
            states.setdefault(row, {}).update(values)
    return states


def _afters(changes: QuerySet[Change], *keys: Any) -> Iterator[tuple[Any, Any]]:
    # A long campaign has thousands, and one parse of them all is far quicker than one each.
    rows = list(changes.order_by("pk").values_list(*keys, Cast("after", TextField())))
    parsed = json.loads(f"[{','.join(row[-1] or 'null' for row in rows)}]")
    return zip((row[:-1] for row in rows), parsed, strict=True)
