from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import models

from campaigns.models import GMS, RollTable, Tracked
from campaigns.validators import (
    MAX_DICE_LENGTH,
    MODIFIER,
    Between,
    choices_of,
    require,
    validate_dice,
)
from engine.log.renames import find_called
from journeys.models.journey import Journey
from journeys.validators import MAX_PLACE_LENGTH, validate_daily_consequence, validate_toll
from rules import consequences
from rules.abilities import Ability, Influence
from rules.journeys import Ground, Toll
from rules.rests import GLOAM_CORRUPTION, Rest
from rules.stand_ins.journeys import EVENTS
from sheets.validators import MAX_CONSEQUENCE_LENGTH
from world.models import Page


def events_among(tables: Sequence[RollTable], chosen: UUID | None, ground: str) -> RollTable | None:
    """The chosen table, or else the ground's own."""
    found = next((table for table in tables if table.pk == chosen), None)
    return found or find_called(tables, EVENTS[ground])


class Leg(Tracked):
    """Some days on one ground. Whatever is blank here is as that ground has it."""

    class Lasting(models.TextChoices):
        USUAL = "", "As the ground has it"
        TEMPORARY = "temporary"
        PERMANENT = "permanent"

    class Night(models.TextChoices):
        USUAL = "", "As the ground has it"
        REST = "rest", "They rest"
        NO_REST = "none", "No rest"

    journey = models.ForeignKey(Journey, models.CASCADE, related_name="legs")
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    ground = models.CharField(max_length=5, choices=choices_of(Ground))
    days = models.PositiveSmallIntegerField(default=1, validators=[Between(1, 999)])
    travelled = models.PositiveSmallIntegerField(default=0)
    page = models.ForeignKey(Page, models.SET_NULL, null=True, blank=True, related_name="+")

    corruption = models.CharField(
        max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_toll]
    )
    lasting = models.CharField(max_length=10, blank=True, choices=Lasting)
    night = models.CharField(max_length=4, blank=True, choices=Night)
    healing = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    rest_corruption = models.CharField(
        max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_toll]
    )

    ability = models.CharField(max_length=3, blank=True, choices=choices_of(Ability))
    modifier = models.SmallIntegerField(default=0, validators=[MODIFIER])
    consequence = models.CharField(
        max_length=MAX_CONSEQUENCE_LENGTH, blank=True, validators=[validate_daily_consequence]
    )

    has_events = models.BooleanField(default=True)
    # Not a foreign key, since the library deletes its rows in bulk. If the table has gone, the
    # ground's own is rolled.
    event_table = models.UUIDField(null=True, blank=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name or self.terrain.label

    @property
    def audience(self) -> str:
        return GMS

    @property
    def terrain(self) -> Ground:
        return Ground(self.ground)

    @property
    def toll(self) -> Toll:
        usual = self.terrain.toll
        permanent = self.lasting == self.Lasting.PERMANENT if self.lasting else usual.permanent
        return Toll(self.corruption or usual.amount, permanent)

    @property
    def rests(self) -> bool:
        return self.night == self.Night.REST if self.night else self.terrain.rests

    @property
    def night_rest(self) -> Rest | None:
        return self.terrain.rest if self.rests else None

    @property
    def night_toll(self) -> str:
        return self.rest_corruption or GLOAM_CORRUPTION

    @property
    def difficulty(self) -> Influence:
        return Influence(modifier=self.modifier)

    @property
    def failing_costs(self) -> consequences.Consequence:
        return consequences.parse(self.consequence)

    @property
    def terms(self) -> str:
        """What a day here asks of a traveller."""
        test = f"{self.ability} {self.modifier:+}" if self.modifier else self.ability
        stakes = f", or {self.consequence}" if self.consequence else ""
        toll = f"{self.toll} a day" if self.toll else "No corruption"
        parts = [
            # With no name of its own, the leg is called by its ground already.
            self.terrain.label if self.name else "",
            toll,
            f"Test {test} each day{stakes}" if self.ability else "",
        ]
        return " · ".join(filter(None, parts))

    def events_among(self, tables: Sequence[RollTable]) -> RollTable | None:
        return events_among(tables, self.event_table, self.ground) if self.has_events else None

    @property
    def plan(self) -> dict[str, Any]:
        """What the GM chose, as against where it lies and how far along it the party is."""
        return {name: getattr(self, name) for name in PLANNED_FIELDS}

    def clean(self) -> None:
        require(self.travelled <= self.days, "it has been travelled for more days than it has")


PLANNED_FIELDS = [
    field.attname
    for field in Leg._meta.fields
    if field.name not in ("id", "campaign", "journey", "position", "travelled")
]
