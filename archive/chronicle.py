"""The campaign as a member may see it: a story in Markdown, and the log as CSV."""

from collections.abc import Iterator
from itertools import chain, groupby

from django.db.models import QuerySet
from django.utils import formats, timezone

from archive import chapters, recap
from archive.chapters import Chapter
from campaigns.markdown import escape
from campaigns.models import Entry, Line, Member, Tag
from library.reading import grid


def as_markdown(viewer: Member) -> str:
    parts = [f"# {escape(viewer.campaign.name)}\n"]
    for chapter in reversed(list(chapters.newest_first(viewer))):
        parts += _chapter(chapter)
    return "\n".join(filter(None, parts))


def as_csv(viewer: Member) -> bytes:
    header = ["Time", "By", "Who", "What", "Detail", "Dice", "Kind", "Narration", "Undone"]
    lines = _lines(viewer, Entry.objects.filter(campaign_id=viewer.campaign_id)).values_list(
        *("entry__at", "entry__actor_name", "subject", "text", "detail", "dice", "tag"),
        *("entry__narration", "entry__undone_by"),
    )
    zone = timezone.get_current_timezone()
    rows = (
        [
            at.astimezone(zone).isoformat(timespec="seconds"),
            *words,
            ", ".join(f"d{die['sides']}: {die['face']}" for die in dice),
            tag,
            narration if dice else "",
            "yes" if undone else "",
        ]
        for at, *words, dice, tag, narration, undone in lines.iterator()
    )
    return grid.write(chain([header], rows))


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {escape(str(chapter))}\n"
    if session := chapter.session:
        day = formats.date_format(timezone.localtime(session.starts), "j F Y")
        yield f"{day}. {escape(', '.join(session.players))}".strip() + "\n"
    yield recap.as_markdown(recap.of(chapter))
    for note in session.notes.exclude(text="") if session else ():
        yield f"### {escape(note.title)}\n\n{note.text}\n"
    standing = _lines(chapter.viewer, chapter.entries.filter(undone_by=None, revealed_by=None))
    lines = standing.exclude(tag=Tag.UNDO).values_list(
        "entry_id", "subject", "text", "detail", "dice", "entry__narration"
    )
    told = []
    for _, group in groupby(lines.iterator(), key=lambda line: line[0]):
        entry = list(group)
        words = [
            f"{who} {what}{f' ({detail})' if detail else ''}" for _, who, what, detail, *_ in entry
        ]
        narration = next((line[5] for line in entry if line[4]), "")
        told.append(
            f"- {escape('; '.join(words))}{f' *{escape(narration)}*' if narration else ''}\n"
        )
    if told:
        yield f"### Log\n\n{''.join(told)}"


def _lines(viewer: Member, entries: QuerySet[Entry]) -> QuerySet[Line]:
    return Line.objects.seen_by(viewer).filter(entry__in=entries)
