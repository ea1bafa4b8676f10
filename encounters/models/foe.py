from django.db import models

from campaigns.models import GMS, Tag
from encounters.models.creature import StatBlock
from sheets.models import Body


class Foe(Body, StatBlock):
    """A creature in one encounter, an ally included. It is a copy: the bestiary may change."""

    encounter = models.ForeignKey("Encounter", models.CASCADE, related_name="foes")
    position = models.PositiveIntegerField(default=0)
    # Given as it is revealed. Null before that, and 0 while it is the only one of its name.
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    hidden = models.BooleanField(default=False)
    # Whether a hidden one needs telling apart from others of its name.
    has_twin = models.BooleanField(default=True)
    stats_shown = models.BooleanField(default=False)

    is_own_topic = True
    falls = ("is defeated", Tag.DEFEAT)

    def __str__(self) -> str:
        if self.hidden and self.number is None and self.has_twin:
            return f"{self.name} (hidden {self.position})"
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def audience(self) -> str:
        return GMS if self.hidden else self.encounter.audience

    @property
    def secret_fields(self) -> frozenset[str]:
        return frozenset({"hp", "max_hp", "armor_spent"} if self.hp_is_secret else ())

    @property
    def takes_turns(self) -> bool:
        return bool(self.encounter.is_running)

    @property
    def hp_is_secret(self) -> bool:
        return not self.stats_shown
