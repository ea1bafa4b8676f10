"""What mattered in a chapter, worked out from the tags of its lines."""

from collections import Counter
from dataclasses import dataclass

from archive.chapters import Chapter
from campaigns.markdown import escape
from campaigns.models import Line, Tag

HEADINGS = {
    "Fights": (Tag.FIGHT_START, Tag.FIGHT_END),
    "Who fell": (Tag.OUT_OF_ACTION, Tag.DEATH),
    "Criticals": (Tag.CRITICAL, Tag.FUMBLE),
    "Stigmas and tarring": (Tag.STIGMA, Tag.TARRING),
    "Supplies used up": (Tag.USED_UP,),
    "Levels": (Tag.LEVEL,),
}
MOST_UNDER_A_HEADING = 25


@dataclass(frozen=True)
class Part:
    heading: str
    tag: Tag
    moments: list[str]


def of(chapter: Chapter) -> list[Part]:
    # A revealed roll stands again in the entry that revealed it.
    standing = chapter.entries.filter(undone_by=None, revealed_by=None)
    tags = [tag for group in HEADINGS.values() for tag in group]
    lines = list(Line.objects.seen_by(chapter.viewer).filter(entry__in=standing, tag__in=tags))
    ended = {line.subject for line in lines if line.tag == Tag.FIGHT_END}
    parts = []
    for heading, group in HEADINGS.items():
        own = [line for line in lines if line.tag in group]
        times = Counter(
            _told(x) for x in own if not (x.tag == Tag.FIGHT_START and x.subject in ended)
        )
        moments = [text if n == 1 else f"{text} ({n} times)" for text, n in times.items()]
        if len(moments) > MOST_UNDER_A_HEADING:
            moments[MOST_UNDER_A_HEADING:] = [f"And {len(moments) - MOST_UNDER_A_HEADING} more"]
        if moments:
            parts.append(Part(heading, group[0], moments))
    return parts


def as_markdown(parts: list[Part]) -> str:
    blocks = (
        f"**{part.heading}**\n\n" + "".join(f"- {escape(moment)}\n" for moment in part.moments)
        for part in parts
    )
    return "\n".join(blocks)


def _told(line: Line) -> str:
    if line.tag == Tag.FIGHT_END:
        return f"{line.subject}: {line.detail}"
    return f"{line.subject}: not yet over" if line.tag == Tag.FIGHT_START else str(line)
