"""What a home keeps between games."""

from typing import Any
from uuid import UUID

from django.db import models
from django.urls import reverse

from campaigns.models import Tracked, private_to
from campaigns.validators import Between, list_of, record, text
from sheets.models import Character
from sheets.models.character import OnSheet
from sheets.steps.arrivals import Origin
from world.models import Page
from world.models.page import MAX_TEXT

MAX_DOWNTIME = 999
MAX_BEAT = 500
MAX_BEATS = 1000


def validate_beats(value: Any) -> None:
    beat = record({"tag": text(20), "text": text(MAX_BEAT), "detail": text(MAX_BEAT)})
    list_of(beat, MAX_BEATS)(value)


class Review(OnSheet):
    """A character has one of these until an organiser accepts them."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="review")
    origin = models.CharField(max_length=10, choices=Origin)
    is_sent_back = models.BooleanField(default=False)
    note = models.TextField(max_length=1000, blank=True)

    def __str__(self) -> str:
        return f"The review of {self.character}"

    def get_absolute_url(self) -> str:
        return reverse("community:review", args=[self.character_id])

    @property
    def audience(self) -> str:
        return private_to(self.character.owner_id)


class Downtime(OnSheet):
    """The days that a character has been granted, and has not yet spent."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="downtime")
    days = models.PositiveSmallIntegerField(default=0, validators=[Between(0, MAX_DOWNTIME)])

    def __str__(self) -> str:
        return f"The downtime of {self.character}"


class OfferedPage(Tracked):
    """A copy of a game's page, which only its writer and the organisers read until they take it."""

    page = models.OneToOneField(Page, models.CASCADE, related_name="offered")
    game_name = models.CharField(max_length=80)

    def __str__(self) -> str:
        return f"The offer of {self.page}"

    @property
    def audience(self) -> str:
        return private_to(self.page.author_id)

    @property
    def keeper_id(self) -> UUID | None:
        return self.page.author_id


class Recap(Tracked):
    """A game as its table saw it. It is the home's own copy, and outlasts the game."""

    game = models.UUIDField()
    title = models.CharField(max_length=80)
    gm_name = models.CharField(max_length=60, blank=True)
    cast = models.TextField(max_length=2000, blank=True)
    at = models.DateTimeField()
    is_cut_short = models.BooleanField(default=False)
    highlights = models.JSONField(default=list, blank=True, validators=[validate_beats])
    # These come last, so that SQLite reads the timeline without passing through them.
    write_up = models.TextField(max_length=MAX_TEXT, blank=True)
    beats = models.JSONField(default=list, blank=True, validators=[validate_beats])
    searched = models.TextField(max_length=10 * MAX_TEXT, blank=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("community:recap", args=[self.pk])

    @property
    def words(self) -> str:
        told = (f"{beat['text']} {beat['detail']}".strip() for beat in self.beats)
        return " · ".join(filter(None, [self.cast, self.gm_name, self.write_up, *told]))
