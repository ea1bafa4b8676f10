"""Each character before and after a session, from the changes that its entries recorded."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Min, Q

from archive import history
from archive.chapters import Chapter
from archive.lives import as_known_in
from campaigns.models import TABLE, Change, Entry, Line, Tag
from engine.log.ledger import Values
from sheets.models import Character, Stigma

# Several evenings' worth. A session that nobody ended could hold years of changes.
MAX_CHANGES = 4000

States = dict[UUID, Values]

_DIED = "Died"
_CHARACTER, _STIGMA = Character._meta.label_lower, Stigma._meta.label_lower


class Shift(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label} {self.before}" + f" → {self.after}" * (self.after != self.before)


@dataclass(frozen=True)
class Arc:
    character: Character
    # Whether they joined, died or retired.
    turn: str
    shifts: list[Shift]
    gained: list[str]
    shed: list[str]

    @property
    def tone(self) -> str:
        return "harm" if self.turn == _DIED else "aurora"

    @property
    def summary(self) -> str:
        gained = self.gained and f"Now bears {', '.join(self.gained)}"
        shed = self.shed and f"Rid of {', '.join(self.shed)}"
        return " · ".join(map(str, filter(None, [self.turn, *self.shifts, gained, shed])))


def of(chapter: Chapter) -> list[Arc] | None:
    """An arc for each character in the chapter's open entries, or None if it is too long."""
    entries = chapter.entries.filter(is_open=True)
    changes = Change.objects.filter(model__in=(_CHARACTER, _STIGMA)).order_by()
    # Moving neither gives nor takes anything. Only an arrival counts, as how they began.
    moved = set(
        chapter.entries.filter(lines__tag__startswith=Tag.MOVE).values_list("pk", flat=True)
    )
    in_play = ~Q(entry__in=moved) | Q(model=_CHARACTER, before__isnull=True)
    found = list(changes.filter(in_play, entry__in=entries)[: MAX_CHANGES + 1])
    found.sort(key=lambda each: each.pk)
    if len(found) > MAX_CHANGES:
        return None
    span = entries.aggregate(first=Min("pk", default=1), last=Max("pk", default=0))
    campaign_id = chapter.viewer.campaign_id
    count_before = history.made_later_for(campaign_id, span["first"] - 1)
    count_by_the_end = history.made_later_for(campaign_id, span["last"])
    played = Entry.objects.filter(Q(pk__in=entries) | Q(pk__in=count_by_the_end), undone_by=None)
    lines = Line.objects.filter(entry__in=played.exclude(pk__in=count_before), audience=TABLE)
    named = Character.objects.filter(pk__in=lines.exclude(tag=Tag.MOVE).values("character"))
    cast = [each for each in as_known_in(campaign_id, named) if not each.deleted]
    before, after = _as_recorded(found)
    for character in cast:
        for name in {"hp", "permanent"} - after.get(character.pk, {}).keys():
            unchanged = _last_recorded(chapter, character, name)
            for side in (before, after):
                side.setdefault(character.pk, {}).update(unchanged)
    for side, late in ((before, count_before), (after, count_by_the_end)):
        history.correct(side, changes.filter(entry__in=late).order_by("pk"))
    made = {each.row: each for each in found if each.before is None}
    joined = {pk for pk, each in made.items() if each.entry_id not in moved}
    before |= {each.pk: made[each.pk].after for each in cast if each.pk in made}
    return [_arc(each, before, after, has_joined=each.pk in joined) for each in cast]


def _as_recorded(changes: list[Change]) -> tuple[States, States]:
    """The fields that these changes touched, before the first and after the last of them."""
    before: States = {}
    after: States = {}
    for change in reversed(changes):
        earlier = before.pop(change.row, {})
        if change.before is not None:
            before[change.row] = earlier | change.before
    for change in changes:
        earlier = after.pop(change.row, {})
        if change.after is not None:
            after[change.row] = earlier | change.after
    return before, after


def _arc(character: Character, before: States, after: States, *, has_joined: bool) -> Arc:
    def stigmas(side: States, other: States) -> list[str]:
        only_here = (values for pk, values in side.items() if pk not in other)
        return [each["name"] for each in only_here if each.get("character_id") == str(character.pk)]

    starts, ends = before.get(character.pk, {}), after.get(character.pk, {})
    turn = _turn(starts, ends) or "Joined" * has_joined
    shifts = list(_shifts(starts, ends))
    return Arc(character, turn, shifts, stigmas(after, before), stigmas(before, after))


def _last_recorded(chapter: Chapter, character: Character, name: str) -> Values:
    """HP is always recorded with its maximum, and both kinds of corruption together."""
    earlier = Change.objects.filter(row=character.pk, entry__at__lt=chapter.starts)
    earlier = earlier.filter(entry__campaign=character.campaign_id)
    latest = earlier.filter(after__has_key=name).order_by("-pk").values_list("after", flat=True)
    values = latest.first() or {}
    linked = next(group for group in Character.linked_fields if name in group)
    return {field: values[field] for field in linked if field in values}


def _turn(before: Values, after: Values) -> str:
    if after.get("fate") == Character.Fate.DEAD != before.get("fate"):
        return _DIED
    return "Retired" if after.get("retired") and not before.get("retired") else ""


def _shifts(before: Values, after: Values) -> Iterator[Shift]:
    sides = (before, after)
    if "hp" in after:
        yield Shift("HP", *(f"{side['hp']}/{side['max_hp']}" for side in sides))
    if "permanent" in after:
        yield Shift("Corruption", *(str(side["temporary"] + side["permanent"]) for side in sides))
        if before["permanent"] or after["permanent"]:
            yield Shift("Permanent", *(str(side["permanent"]) for side in sides))
    for name in ("tarring", "level", "coins"):
        if before.get(name) != after.get(name):
            yield Shift(name.capitalize(), *(f"{side[name]:,}" for side in sides))
