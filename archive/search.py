"""Search, ignoring case and accents. Hits and counts hold only what the viewer may see.

In a home it also covers each game in which they have a seat, as they may see it there.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from uuid import UUID

from django.urls import reverse
from django.utils.safestring import SafeString

from archive import excerpts, sheet_texts, things
from archive.chapters import Chapter
from archive.models import GameSession, SessionNote
from campaigns.models import Campaign, Line, Member, Tag
from campaigns.text.names import by_name
from campaigns.text.searchable import searchable
from encounters.models import Encounter
from engine.markdown import markdown
from engine.seats import Seats
from journeys import searching as journeys
from sheets.models import Character
from world import indexing, listing
from world.live_text.directory import Directory
from world.models import Page

MAX_COUNTED = 1000
PAGE_SIZE = 40

# It gives a URL, a title and a text for each thing that may be seen from these seats.
Source = Callable[[Seats, Character | None], Iterator[tuple[str, str, str]]]
# Later apps add to what is found as "writing". Each is given the viewer and words to narrow it by.
WRITING: list[Callable[[Member, list[str]], Iterator[tuple[str, str, str]]]] = []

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
    "notes": Kind("Posts and whispers", (Tag.NOTE, Tag.WHISPER)),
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
    # The campaign that it is in. Those that are listed name it as `game`, if it is another.
    campaign: UUID | None = None
    game: str = ""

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

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(_pattern(term)) for term in self._terms]

    @cached_property
    def _seats(self) -> Seats:
        return Seats(self.viewer) if self.session else Seats.with_games(self.viewer)

    @cached_property
    def _named(self) -> list[str]:
        """Prose is about a character when it names them."""
        return [searchable(self.character.name)] if self.character else []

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
        return Results(self._with_games(hits), count, len(line_ids) > MAX_COUNTED, end < count)

    def _line_ids(self) -> list[int]:
        """One scan gives the hits and their count, and stops early for a common word."""
        tags = KINDS[self.kind].tags if self.kind else None
        if tags == ():
            return []
        lines = Line.objects.filter(self._seats.hears)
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
        lines = Line.objects.filter(pk__in=ids).select_related("entry__undone_by").order_by("-pk")
        sessions = GameSession.objects.filter(campaign__in={line.campaign_id for line in lines})
        sessions = sessions.only("campaign", "title", "starts", "ends")
        for line in lines:
            entry = line.entry
            detail = " · ".join(filter(None, [line.detail, entry.narration if line.dice else ""]))
            url = reverse("archive:entry", args=[entry.public_id])
            if line.post and not entry.undone_by_id:
                url = reverse("story:post", args=[line.post])
            here = (each for each in sessions if each.campaign_id == line.campaign_id)
            held_by = next((s for s in here if s.starts <= entry.at <= (s.ends or entry.at)), None)
            struck = "amended" if entry.is_amended else "undone" if entry.undone_by_id else ""
            hit = Hit(url, str(line), detail, self._words, entry.at, struck, held_by)
            yield replace(hit, campaign=line.campaign_id)

    def _pages(self) -> Iterator[Hit]:
        if self.kind not in ("", "pages") or self.session:
            return
        if not (self.q or self.character or self.kind):
            return
        directory = Directory(self.viewer.campaign, self.viewer)
        words = [*self._words, *self._named]
        phrases = [_pattern(term) for term in self._terms if " " in term]
        hit = partial(Hit, text="", sought=self._words, is_markdown=True)
        for title in listing.matching(words, directory, phrases):
            yield hit(f"{directory.index_url}?page={title.pk}", title.title, page=title.pk)
        if games := self._seats.all[1:]:
            found = indexing.holding_in(Seats(*games), words, phrases).only("title", "campaign")
            for page in by_name(found.order_by("pk")):
                url = page.get_absolute_url()
                yield hit(url, page.title, page=page.pk, campaign=page.campaign_id)

    def _with_texts(self, hits: list[Hit]) -> Iterator[Hit]:
        pages = Page.objects.in_bulk([hit.page for hit in hits if hit.page])
        for hit in hits:
            if page := pages.get(hit.page):
                # A game's GM finds the home's shared pages too, and is no GM of those.
                gm_text = page.gm_text if page.campaign_id in self._seats.run else ""
                hit = replace(hit, text=markdown.without_links(f"{page.text}\n{gm_text}"))
            yield hit

    def _with_games(self, hits: list[Hit]) -> list[Hit]:
        others = {hit.campaign for hit in hits} - {None, self.viewer.campaign_id}
        names = dict(Campaign.objects.filter(pk__in=others).values_list("pk", "name"))
        return [replace(h, game=names[h.campaign]) if h.campaign in names else h for h in hits]

    def _writing(self) -> Iterator[Hit]:
        if self.kind not in ("", "writing"):
            return
        for source in () if self.session else WRITING:
            for url, title, text in source(self.viewer, [*self._words, *self._named]):
                if self._is_in(f"{title} {text}"):
                    yield Hit(url, title, text, self._words, is_markdown=True)
        notes = SessionNote.objects.filter(campaign__in=self._seats.campaigns)
        if self.session:
            notes = notes.filter(session=self.session)
        for note in notes.prefetch_related("session").order_by("-session__starts", "position"):
            heading = "" if note.author_name else note.session.title
            text = markdown.without_links(note.text)
            if self._is_in(f"{heading} {text}", *self._named) and (text or self.q):
                url = f"{note.session.get_absolute_url()}#note-{note.pk}"
                title = f"{note.session}: {note.title}"
                hit = Hit(url, title, text, self._words, note.session.starts, is_markdown=True)
                yield replace(hit, campaign=note.campaign_id)

    def _characters(self) -> Iterator[Hit]:
        if self.kind not in ("", "characters") or self.session:
            return
        characters = Character.objects.of_roster(self.viewer.campaign).filter(deleted=False)
        if self.character:
            characters = characters.filter(pk=self.character.pk)
        for pk, name, text in sheet_texts.read(characters, self._seats):
            if self._is_in(text):
                url = reverse("sheets:sheet", args=[pk])
                yield Hit(url, name, text, self._words, is_markdown=True)

    def _listed(self, kind: str, source: Source) -> Iterator[Hit]:
        if self.kind not in ("", kind) or self.session:
            return
        for url, title, text in source(self._seats, self.character):
            if self._is_in(f"{title} {text}"):
                yield Hit(url, title, text, self._words)

    def _encounters(self) -> Iterator[Hit]:
        """Hits in encounters' notes, for GMs only. Players find a fight by its lines in the log."""
        if self.kind not in ("", "fights") or self.session or self.character:
            return
        written = Encounter.objects.filter(campaign__in=self._seats.run).exclude(notes="")
        for each in written.reverse():
            if self._is_in(f"{each} {each.notes}"):
                url = each.get_absolute_url()
                hit = Hit(url, str(each), each.notes, self._words, is_markdown=True)
                yield replace(hit, campaign=each.campaign_id)

    def _is_in(self, text: str, *more: str) -> bool:
        plain = searchable(text)
        has_terms = all(pattern.search(plain) for pattern in self._patterns)
        return has_terms and all(name in plain for name in more)
