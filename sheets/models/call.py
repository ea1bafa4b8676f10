import uuid
from typing import Self

from django.db import models

from campaigns.validators import MODIFIER, choices_of
from rules.abilities import Ability, AbilityTest, Influence
from rules.edge import Edge
from rules.effects import Purpose
from sheets.models.character import Character, OnSheet
from sheets.validators import MAX_CONSEQUENCE_LENGTH, validate_consequence


class CallQuerySet(models.QuerySet["Call"]):
    def waiting(self, kind: "Call.Kind") -> Self:
        waiting = self.filter(kind=kind, state=Call.State.OPEN)
        living = waiting.filter(character__deleted=False, character__retired=False)
        return living.exclude(character__fate=Character.Fate.DEAD)


class Call(OnSheet):
    """A roll that waits on a character. The app that owns its kind shows and answers it."""

    class Kind(models.TextChoices):
        TEST = "test"
        INITIATIVE = "initiative"
        DEFENCE = "defence"

    class State(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FAILED = "failed"
        CANCELLED = "cancelled"

    character = models.ForeignKey(Character, models.CASCADE, related_name="calls")
    position = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TEST)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # Calls that were made together.
    batch = models.UUIDField(default=uuid.uuid4, db_index=True)
    is_group = models.BooleanField(default=False)
    ability = models.CharField(max_length=3, blank=True, choices=choices_of(Ability))
    modifier = models.SmallIntegerField(default=0, validators=[MODIFIER])
    edge = models.CharField(max_length=12, blank=True, choices=choices_of(Edge))
    reason = models.CharField(max_length=120, blank=True)
    # What failing costs, as `rules.consequences.parse` reads it.
    consequence = models.CharField(
        max_length=MAX_CONSEQUENCE_LENGTH, blank=True, validators=[validate_consequence]
    )

    objects = CallQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        indexes = [models.Index(fields=["campaign", "state"], name="calls_by_state")]

    def __str__(self) -> str:
        return f"a group {self.ability} test" if self.is_group else Ability(self.ability).a_test

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN and self.character.is_living

    @property
    def stakes(self) -> str:
        return self.consequence and f"On a failure: {self.consequence}"

    @property
    def influence(self) -> Influence:
        return Influence(modifier=self.modifier, edge=Edge(self.edge))

    def test(self, *influences: Influence) -> AbilityTest:
        purpose = Purpose.INITIATIVE if self.kind == self.Kind.INITIATIVE else None
        return self.character.test(
            Ability(self.ability), self.influence, *influences, purpose=purpose
        )
