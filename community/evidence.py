"""What the log says of how a character came to be, sorted for their review."""

from dataclasses import dataclass

from django.db.models import Max, Q

from campaigns.models import Change, Entry, Line, Member, Tag
from sheets.models import Character, RolledScores
from sheets.steps.arrivals import Origin

MAX_ENTRIES = 100


@dataclass(frozen=True)
class Evidence:
    rolled: list[Entry]
    # Rolls of the player's own dice are here too, since they type in the faces.
    by_hand: list[Entry]
    by_organisers: list[Entry]
    # How many sets of scores were rolled and put aside.
    fresh_starts: int
    is_cut_short: bool


def of(character: Character, origin: str, viewer: Member) -> Evidence:
    seen = Entry.objects.seen_by(viewer)
    lines = Line.objects.filter(character=character.pk)
    about = Q(pk__in=lines.values("entry"))
    about |= Q(pk__in=Change.objects.filter(character=character.pk).values("entry"))
    moves = lines.filter(tag=Tag.MOVE).values("entry")
    entries = list(seen.filter(about).exclude(pk__in=moves).order_by("pk")[: MAX_ENTRIES + 1])
    first = entries[0] if entries and origin == Origin.ROLLED else None
    sets = list(seen.filter(pk__in=_scores_rolled_before(first))) if first else []
    rolled, by_hand, by_organisers = [], [], []
    for entry in sorted([*sets, *entries[:MAX_ENTRIES]], key=lambda each: each.pk):
        is_dice = entry == first or (entry.rolled and entry != next(iter(entries), None))
        if entry.by_gm:
            by_organisers.append(entry)
        elif is_dice and not entry.own_dice:
            rolled.append(entry)
        else:
            by_hand.append(entry)
    fresh_starts = max(0, len(sets) - 1)
    return Evidence(rolled, by_hand, by_organisers, fresh_starts, len(entries) > MAX_ENTRIES)


def latest_edit(character: Character) -> str:
    """Names the player's last change, so that nobody accepts a sheet that they have not seen."""
    changes = Change.objects.filter(character=character.pk, entry__by_gm=False)
    return str(changes.values_list("entry__public_id", flat=True).last() or "")


def _scores_rolled_before(creation: Entry) -> list[int]:
    """Every set that the player rolled since their last character, even one that was undone."""
    theirs = Change.objects.filter(
        entry__actor=creation.actor_id, entry__lt=creation.pk, reversal=False
    )
    scores = theirs.filter(model=RolledScores._meta.label_lower)
    made = theirs.filter(model=Character._meta.label_lower, entry__in=scores.values("entry"))
    since = made.filter(entry__undone_by=None).aggregate(last=Max("entry", default=0))["last"]
    rolls = scores.filter(entry__gt=since, after__isnull=False)
    return list(rolls.values_list("entry", flat=True))
