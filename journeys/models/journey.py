from django.db import models
from django.urls import reverse

from campaigns.models import GMS, TABLE, Tracked
from campaigns.text.names import mid_sentence
from campaigns.validators import Between, require, validate_row_ids
from journeys.validators import MAX_DAYS_AHEAD, MAX_PLACE_LENGTH
from sheets.models.character import Character, CharacterQuerySet


class Journey(Tracked):
    class State(models.TextChoices):
        PREPARED = "prepared"
        UNDER_WAY = "under-way"
        ENDED = "ended"

    position = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARED)
    origin = models.CharField(max_length=MAX_PLACE_LENGTH)
    starts_in_light = models.BooleanField(default=True)
    goal = models.CharField(max_length=MAX_PLACE_LENGTH)
    ends_in_light = models.BooleanField(default=False)
    turned_back = models.BooleanField(default=False)
    travellers = models.JSONField(default=list, blank=True, validators=[validate_row_ids])
    # The present day: as the journey counts, with days of waiting, and as the campaign does.
    day = models.PositiveSmallIntegerField(default=0)
    date = models.PositiveIntegerField(default=0)
    # What players see of the road ahead: all of it, or else this many days.
    whole_road_shown = models.BooleanField(default=False)
    days_shown = models.PositiveSmallIntegerField(
        default=0, validators=[Between(0, MAX_DAYS_AHEAD)]
    )
    # The item that the GM picked to light the way, on a sheet or in the stash.
    light = models.UUIDField(null=True, blank=True)

    counters = ("day", "date", "days_shown")
    linked_fields = (("state", "day", "travellers", "turned_back"),)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"the journey {'back ' * self.turned_back}to {mid_sentence(self.goal)}"

    def get_absolute_url(self) -> str:
        return f"{reverse('journeys:index', args=[self.campaign_id])}?journey={self.pk}"

    @property
    def heading(self) -> str:
        return f"{'Back to' if self.turned_back else 'To'} {mid_sentence(self.goal)}"

    @property
    def turn_label(self) -> str:
        return "Turn round again" if self.turned_back else "Turn back"

    @property
    def audience(self) -> str:
        return GMS if self.is_prepared else TABLE

    @property
    def is_prepared(self) -> bool:
        return self.state == self.State.PREPARED

    @property
    def is_under_way(self) -> bool:
        return self.state == self.State.UNDER_WAY

    def party(self) -> CharacterQuerySet:
        """One that came with an adventure names no travellers, and takes tonight's party."""
        if self.is_prepared and not self.travellers:
            return Character.objects.party(self.campaign_id)
        return Character.objects.living().filter(campaign=self.campaign_id, pk__in=self.travellers)

    def clean(self) -> None:
        require(self.is_prepared == (self.day == 0), "it has days only once it has begun")
