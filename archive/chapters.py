"""The log cut into chapters: game sessions, and the days' entries that fall outside them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.urls import reverse
from django.utils import formats, timezone

from archive.models import GameSession, SessionNote
from campaigns.models import Change, Member, Tag
from campaigns.models.log import Entry, EntryQuerySet, Line

_INSTANT = timedelta(microseconds=1)
_LONGEST_EVENING = timedelta(hours=12)
_TIMES_AT_ONCE = 300


class Moment(NamedTuple):
    """A line, with what the story needs of its entry."""

    entry_id: int
    id: int
    tag: str
    subject: str
    text: str
    detail: str
    audience: str
    character: UUID | None
    stress: str
    post: UUID | None
    public_id: UUID
    at: datetime
    narration: str
    is_starred: bool

    @property
    def page(self) -> str:
        """The title of the page that it tells of, with which its text ends."""
        return self.stress if self.tag in (Tag.SHOWN, Tag.QUEST) else ""


# Narration belongs to the dice, so it stays out of sight when they were rolled out of sight.
_NARRATION = Case(When(dice=[], then=Value("")), default="entry__narration")
_COLUMNS = (*Moment._fields[:10], "entry__public_id", "entry__at", _NARRATION)


@dataclass(frozen=True)
class Chapter:
    viewer: Member
    starts: datetime
    ends: datetime | None
    session: GameSession | None = None

    @classmethod
    def of_session(cls, viewer: Member, session: GameSession) -> Self:
        return cls(viewer, session.starts, session.ends, session)

    @classmethod
    def of_day(cls, viewer: Member, day: date) -> Self:
        """A day is the reader's own, from midnight to midnight."""
        starts, ends = (timezone.make_aware(datetime.combine(day, t)) for t in (time.min, time.max))
        return cls(viewer, starts, ends)

    @classmethod
    def holding(cls, viewer: Member, moment: datetime) -> Self:
        if session := _sessions_during(viewer, moment, moment).first():
            return cls.of_session(viewer, session)
        return cls.of_day(viewer, timezone.localdate(moment))

    def __str__(self) -> str:
        return str(self.session or formats.date_format(self.day, "l j F Y"))

    @property
    def day(self) -> date:
        return timezone.localdate(self.starts)

    @property
    def is_long(self) -> bool:
        """Whether its end needs a date. An evening that runs past midnight does not."""
        if not self.ends or timezone.localdate(self.ends) == self.day:
            return False
        return self.ends - self.starts > _LONGEST_EVENING

    @property
    def url(self) -> str:
        if self.session:
            return self.session.get_absolute_url()
        return reverse("archive:day", args=[self.viewer.campaign_id, self.day])

    @property
    def entries(self) -> EntryQuerySet:
        return Entry.objects.seen_by(self.viewer).filter(self.holds("at"))

    def moments(self, wanted: Q, limit: int) -> list[Moment]:
        """The first lines that are wanted or whose entry has a star, and that still count.
        An amendment counts where the entry that it replaced did."""
        seen = Entry.objects.seen_by(self.viewer)
        origin_of = origins(seen.filter(undone_by__at__gte=self.starts))
        corrections = {pk for pk, origin in origin_of.items() if pk != origin}
        struck = seen.filter(self.holds("at"), undone_by__isnull=False)
        undone = dict(struck.values_list("pk", "at"))
        replaced = {pk: origin_of[pk] for pk in corrections if origin_of[pk] in undone}
        # A revealed roll stands again in the entry that revealed it.
        standing = Line.objects.seen_by(self.viewer).filter(
            entry__undone_by=None, entry__revealed_by=None
        )
        own = standing.filter(self.holds("entry__at"))
        has_star = Q(entry__starred_for__isnull=False)
        moments = {
            moment.id: moment
            for lines in (self._matching(own, wanted), self._in_order(own.filter(has_star)))
            for moment in self._read(lines[: limit + len(corrections)])
            if moment.entry_id not in corrections
        }
        for moment in self._read(standing.filter(wanted | has_star, entry__in=replaced)):
            moments[moment.id] = moment._replace(at=undone[replaced[moment.entry_id]])
        found = moments.values()
        return sorted(found, key=lambda m: (replaced.get(m.entry_id, m.entry_id), m.id))[:limit]

    def _matching(self, lines: QuerySet[Line], wanted: Q) -> QuerySet[Line]:
        return self._in_order(lines.filter(wanted))

    def _in_order(self, lines: QuerySet[Line]) -> QuerySet[Line]:
        """Sorted by their entries' times, so that the database reads only this chapter's lines."""
        own = lines.filter(entry__campaign_id=self.viewer.campaign_id)
        return own.order_by("entry__at", "entry_id")

    def _read(self, lines: QuerySet[Line]) -> Iterator[Moment]:
        for *values, stars in lines.values_list(*_COLUMNS, "entry__starred_for"):
            yield Moment._make([*values, any(map(self.viewer.hears, stars or ()))])

    def holds(self, field: str) -> Q:
        holds = _within(field, self.starts, self.ends)
        if not self.session and self.ends:
            for session in _sessions_during(self.viewer, self.starts, self.ends):
                holds &= ~_within(field, session.starts, session.ends)
        return holds


