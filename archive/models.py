from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse

from archive.adventures import shapes
from campaigns.models import GMS, TABLE, Member, Note, Tracked
from campaigns.validators import list_of, record, require, text


def validate_players(value: Any) -> None:
    list_of(text(60, blank=False), 1000)(value)


def validate_previously(value: Any) -> None:
    list_of(record({"tag": text(20), "text": text(300)}), 20)(value)


def validate_pieces(value: Any) -> None:
    require(isinstance(value, dict), "must be an object")
    for piece in value.values():
        record({"name": text(300), "digests": _validate_digests})(piece)


def _validate_digests(value: Any) -> None:
    require(isinstance(value, dict), "must be an object")
    list_of(text(12), 200)(list(value.values()))


def validate_sheet(value: Any) -> None:
    shapes.CHARACTER.validate(value)
    require("name" in value and "portrait" not in value, "must have a name, and no portrait")


class GameSession(Tracked):
    """A stretch of time. Entries belong to it by when they happened, so it can be moved."""

    title = models.CharField(max_length=80)
    starts = models.DateTimeField()
    # Null while it is being played.
    ends = models.DateTimeField(null=True, blank=True)
    # Names, not members: the record should outlast a seat, and an export.
    players = models.JSONField(default=list, blank=True, validators=[validate_players])
    # What the table was reminded of as it began.
    previously = models.JSONField(default=list, blank=True, validators=[validate_previously])
    # Whether its players are asked for a line of journal, once it has ended.
    asks_journals = models.BooleanField(default=False)

    class Meta:
        ordering = ["starts"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("archive:session", args=[self.pk])


class SessionNote(Note):
    """The GM's write-up, or one journal entry."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="notes")
    position = models.PositiveIntegerField(default=0)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # Blank for the write-up.
    author_name = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        whose = f"{self.author_name}’s journal" if self.author_name else "the write-up"
        return f"{whose} of {self.session}"

    @property
    def title(self) -> str:
        return f"Journal: {self.author_name}" if self.author_name else "The GM’s write-up"

    @property
    def keeper_id(self) -> UUID | None:
        return self.author_id


class Adventure(Tracked):
    """An adventure that was imported, as its `adventure.md` gave it."""

    slug = models.CharField(max_length=80)
    title = models.CharField(max_length=80)
    version = models.CharField(max_length=20)
    author = models.CharField(max_length=120, blank=True)
    licence = models.CharField(max_length=200, blank=True)
    about = models.TextField(max_length=2000, blank=True)
    # The page to begin at. Not a foreign key, since the GM may delete the page.
    begin = models.UUIDField(null=True, blank=True)
    # The name and digests of each thing as it came, by its key. `adventures.merging` reads them.
    pieces = models.JSONField(default=dict, blank=True, validators=[validate_pieces])

    def __str__(self) -> str:
        return self.title

    @property
    def audience(self) -> str:
        return GMS


class ReadyMade(Tracked):
    """A character that waits for a player. Taking it makes a Character."""

    position = models.PositiveIntegerField(default=0)
    # Its description, as `adventures.shapes.CHARACTER` has it.
    sheet = models.JSONField(validators=[validate_sheet])
    portrait = models.UUIDField(null=True, blank=True)
    is_offered = models.BooleanField(default=False)
    is_taken = models.BooleanField(default=False)

    is_shared = True

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return str(self.sheet["name"])

    @property
    def audience(self) -> str:
        return TABLE if self.is_offered else GMS

    @property
    def secret_fields(self) -> frozenset[str]:
        return frozenset({"sheet"})
