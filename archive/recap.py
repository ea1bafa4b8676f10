"""What mattered in a chapter, worked out from the tags of its lines."""

from collections import Counter
from dataclasses import dataclass

from archive.chapters import Chapter
from campaigns.markdown import escape
from campaigns.models import Tag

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
    standing = chapter.lines.filter(entry__undone_by=None, entry__revealed_by=None)
    tagged = standing.filter(tag__in=[tag for group in HEADINGS.values() for tag in group])
    lines = list(tagged.values_list("tag", "subject", "text", "detail"))
    ended = {(Tag.FIGHT_START.value, fight) for tag, fight, *_ in lines if tag == Tag.FIGHT_END}
    parts = []
    for heading, group in HEADINGS.items():
        times = Counter(_told(*x) for x in lines if x[0] in group and x[:2] not in ended)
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


def _told(tag: str, subject: str, text: str, detail: str) -> str:
    if tag == Tag.FIGHT_END:
        return f"{subject}: {detail}"
    return f"{subject}: not yet over" if tag == Tag.FIGHT_START else f"{subject} {text}"
