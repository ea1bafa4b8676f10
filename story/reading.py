"""The story as one member reads it: a stretch of the log, with its posts in full.

Every query here starts from an entry and stops after a page, so a long story opens as a short one.
"""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import (
    Exists,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
    prefetch_related_objects,
)
from django.urls import reverse
from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString

from campaigns.models import GMS, TABLE, Entry, Line, Member, Post, Tag
from campaigns.steps.posts import parts, writer_and_gms
from engine import access
from engine.log import rendering, reversal
from engine.markdown.talk import as_typed
from engine.templatetags.design import avatar
from sheets.models import Character
from story import results, rolls
from story.models import Bookmark
from story.results import Result
from world.live_text import rendering as live_text
from world.live_text.directory import Directory
from world.models import Page

# A page has up to this many entries, and opens with a few that lead in to the first unread.
PAGE_SIZE, LEAD_IN = 50, 12

SAID = (Tag.NOTE, Tag.WHISPER)
# Housekeeping is no part of the story, and nor is what the GMs do out of sight.
_TOLD = ~Q(tag__in=(Tag.ROUTINE, Tag.UNDO, Tag.STAR, Tag.ASIDE)) & ~Q(audience=GMS)


@dataclass(frozen=True)
class Said:
    """A post as it is shown. A note from a release up to 0.2.0 has a line, but no `post`."""

    line: Line
    post: Post | None
    face: SafeString
    body: SafeString
    # Blank unless the viewer is its writer or a GM.
    gm_part: SafeString
    results: list[Result]
    may: frozenset[str]
    is_starred: bool
    # Whether a GM or a friend wrote it for someone else's character.
    is_borrowed: bool

    @property
    def voice(self) -> str:
        return self.post.voice if self.post else Post.Voice.ASIDE

    @property
    def is_whispered(self) -> bool:
        return self.line.audience != TABLE


def entries(viewer: Member, told: Q = _TOLD) -> QuerySet[Entry]:
    """An amended entry keeps its place, so that a roll stays beneath its post."""
    lines = Line.objects.seen_by(viewer).filter(told)
    was_told = lines.filter(entry=OuterRef("amends"), entry__revealed_by=None)
    placed = Entry.objects.filter(reversal.stands(), campaign=viewer.campaign, revealed_by=None)
    placed = placed.filter(Q(amends=None) | ~Exists(was_told))
    return placed.filter(Exists(lines.filter(entry=OuterRef("pk")))).order_by("pk")


def posts(viewer: Member) -> QuerySet[Entry]:
    return entries(viewer, Q(tag__in=SAID) & _TOLD)


def scenes(viewer: Member) -> QuerySet[Post]:
    titled = Post.objects.filter(campaign=viewer.campaign).exclude(scene="")
    place = Line.objects.filter(post=OuterRef("pk")).reverse().values("pk")[:1]
    return titled.order_by(Subquery(place))


def first_unread(viewer: Member) -> Entry | None:
    read = Bookmark.objects.filter(member=viewer).values_list("entry", flat=True).first()
    return entries(viewer).filter(pk__gt=read or 0).first()


def leading_to(viewer: Member, entry: Entry | None, count: int = LEAD_IN) -> Entry | None:
    """Where a page starts that has `count` entries before this one, or before the end."""
    before = entries(viewer).filter(pk__lt=entry.pk) if entry else entries(viewer)
    earlier = list(before.reverse()[:count])
    return earlier[-1] if earlier else entry


