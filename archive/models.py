from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse

from campaigns.models import Member, Note, Tracked
from campaigns.validators import list_of, record, text


def validate_players(value: Any) -> None:
    list_of(text(60, blank=False), 1000)(value)


def validate_previously(value: Any) -> None:
    list_of(record({"tag": text(20), "text": text(300)}), 20)(value)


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
