"""A home's games, as its members see them. What happens in one is in a campaign of its own."""

from datetime import datetime
from typing import Self
from uuid import UUID

from django.db import models
from django.urls import reverse

from campaigns.models import Member, Tracked
from campaigns.refusals import Refused
from campaigns.validators import Between, require
from sheets.models.character import MAX_LEVELS

MAX_SEATS = 20
LEVEL = Between(1, MAX_LEVELS)


class GameQuerySet(models.QuerySet["Game"]):
    def current(self) -> Self:
        return self.filter(state__in=[Game.State.COMING, Game.State.PLAYING])


class Game(Tracked):
    """A row of the home. It has the same id as the campaign in which the game is played."""

    class State(models.TextChoices):
        COMING = "coming"
        PLAYING = "playing", "Being played"
        ENDED = "ended"
        CALLED_OFF = "called-off", "Called off"

    # The GM's seat in the home.
    gm = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="games_run")
    name = models.CharField(max_length=80)
    pitch = models.TextField(max_length=2000, blank=True)
    seats = models.PositiveSmallIntegerField(default=4, validators=[Between(1, MAX_SEATS)])
    min_level = models.PositiveSmallIntegerField("lowest Level", default=1, validators=[LEVEL])
    max_level = models.PositiveSmallIntegerField("highest Level", default=3, validators=[LEVEL])
    # A game that is played by post has no time.
    starts_at = models.DateTimeField(null=True, blank=True)
    gm_picks = models.BooleanField(default=False)
    is_reminded = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.COMING)
    set_out_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("community:game", args=[self.pk])

    def clean(self) -> None:
        require(self.min_level <= self.max_level, "its lowest Level is above its highest")

    @property
    def is_current(self) -> bool:
        return self.state in (self.State.COMING, self.State.PLAYING)

    def check_current(self) -> None:
        if not self.is_current:
            raise Refused(f"{self} is over.")

    @property
    def when(self) -> datetime | None:
        return self.starts_at or self.set_out_at

    @property
    def levels(self) -> str:
        if self.min_level == self.max_level:
            return f"Level {self.min_level}"
        return f"Levels {self.min_level} to {self.max_level}"


class SignUpQuerySet(models.QuerySet["SignUp"]):
    def standing(self) -> Self:
        return self.filter(has_left=False)


class SignUp(Tracked):
    """A member's place in a game, or in the queue for it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SEATED = "seated"
        # The character has set out. This stays so after they come home.
        WENT = "went"

    game = models.ForeignKey(Game, models.CASCADE, related_name="sign_ups")
    member = models.ForeignKey(Member, models.CASCADE, related_name="sign_ups")
    # Not a foreign key, since the character may be away in another campaign.
    character = models.UUIDField(db_index=True)
    character_name = models.CharField(max_length=60)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # They went, and gave up their seat before the game ended.
    has_left = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)

    objects = SignUpQuerySet.as_manager()

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.character_name

    @property
    def keeper_id(self) -> UUID:
        return self.member_id

    @property
    def went(self) -> bool:
        return self.status == self.Status.WENT

    @property
    def has_seat(self) -> bool:
        return self.status != self.Status.WAITING
