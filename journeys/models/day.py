from django.db import models

from campaigns.models import GMS, Tracked
from campaigns.validators import choices_of
from journeys.models.journey import Journey
from journeys.validators import MAX_PLACE_LENGTH
from rules.journeys import Ground

MAX_TEXT = 20_000


class Day(Tracked):
    """A day that a journey has had. It keeps its own place and ground, as its leg may change."""

    journey = models.ForeignKey(Journey, models.CASCADE, related_name="days")
    number = models.PositiveSmallIntegerField()
    place = models.CharField(max_length=MAX_PLACE_LENGTH)
    ground = models.CharField(max_length=5, choices=choices_of(Ground))
    waited = models.BooleanField(default=False)
    # Each is a table's row: its name, what the party sees, and what only GMs may read.
    weather = models.TextField(max_length=MAX_TEXT, blank=True)
    weather_text = models.TextField(max_length=MAX_TEXT, blank=True)
    weather_secret = models.TextField(max_length=MAX_TEXT, blank=True)
    event = models.TextField(max_length=MAX_TEXT, blank=True)
    event_text = models.TextField(max_length=MAX_TEXT, blank=True)
    event_secret = models.TextField(max_length=MAX_TEXT, blank=True)
    event_shown = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Day {self.number}"

    @property
    def audience(self) -> str:
        """Only a GM may name one in a request. What players see of it is up to its regions."""
        return GMS
