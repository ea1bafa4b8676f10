from typing import Any, Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import TABLE, Member, Tracked, private_to
from campaigns.validators import list_of, require
from campaigns.validators import text as limited_text

MAX_PAGES = 5000
MAX_TITLE = 120
MAX_TEXT = 50_000
MAX_FORMER_TITLES = 20
MAX_ALIASES = 20
MAX_WORDS = 1000


def validate_former_titles(value: Any) -> None:
    list_of(limited_text(MAX_TITLE, blank=False), MAX_FORMER_TITLES)(value)


class PageQuerySet(models.QuerySet["Page"]):
    def seen_by(self, member: Member) -> Self:
        pages = self.filter(campaign_id=member.campaign_id)
        if member.is_gm:
            return pages
        shown = Showing.objects.filter(member_id=member.pk).values("page")
        return pages.filter(Q(is_open=True) | Q(author_id=member.pk) | Q(pk__in=shown))

    def rivals_of(self, writer: Member) -> Self:
        """The pages whose titles the writer may not take. No player keeps a title from a GM, and
        a refusal must tell a player of no hidden page."""
        pages = self.seen_by(writer)
        return pages.filter(author_name="") if writer.is_gm else pages

    def briefly(self) -> Self:
        return self.defer("text", "gm_text")


class Page(Tracked):
    """A person, place, quest, handout or note. It is hidden until it is open or has a Showing."""

    class Kind(models.TextChoices):
        PERSON = "person"
        PLACE = "place"
        QUEST = "quest"
        HANDOUT = "handout"
        NOTE = "note"

    class Status(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        FAILED = "failed"

    title = models.CharField(max_length=MAX_TITLE)
    # Links by these still lead here, so a rename changes no other page.
    former_titles = models.JSONField(default=list, blank=True, validators=[validate_former_titles])
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    # Only a quest has one.
    status = models.CharField(max_length=10, choices=Status, blank=True)
    # The player who wrote it. A GM's page has none. The name outlasts the seat, in an export.
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    author_name = models.CharField(max_length=60, blank=True)
    # Whether the whole table may read it.
    is_open = models.BooleanField(default=False)
    shown_at = models.DateTimeField(null=True, blank=True)
    in_room = models.BooleanField(default=False)
    # Its place among the pages on the GM screen, or 0.
    pinned = models.PositiveIntegerField(default=0)
    # Each campaign has one such page, which cannot be shown or deleted.
    holds_gm_notes = models.BooleanField(default=False)
    picture = models.UUIDField(null=True, blank=True)
    # Other names that the GM's links may use, one to a line, and words to find it by. Either may
    # give a secret away, so only GMs are sent them.
    aliases = models.TextField(max_length=MAX_WORDS, blank=True)
    tags = models.CharField(max_length=MAX_WORDS, blank=True)
    # These come last, so that SQLite reads a list of titles without passing through them.
    text = models.TextField(max_length=MAX_TEXT, blank=True)
    gm_text = models.TextField(max_length=MAX_TEXT, blank=True)

    objects = PageQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{reverse('world:index', args=[self.campaign_id])}?page={self.pk}"

    @property
    def audience(self) -> str:
        """Who sees log lines about the page. Players whom it was shown to can read it too."""
        return TABLE if self.is_open else private_to(self.author_id)

    def is_seen_by(self, member: Member) -> bool:
        return member.hears(self.audience) or self.showings.filter(member_id=member.pk).exists()

    @property
    def is_site(self) -> bool:
        """Whether a later app has made it a site."""
        return hasattr(self, "site")

    def shows_picture_to(self, member: Member) -> bool:
        """A site's picture is its map, of which players get only what they have found."""
        return bool(self.picture) and (member.is_gm or not self.is_site)

    @property
    def secret_fields(self) -> frozenset[str]:
        return frozenset({"gm_text", "aliases", "tags", "pinned"})

    @property
    def keeper_id(self) -> UUID | None:
        return self.author_id

    def clean(self) -> None:
        require(bool(self.status) == (self.kind == self.Kind.QUEST), "only a quest has a status")
        require(self.is_open or not self.in_room, "a hidden page cannot be on the room's screen")
        require(not (self.holds_gm_notes and self.is_open), "the GM notes cannot be shown")
        require(len(self.aliases.splitlines()) <= MAX_ALIASES, "it has too many aliases")
        require(not set(self.title) & set("[]|"), "a title cannot hold [, ] or |")

    @classmethod
    def starting_rows(cls) -> list["Page"]:
        return [cls(title="GM notes", holds_gm_notes=True, pinned=1)]


class Showing(Tracked):
    """A page that one player was shown, and may read from then on."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="showings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    shown_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.page}, shown to {self.member}"

    @property
    def audience(self) -> str:
        return private_to(self.member_id)