class Stretch:
    """One page of the story, from `start` on."""

    def __init__(self, viewer: Member, start: Entry) -> None:
        self.viewer, self.start = viewer, start
        found = list(entries(viewer).filter(pk__gte=start.pk)[: PAGE_SIZE + 1])
        self.entries, self.later = found[:PAGE_SIZE], next(iter(found[PAGE_SIZE:]), None)
        self.last = self.entries[-1] if self.entries else start
        prefetch_related_objects(self.entries, Prefetch("lines", to_attr="all_lines"))
        self._lines = {e.pk: e.all_lines[0] for e in self.entries if e.all_lines[0].tag in SAID}
        self._posts = Post.objects.in_bulk([line.post for line in self._lines.values()])
        self._results = results.beneath(list(self._posts), viewer)
        self._directory = Directory(viewer.campaign, viewer)

    @property
    def has_earlier(self) -> bool:
        return entries(self.viewer).filter(pk__lt=self.start.pk).exists()

    @property
    def passages(self) -> list[tuple[Entry, Said | None, str]]:
        """Each entry with its post, or else as the log shows its latest version."""
        now = {e: reversal.latest_version(e) for e in self.entries if e.pk not in self._lines}
        quiet = [v for v in dict.fromkeys(now.values()) if self._is_shown(v)]
        html = dict(zip(quiet, rendering.render_each(quiet, self.viewer), strict=True))
        return [
            (e, None, html.pop(now[e], "")) if e in now else (e, self._said(e), "")
            for e in self.entries
        ]

    def _is_shown(self, version: Entry) -> bool:
        return version.is_seen_by(self.viewer) and not version.revealed_by_id

    def _said(self, entry: Entry) -> Said:
        viewer, line = self.viewer, self._lines[entry.pk]
        post, may = self._posts.get(line.post), set(access.controls(viewer, entry))
        body = gm_part = SafeString()
        if post is None:
            body = SafeString(linebreaks(line.words, autoescape=True))
        elif not post.is_withdrawn:
            live, (text, secret) = rolls.is_live(post, by_gm=entry.by_gm), parts(post.text)
            body = self._prose(text, live=live)
            if secret and viewer.hears(writer_and_gms(post, by_gm=entry.by_gm)):
                gm_part = self._prose(secret, live=live)
        if post and not (post.is_withdrawn or viewer.campaign.finished):
            may |= {"withdraw"} if access.may_edit(viewer, post) else set()
            may |= {"edit"} if post.author_id == viewer.pk else set()
        face = self._face(post) if post else avatar(line.subject)
        character = self._characters.get(post and post.character)
        is_borrowed = bool(post and character and self._is_borrowed(post, character))
        is_starred = entry.is_starred_for(viewer)
        came = self._results.get(post.pk, []) if post else []
        return Said(line, post, face, body, gm_part, came, frozenset(may), is_starred, is_borrowed)

    def _is_borrowed(self, post: Post, character: Character) -> bool:
        """Once a character has gone home, their player has another seat than the one who wrote."""
        if character.campaign_id == post.campaign_id:
            return character.owner_id != post.author_id
        return self._users.get(character.owner_id) != self._users.get(post.author_id)

    @cached_property
    def _users(self) -> dict[object, object]:
        seats = {post.author_id for post in self._posts.values()}
        seats |= {each.owner_id for each in self._characters.values()}
        return dict(Member.objects.filter(pk__in=seats).values_list("pk", "user"))

    def _prose(self, text: str, *, live: bool) -> SafeString:
        marked = as_typed(rolls.marked(text, live=live))
        return live_text.render(marked, self._directory, by_player=not live)

    def _face(self, post: Post) -> SafeString:
        if character := self._characters.get(post.character):
            return avatar(character, character.portrait)
        if post.voice == Post.Voice.PERSON and (picture := self._pictures.get(post.speaker)):
            return format_html('<img class="avatar" src="{}" alt="">', picture)
        return avatar(post.speaker, emblem="lantern-flame" * (post.voice == Post.Voice.NARRATOR))

    @cached_property
    def _characters(self) -> dict[object, Character]:
        speaking = {post.character for post in self._posts.values() if post.character}
        # A game's story is still read once its characters have gone home.
        campaign = self.viewer.campaign
        found = Character.objects.of_roster(campaign.home or campaign).filter(pk__in=speaking)
        return {each.pk: each for each in found.filter(deleted=False)}

    @cached_property
    def _pictures(self) -> dict[str, str]:
        """A named person has the picture on their page, if the reader may see that."""
        names = {post.speaker for post in self._posts.values()}
        pages = Page.objects.seen_by(self.viewer).briefly().filter(title__in=names, author_name="")
        return {
            page.title: reverse("world:picture", args=[page.pk, page.picture]) + "?small"
            for page in pages
            if page.shows_picture_to(self.viewer)
        }
