"""Search, ignoring case and accents. Hits and counts hold only what the viewer may see."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.urls import reverse
from django.utils.safestring import SafeString

from archive import excerpts, things
from archive.chapters import Chapter
from archive.models import GameSession, SessionNote
from campaigns.models import Line, Member, Tag
from campaigns.text.searchable import searchable
from encounters.models import Encounter
from engine.markdown import markdown
from journeys import searching as journeys
from sheets.models import Character
from world import listing
from world.live_text.directory import Directory
from world.models import Page

MAX_COUNTED = 1000
PAGE_SIZE = 40

# It gives a URL, a title and a text for each thing that the member may see.
Source = Callable[[Member, Character | None], Iterator[tuple[str, str, str]]]

_QUOTES = '"“”„«»'
_TERM = re.compile(f"[{_QUOTES}]([^{_QUOTES}]+)[{_QUOTES}]|([^\\s,;{_QUOTES}]+)")
_PUNCTUATION = ".,;:!?¡¿'()[]*_"


def terms_of(query: str) -> list[str]:
    """The query's quoted phrases and single words, without the punctuation around them."""
    plain = searchable(query).replace("\N{LEFT SINGLE QUOTATION MARK}", "'")
    typed = [(phrase or word).split() for phrase, word in _TERM.findall(plain)]
    terms = [" ".join(filter(None, (w.strip(_PUNCTUATION) for w in words))) for words in typed]
    return list(filter(None, terms)) or plain.split()


def _pattern(term: str) -> str:
    """A phrase may have a line end, a comma or Markdown's stars between its words."""
    return f"[\\s{re.escape(_PUNCTUATION)}]+".join(map(re.escape, term.split()))


@dataclass(frozen=True)
class Kind:
    title: str
    tags: tuple[Tag, ...] = ()


KINDS = {
    "tests": Kind("Tests and attacks", (Tag.PASS, Tag.FAIL, Tag.CRITICAL, Tag.CRITICAL_FAILURE)),
    "criticals": Kind("Criticals", (Tag.CRITICAL, Tag.CRITICAL_FAILURE)),
    "harm": Kind("Harm and healing", (Tag.HARM, Tag.HEALING, Tag.OUT_OF_ACTION, Tag.DEATH)),
    "shade": Kind("Corruption and stigmas", (Tag.CORRUPTION, Tag.STIGMA, Tag.TARRING)),
    "supplies": Kind("Supplies", (Tag.RUNS_LOWER, Tag.USED_UP)),
    "fights": Kind("Fights", (Tag.FIGHT_START, Tag.DEFEAT, Tag.FIGHT_END)),
    "levels": Kind("Rests and levels", (Tag.REST, Tag.LEVEL)),
    "notes": Kind("Notes to the table", (Tag.NOTE,)),
    "pages": Kind("Pages of the world"),
    "journeys": Kind("Journeys and days", (Tag.DAY,)),
    "writing": Kind("Write-ups and journals"),
    "characters": Kind("Characters"),
    "things": Kind("Clocks, hidden loot and the shop"),
}


@dataclass(frozen=True)
class Hit:
    url: str
    title: str
    text: str
    sought: list[str]
    at: datetime | None = None
    # "undone" or "amended", for a line that no longer counts.
    struck: str = ""
    # The session that a line of the log belongs to.
    session: GameSession | None = None
    is_markdown: bool = False
    # Thousands of pages may match, so only those that are listed have their text read.
    page: UUID | None = None

    @property
    def heading(self) -> SafeString:
        return excerpts.of(self.title, self.sought)

    @property
    def excerpt(self) -> SafeString:
        return (excerpts.of_markdown if self.is_markdown else excerpts.of)(self.text, self.sought)


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    count: int
    is_capped: bool
    has_more: bool


