"""The campaign as a member may see it: a story in Markdown, and the log as CSV.

Both come in pieces, so that a long campaign takes no more memory than a short one.
"""

import codecs
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from textwrap import indent
from typing import Any

from django.db.models import QuerySet
from django.utils import formats, timezone

from archive import chapters, recap
from archive.batches import batched
from archive.chapters import Chapter
from campaigns.models import TABLE, Entry, Line, Member, Post, Tag
from campaigns.models.log import sentence
from engine.markdown.markdown import escape, for_download, without_links
from engine.markdown.talk import as_typed
from library.reading import grid
from world.live_text.directory import Directory
from world.reading import every_page


def stream_markdown(viewer: Member) -> Iterator[str]:
    yield f"# {escape(viewer.campaign.name)}\n"
    for chapter in reversed(list(chapters.newest_first(viewer))):
        yield "".join(f"\n{part}" for part in _opening(chapter) if part)
        heading = "\n### Log\n\n"
        for told in batched(_told(chapter)):
            yield heading + "".join(told)
            heading = ""
    yield from _world(viewer)


def stream_csv(viewer: Member) -> Iterator[bytes]:
    header = ["Time", "By", "Who", "What", "Detail", "Dice", "Kind", "Narration", "Undone"]
    lines = Line.objects.seen_by(viewer).filter(campaign_id=viewer.campaign_id)
    columns = lines.values_list(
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
        for at, *words, dice, tag, narration, undone in columns.iterator()
    )
    yield grid.write([header])
    for batch in batched(rows):
        yield grid.write(batch).removeprefix(codecs.BOM_UTF8)


def _world(viewer: Member) -> Iterator[str]:
    heading = "\n## The world\n"
    for reading in every_page(Directory(viewer.campaign, viewer)):
        page = reading.page
        text, gm_text = page.text, page.gm_text if viewer.is_gm else ""
        if page.holds_gm_notes and not text:
            continue
        facts = [page.get_kind_display(), page.get_status_display(), page.author_name]
        parts = [
            f"### {escape(page.title)}{'' if page.is_open else recap.SECRET}",
            f"*{escape(', '.join(filter(None, facts)))}*",
            _quoted(text),
            gm_text and f"**GM only**\n\n{_quoted(gm_text)}",
        ]
        yield heading + "".join(f"\n{part}\n" for part in parts if part)
        heading = ""


def _quoted(text: str) -> str:
    return for_download(without_links(text))


def _opening(chapter: Chapter) -> Iterator[str]:
    yield f"## {escape(str(chapter))}\n"
    if session := chapter.session:
        times = filter(None, (chapter.starts, chapter.ends if chapter.is_long else None))
        when = " to ".join(formats.date_format(timezone.localdate(at), "j F Y") for at in times)
        yield f"{when}. {escape(', '.join(session.players))}".strip() + "\n"
    yield recap.as_markdown(recap.of(chapter))
    for note in session.notes.exclude(text="") if session else ():
        yield f"### {escape(note.title)}\n\n{_quoted(note.text)}\n"


def _told(chapter: Chapter) -> Iterator[str]:
    """An item of a list for each entry that still counts."""
    standing = _lines(chapter.viewer, chapter.entries.filter(undone_by=None, revealed_by=None))
    lines = standing.exclude(tag=Tag.UNDO).values_list(
        *("entry_id", "subject", "text", "tag", "detail", "dice", "audience", "entry__narration"),
        "post",
        named=True,
    )
    titled = Post.objects.filter(campaign=chapter.viewer.campaign_id).exclude(scene="")
    scenes = dict(titled.values_list("pk", "scene"))
    for _, group in groupby(lines.iterator(), key=attrgetter("entry_id")):
        entry = list(group)
        if scene := scenes.get(entry[0].post):
            yield f"\n#### {escape(scene)}\n\n"
        if entry[0].post:
            yield _post(entry[0])
            continue
        words = [
            sentence(line.subject, line.text, line.tag)
            + (f" ({line.detail})" if line.detail else "")
            + ("" if line.audience == TABLE else recap.SECRET)
            for line in entry
        ]
        narration = next((line.entry__narration for line in entry if line.dice), "")
        yield f"- {escape('; '.join(words))}{f' *{escape(narration)}*' if narration else ''}\n"


def _post(line: Any) -> str:
    """A post keeps its paragraphs, under its speaker's name."""
    is_whisper = line.tag == Tag.WHISPER
    to = f" {escape(line.text)}" if is_whisper else ""
    secret = "" if line.audience == TABLE else recap.SECRET
    words = for_download(as_typed(line.detail if is_whisper else line.text))
    return f"- **{escape(line.subject)}**{to}{secret}\n\n{indent(words, '  ')}\n\n"


def _lines(viewer: Member, entries: QuerySet[Entry]) -> QuerySet[Line]:
    return Line.objects.seen_by(viewer).filter(entry__in=entries)
