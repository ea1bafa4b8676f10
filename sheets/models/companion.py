from django.db import models

from campaigns.models import Tag
from campaigns.validators import MAX_DICE_LENGTH, choices_of, validate_dice
from rules.abilities import Ability
from rules.attacks import COMPANION_ABILITY, Attack, Reach
from sheets.models.body import Body
from sheets.models.character import Character, OnSheet


class Companion(Body, OnSheet):
    character = models.ForeignKey(Character, models.CASCADE, related_name="companions")
    ability = models.CharField(
        max_length=3, default=COMPANION_ABILITY.value, choices=choices_of(Ability)
    )
    attack_name = models.CharField(max_length=60, default="Bite")
    reach = models.CharField(max_length=10, default=Reach.MELEE.value, choices=choices_of(Reach))
    damage = models.CharField(max_length=MAX_DICE_LENGTH, default="d4", validators=[validate_dice])
    notes = models.TextField(max_length=2000, blank=True)
    # Kept, since the fights that it was in still name it.
    dismissed = models.BooleanField(default=False)

    falls = ("is down", Tag.OUT_OF_ACTION)

    class Meta:
        ordering = ["name"]

    @property
    def takes_turns(self) -> bool:
        return self.character.takes_turns

    @property
    def is_gone(self) -> bool:
        return self.dismissed or super().is_gone

    @property
    def attack(self) -> Attack:
        return Attack(self.attack_name, self.reach, self.damage)