@dataclass(frozen=True)
class Search:
    viewer: Member
    q: str = ""
    character: Character | None = None
    kind: str = ""
    session: GameSession | None = None

    @cached_property
    def _terms(self) -> list[str]:
        return terms_of(self.q)

    @cached_property
    def _words(self) -> list[str]:
        return [word for term in self._terms for word in term.split()]

    def run(self, page: int = 1) -> Results:
        written = [
            *self._characters(),
            *self._pages(),
            *self._listed("things", things.seen_by),
            *self._listed("journeys", journeys.seen_by),
            *self._encounters(),
            *self._writing(),
        ]
        line_ids = self._line_ids()
        start, end = (page - 1) * PAGE_SIZE, page * PAGE_SIZE
        wanted = line_ids[max(0, start - len(written)) : max(0, end - len(written))]
        count = len(written) + min(len(line_ids), MAX_COUNTED)
        hits = [*self._with_texts(written[start:end]), *self._log_hits(wanted)]
        return Results(hits, count, len(line_ids) > MAX_COUNTED, end < count)

    def _line_ids(self) -> list[int]:
        """One scan gives the hits and their count, and stops early for a common word."""
        tags = KINDS[self.kind].tags if self.kind else None
        if tags == ():
            return []
        lines = Line.objects.seen_by(self.viewer).filter(campaign_id=self.viewer.campaign_id)
        for word in self._words:
            lines = lines.filter(searched__contains=word)
        for phrase in (term for term in self._terms if " " in term):
            lines = lines.filter(searched__regex=_pattern(phrase))
        if tags:
            lines = lines.filter(tag__in=tags)
        if self.character:
            lines = lines.filter(character=self.character.pk)
        if self.session:
            lines = lines.filter(entry__in=Chapter.of_session(self.viewer, self.session).entries)
        return list(lines.order_by("-pk").values_list("pk", flat=True)[: MAX_COUNTED + 1])

    def _log_hits(self, ids: list[int]) -> Iterator[Hit]:
        sessions = GameSession.objects.filter(campaign_id=self.viewer.campaign_id)
        sessions = sessions.only("title", "starts", "ends")
        for line in (
            Line.objects.filter(pk__in=ids).select_related("entry__undone_by").order_by("-pk")
        ):
            entry = line.entry
            detail = " · ".join(filter(None, [line.detail, entry.narration if line.dice else ""]))
            url = reverse("archive:entry", args=[entry.public_id])
            held_by = next(
                (s for s in sessions if s.starts <= entry.at <= (s.ends or entry.at)), None
            )
            struck = "amended" if entry.is_amended else "undone" if entry.undone_by_id else ""
            yield Hit(url, str(line), detail, self._words, entry.at, struck, held_by)

    def _pages(self) -> Iterator[Hit]:
        if self.kind not in ("", "pages") or self.session:
            return
        if not (self.q or self.character or self.kind):
            return
        directory = Directory(self.viewer.campaign, self.viewer)
        name = [searchable(self.character.name)] if self.character else []
        phrases = [_pattern(term) for term in self._terms if " " in term]
        for title in listing.matching([*self._words, *name], directory, phrases):
            url = f"{directory.index_url}?page={title.pk}"
            yield Hit(url, title.title, "", self._words, is_markdown=True, page=title.pk)

    def _with_texts(self, hits: list[Hit]) -> Iterator[Hit]:
        pages = Page.objects.in_bulk([hit.page for hit in hits if hit.page])
        for hit in hits:
            if page := pages.get(hit.page):
                text = f"{page.text}\n{page.gm_text if self.viewer.is_gm else ''}"
                hit = replace(hit, text=markdown.without_links(text))
            yield hit

    def _writing(self) -> Iterator[Hit]:
        if self.kind not in ("", "writing"):
            return
        notes = SessionNote.objects.filter(campaign_id=self.viewer.campaign_id)
        if self.session:
            notes = notes.filter(session=self.session)
        # Prose is about a character when it names them.
        name = [searchable(self.character.name)] if self.character else []
        for note in notes.prefetch_related("session").order_by("-session__starts", "position"):
            heading = "" if note.author_name else note.session.title
            text = markdown.without_links(note.text)
            if self._is_in(f"{heading} {text}", *name) and (text or self.q):
                url = f"{note.session.get_absolute_url()}#note-{note.pk}"
                title = f"{note.session}: {note.title}"
                yield Hit(url, title, text, self._words, note.session.starts, is_markdown=True)

    def _characters(self) -> Iterator[Hit]:
        if self.kind not in ("", "characters") or self.session:
            return
        characters = Character.objects.filter(campaign_id=self.viewer.campaign_id, deleted=False)
        if self.character:
            characters = characters.filter(pk=self.character.pk)
        for character in characters.prefetch_related("notes", "items", "stigmas", "companions"):
            parts = [
                f"{character} {character.class_name}",
                *(
                    markdown.without_links(n.text)
                    for n in character.notes.all()
                    if self.viewer.hears(n.audience)
                ),
                *(things.words_of(item, self.viewer) for item in character.items.all()),
                *(f"{s} {s.signs} {s.effect}" for s in character.stigmas.all()),
                *(f"{c} {c.notes}" for c in character.companions.all() if not c.dismissed),
            ]
            if self._is_in(text := " · ".join(filter(None, map(str.strip, parts)))):
                url = character.get_absolute_url()
                yield Hit(url, str(character), text, self._words, is_markdown=True)

    def _listed(self, kind: str, source: Source) -> Iterator[Hit]:
        if self.kind not in ("", kind) or self.session:
            return
        for url, title, text in source(self.viewer, self.character):
            if self._is_in(f"{title} {text}"):
                yield Hit(url, title, text, self._words)

    def _encounters(self) -> Iterator[Hit]:
        """Hits in encounters' notes, for GMs only. Players find a fight by its lines in the log."""
        if self.kind not in ("", "fights") or self.session or self.character:
            return
        written = Encounter.objects.filter(campaign_id=self.viewer.campaign_id).exclude(notes="")
        for each in written.reverse() if self.viewer.is_gm else ():
            if self._is_in(f"{each} {each.notes}"):
                url = each.get_absolute_url()
                yield Hit(url, str(each), each.notes, self._words, is_markdown=True)

    def _is_in(self, text: str, *more: str) -> bool:
        plain = searchable(text)
        has_terms = all(re.search(_pattern(term), plain) for term in self._terms)
        return has_terms and all(name in plain for name in more)
