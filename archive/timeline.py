"""Each chapter in a few lines, for the archive's first page and for "Previously"."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q
from django.db.models.functions import Left
from django.utils.text import Truncator

from archive import beats
from archive.beats import Beat
from archive.chapters import Chapter, Moment, Stretch
from archive.hindsight import FIGHTS
from archive.lives import as_known_in
from archive.models import GameSession, SessionNote
from campaigns.models import Campaign, Member, Tag
from sheets.models import Character

MAX_HIGHLIGHTS = 5
# For a whole page of chapters. Past it, the last of them go without highlights.
MAX_MOMENTS = 2500

# After starred moments, these come first when there is not room for all.
_BY_WEIGHT = (
    Tag.DEATH,
    Tag.QUEST,
    *FIGHTS,
    Tag.SHOWN,
    Tag.LEVEL,
    Tag.STIGMA,
    Tag.TARRING,
    Tag.SCAR,
    Tag.LOOT,
    Tag.EVENT,
)


@dataclass(frozen=True)
class Outline:
    chapter: Chapter
    highlights: list[Beat]
    # The places that its days were spent in, in order.
    route: list[str]
    # The start of the GM's write-up, in Markdown.
    opening: str


def of(viewer: Member, chapters: Sequence[Chapter]) -> list[Outline]:
    """`chapters` follow each other, newest first. They take the same few queries as one."""
    if not chapters:
        return []
    in_order = chapters[::-1]
    starts = [chapter.starts for chapter in in_order]
    moments: list[list[Moment]] = [[] for _ in in_order]
    for moment in _moments(Stretch(viewer, starts[0], chapters[0].ends)):
        moments[bisect_right(starts, moment.at) - 1].append(moment)
    write_ups = SessionNote.objects.filter(
        session__in=[chapter.session for chapter in chapters if chapter.session], author_name=""
    )
    openings = dict(write_ups.values_list("session", Left("text", 400)))
    return [
        _outline(chapter, its, openings.get(chapter.session.pk, "") if chapter.session else "")
        for chapter, its in zip(chapters, reversed(moments), strict=True)
    ]


def previously(campaign: Campaign) -> list[dict[str, str]]:
    """The last session as the whole table saw it, ending where it left the party."""
    ended = GameSession.objects.filter(campaign=campaign, ends__isnull=False)
    if not (last := ended.last()):
        return []
    table = Member.spectator(campaign)
    (outline,) = of(table, [Chapter.of_session(table, last)])
    told = [(beat.mark, beat.headline) for beat in outline.highlights]
    told += [(Tag.DAY, f"Where we left off: {place}") for place in outline.route[-1:]]
    return [{"tag": tag, "text": Truncator(text).chars(300)} for tag, text in told]


def _moments(stretch: Stretch) -> list[Moment]:
    """The moments to pick highlights from. A death that was taken back is left out."""
    found = stretch.moments(Q(tag__in=(*_BY_WEIGHT, Tag.DAY)), MAX_MOMENTS)
    fallen = Character.objects.filter(pk__in={m.character for m in found if m.tag == Tag.DEATH})
    dead = {each.pk for each in as_known_in(stretch.viewer.campaign_id, fallen) if each.is_dead}
    return [
        moment
        for moment in beats.as_told(stretch, found)
        if (moment.is_starred or moment.tag in (*_BY_WEIGHT, Tag.DAY))
        and (moment.tag != Tag.DEATH or moment.character in dead)
    ]


def _outline(chapter: Chapter, moments: list[Moment], opening: str) -> Outline:
    places = (moment.text for moment in moments if moment.tag == Tag.DAY)
    once: dict[str, Beat] = {}
    # A fight's start and end have the same headline.
    for beat in beats.of_moments(m for m in moments if m.is_starred or m.tag != Tag.DAY):
        once.setdefault(beat.headline, beat)
    told = list(once.values())
    heaviest = sorted(range(len(told)), key=lambda n: _rank(told[n]))[:MAX_HIGHLIGHTS]
    highlights = [told[n] for n in sorted(heaviest)]
    return Outline(
        chapter, highlights, [place for place, _ in groupby(places)], opening.split("\n")[0]
    )


def _rank(beat: Beat) -> tuple[bool, int]:
    """A death is never crowded out, even by stars."""
    return beat.tag != Tag.DEATH, -1 if beat.is_starred else _BY_WEIGHT.index(Tag(beat.tag))
