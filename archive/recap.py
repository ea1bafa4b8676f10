"""A chapter's story: what happened, day by day, and what it did to each character."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from archive import arcs, beats
from archive.arcs import Arc
from archive.beats import SECRET, Beat
from archive.chapters import Chapter
from campaigns.models import Member, Tag
from engine.log.outline import in_common
from engine.markdown.markdown import escape

# Far more than one evening's worth. A session that nobody ended could hold years of play.
MAX_MOMENTS = 600
MAX_BEATS = 200

__all__ = ["SECRET", "Recap", "as_markdown", "for_the_table", "of"]


@dataclass
class Part:
    """A run of days in one place, or else what came before the first day."""

    days: list[Beat] = field(default_factory=list)
    beats: list[Beat] = field(default_factory=list)

    @property
    def when(self) -> str:
        ends = self.days[:1] + self.days[-1:]
        return " to ".join(dict.fromkeys(day.subject for day in ends))

    @property
    def where(self) -> str:
        return self.days[0].text if self.days else ""

    @property
    def heading(self) -> str:
        is_secret = any(day.is_secret for day in self.days)
        words = " · ".join(filter(None, [self.when, self.where]))
        return "★ " * self.is_starred + words + SECRET * is_secret

    @property
    def is_starred(self) -> bool:
        return any(day.is_starred for day in self.days)

    @property
    def detail(self) -> str:
        return in_common([day.detail for day in self.days]) if self.days else ""

    def goes_on_with(self, day: Beat) -> bool:
        """Whether it is one more day of the same road, after one on which nothing happened."""
        is_same_road = in_common([self.detail, day.detail])
        stands_out = self.is_starred or day.is_starred
        return bool(is_same_road and not stands_out and day.text == self.where and not self.beats)


@dataclass(frozen=True)
class Recap:
    parts: list[Part]
    arcs: list[Arc]
    is_cut_short: bool

    advice = "This is too long for one recap. Split the session to see the rest."

    @property
    def beats(self) -> list[Beat]:
        return [beat for part in self.parts for beat in (*part.days, *part.beats)]

    def rows(self, escape: Callable[[str], str], bullet: str) -> Iterator[list[str]]:
        """The recap's paragraphs as lists of lines, in Markdown that Discord also understands."""
        for part in self.parts:
            if part.heading:
                yield [f"**{escape(part.heading)}**", *filter(None, [escape(part.detail)])]
            if part.beats:
                yield [f"{bullet} {escape(str(beat))}" for beat in part.beats]
        if self.is_cut_short:
            yield [self.advice]
        if self.arcs:
            yield ["**Before and after**"]
            yield [f"{bullet} {escape(f'{a.character}: {a.summary}')}" for a in self.arcs]


def of(chapter: Chapter) -> Recap:
    found = chapter.moments(beats.WANTED, MAX_MOMENTS + 1)
    told = beats.of(chapter, found[:MAX_MOMENTS])
    parts = _in_parts(told[:MAX_BEATS])
    if len(found) > MAX_MOMENTS or len(told) > MAX_BEATS:
        return Recap(parts, [], is_cut_short=True)
    # A day outside a session may have a session in its middle, so it has no one before and after.
    cast = arcs.of(chapter) if chapter.session else []
    return Recap(parts, cast or [], is_cut_short=cast is None)


def for_the_table(chapter: Chapter, own: Recap) -> Recap:
    """The recap that may be shared. The viewer's `own` serves if it holds no secret."""
    if not any(beat.is_secret for beat in own.beats):
        return own
    return of(replace(chapter, viewer=Member.spectator(chapter.viewer.campaign)))


def as_markdown(recap: Recap) -> str:
    return "\n".join("".join(f"{row}\n" for row in rows) for rows in recap.rows(escape, "-"))


def _in_parts(told: list[Beat]) -> list[Part]:
    parts = [Part()]
    for beat in told:
        last = parts[-1]
        if beat.tag != Tag.DAY:
            # Under its day's heading, an event need not name the day again.
            names_it = any(beat.subject == f"{day.subject}:" for day in last.days[-1:])
            last.beats.append(replace(beat, subject="") if names_it else beat)
        elif last.goes_on_with(beat):
            last.days.append(beat)
        else:
            parts.append(Part([beat]))
    return [part for part in parts if part.days or part.beats]
