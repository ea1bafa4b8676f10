from django.db import models

from campaigns.validators import MODIFIER, choices_of
from rules import modifiers
from rules.abilities import Ability, Influence
from rules.edge import Edge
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
    # Blank means every ability.
    ability = models.CharField(max_length=3, blank=True, choices=choices_of(Ability))
    modifier = models.SmallIntegerField(default=0, validators=[MODIFIER])
    edge = models.CharField(max_length=12, blank=True, choices=choices_of(Edge))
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
        """Its effect and what that does to tests, without saying again what its name says."""
        return f"{'' if self.effect == self.name else self.effect} {self.bearing}".strip()

    @property
    def influence(self) -> Influence:
        return Influence(self.name, self.modifier, Edge(self.edge))

    @property
    def bearing(self) -> str:
        """What it does to tests, unless its effect says just that."""
        change = f"{self.modifier:+}" if self.modifier else ""
        what = " and ".join(filter(None, [change, self.edge])).capitalize()
        text = f"{what} {'on' if self.edge else 'to'} {self.ability or 'all'} tests."
        is_said = modifiers.read(self.effect or self.name) == modifiers.read(text) != {}
        return text if what and not is_said and text != self.effect else ""

    def bears_on(self, ability: Ability) -> bool:
        return bool(self.influence) and self.ability in ("", ability)
