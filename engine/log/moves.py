"""A move between campaigns, as the logs have it: one deletes a character's rows, and the other
makes them."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Change, Entry, Line, Tag
from campaigns.refusals import Refused


def in_log_of(campaigns: Iterable[UUID | None]) -> Exists:
    """A filter for the changes to rows that may also have been elsewhere. With a plain join, SQLite
    walks through the campaign's whole log, instead of looking up the rows."""
    return Exists(Entry.objects.filter(pk=OuterRef("entry"), campaign__in=campaigns))


def lines() -> QuerySet[Line]:
    """For a subquery of changes: those of a change's entry that tell of a move."""
    # `startswith` keeps SQLite to the entry's own lines, and off the index of tags.
    return Line.objects.filter(entry=OuterRef("entry"), tag__startswith=Tag.MOVE)


def changes() -> QuerySet[Change]:
    """Those that moves made, oldest first. An import keeps ids in order only within a campaign."""
    return Change.objects.filter(Exists(lines())).order_by("entry__at", "pk")


def departures() -> QuerySet[Change]:
    return changes().filter(after__isnull=True)


def close_the_past(character_ids: list[UUID]) -> None:
    """Undo and Amend stop at a move, even once the character has come back."""
    for model in (Line, Change):
        theirs = model.objects.filter(character__in=character_ids).values("entry")
        Entry.objects.filter(pk__in=theirs, undoable=True).update(undoable=False, switch_for="")


def check_nobody_has_moved(earlier: Entry) -> None:
    """Amend plays the first of a chain of amendments again, which may name others than the last."""
    told = Line.objects.filter(entry=earlier.pk).values("character")
    changed = Change.objects.filter(entry=earlier.pk).values("character")
    moves = Line.objects.filter(tag=Tag.MOVE, campaign=earlier.campaign_id, entry__gte=earlier.pk)
    if move := moves.filter(Q(character__in=told) | Q(character__in=changed)).first():
        raise Refused(
            f"{move.subject} has moved between campaigns since, and nothing of theirs from before "
            "that can be undone or amended. Set it right by hand instead."
        )