class Stretch(Chapter):
    """All that happened between two times, in sessions or outside them."""

    def _matching(self, lines: QuerySet[Line], wanted: Q) -> QuerySet[Line]:
        """Over months of play, the index of tags leads to far fewer lines than time does."""
        return lines.filter(wanted, campaign_id=self.viewer.campaign_id).order_by("entry_id")

    def holds(self, field: str) -> Q:
        return _within(field, self.starts, self.ends)


def origins(entries: QuerySet[Entry]) -> dict[int, int]:
    """Where the undone among `entries` belong in the story, and their corrections.

    An entry, the Undo or Amend that struck it and whatever else that struck all count at the
    earliest of them, so the story reads as if it had been right at once.
    """
    struck = entries.filter(undone_by__isnull=False).values_list("pk", "undone_by")
    # For each, the last correction in its chain. A correction is later than what it struck.
    last: dict[int, int] = {}
    for pk, correction in sorted(struck, reverse=True):
        if correction:
            last[pk] = last.setdefault(correction, correction)
    first = {last[pk]: pk for pk in sorted(last, reverse=True)}
    return {pk: first[correction] for pk, correction in last.items()}


def _within(field: str, starts: datetime, ends: datetime | None) -> Q:
    return Q(**{f"{field}__range": (starts, ends)}) if ends else Q(**{f"{field}__gte": starts})


def newest_first(viewer: Member, before: datetime | None = None) -> Iterator[Chapter]:
    """The chapters, found from the last, so that a long log costs no more.
    A day comes in parts if a session cuts it, and not at all if the viewer may see nothing of it.
    """
    sessions = GameSession.objects.filter(campaign_id=viewer.campaign_id)
    earlier = list(sessions.filter(starts__lt=before) if before else sessions)
    # Writing a session up, moving it or starring its moments, days later, is not a day of play.
    labels = [model._meta.label_lower for model in (GameSession, SessionNote)]
    of_sessions = Change.objects.filter(entry=OuterRef("pk"), model__in=labels)
    # `startswith` keeps SQLite to the entry's own lines, and off the index of tags.
    stars = Line.objects.filter(entry=OuterRef("pk"), tag__startswith=Tag.STAR)
    played = Entry.objects.seen_by(viewer).exclude(Exists(of_sessions)).exclude(Exists(stars))
    times = played.order_by("-at").values_list("at", flat=True)
    for session in reversed(earlier):
        if session.ends:
            yield from _days(viewer, times, session.ends + _INSTANT, before)
        yield Chapter.of_session(viewer, session)
        before = session.starts
    yield from _days(viewer, times, None, before)


def _days(
    viewer: Member,
    times: QuerySet[Entry, datetime],
    since: datetime | None,
    before: datetime | None,
) -> Iterator[Chapter]:
    """Those between two sessions. One query finds many quiet days, and skips most of a busy one."""
    times = times.filter(at__gte=since) if since else times
    while True:
        found = list((times.filter(at__lt=before) if before else times)[:_TIMES_AT_ONCE])
        for at in found:
            if not before or at < before:
                midnight = Chapter.of_day(viewer, timezone.localdate(at)).starts
                before = max(midnight, since or midnight)
                yield Chapter(viewer, before, at)
        if len(found) < _TIMES_AT_ONCE:
            return


def _sessions_during(viewer: Member, starts: datetime, ends: datetime) -> QuerySet[GameSession]:
    sessions = GameSession.objects.filter(campaign_id=viewer.campaign_id, starts__lte=ends)
    return sessions.exclude(ends__lt=starts)
