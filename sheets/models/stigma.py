from django.db import models

from campaigns.validators import MAX_EFFECT_LENGTH, validate_effect
from rules import effects
from rules.effects import Borne
from sheets.models.character import Character, OnSheet


class Stigma(OnSheet):
    """A tarring effect is kept here too, as it has the same parts. It never counts as a stigma."""

    class Kind(models.TextChoices):
        TEMPORARY = "temporary"
        PERMANENT = "permanent"
        TARRING = "tarring"

    character = models.ForeignKey(Character, models.CASCADE, related_name="stigmas")
    position = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TEMPORARY)
    name = models.CharField(max_length=60)
    signs = models.CharField(max_length=500, blank=True)
    effect = models.CharField(max_length=500, blank=True)
    does = models.CharField(max_length=MAX_EFFECT_LENGTH, blank=True, validators=[validate_effect])
    stand_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

    @property
    def further_signs(self) -> str:
        """The signs, unless they are also the name, as on a table with no column of names."""
        return "" if self.signs == self.name else self.signs

    @property
    def in_full(self) -> str:
        """Its effect and what that does on the sheet, without saying again what its name says."""
        return f"{'' if self.effect == self.name else self.effect} {self.bearing}".strip()

    @property
    def borne(self) -> Borne:
        """It lasts for as long as the stigma does."""
        return Borne(self.name, effects.parse(self.does).for_good)

    @property
    def bearing(self) -> str:
        """What it does on the sheet, unless its effect says just that."""
        effect = self.borne.effect
        return "" if effects.find(self.effect or self.name) == effect else effect.sentence
