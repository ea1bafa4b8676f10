from dataclasses import fields
from typing import Any

from django.db import models

from campaigns import emblems
from campaigns.models import Tracked
from campaigns.text.names import mid_sentence
from campaigns.validators import (
    MAX_DICE_LENGTH,
    MAX_EFFECT_LENGTH,
    Between,
    choices_of,
    validate_dice,
    validate_effect,
)
from rules.abilities import Ability
from rules.attacks import POWER_FIELDS, Attack, Reach, Trigger, Whom
from rules.distance import Band
from rules.effects import Purpose
from rules.hindrances import Hindrance
from sheets.validators import (
    MAX_COINS,
    MAX_NAME_LENGTH,
    MAX_SOURCE_LENGTH,
    ROUNDS,
    USAGE_DICE,
)

ATTACK_FIELDS = [field.name for field in fields(Attack) if field.name not in POWER_FIELDS]


class Kind(models.TextChoices):
    WEAPON = "weapon"
    GEAR = "gear"
    EFFECT = "effect"
    FEATURE = "feature"


class Provision(models.TextChoices):
    """What a journey uses up."""

    FOOD = "food"
    LIGHT = "light"


class Thing(Tracked):
    """What gear, an effect or a feature is and does, wherever it is kept."""

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GEAR)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    notes = models.TextField(max_length=2000, blank=True)
    gm_note = models.TextField(max_length=2000, blank=True)
    emblem = emblems.field()
    provision = models.CharField(max_length=5, blank=True, choices=Provision)
    full_usage_die = models.PositiveSmallIntegerField(null=True, blank=True, choices=USAGE_DICE)
    uses_per_rest = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[Between(1, 99)]
    )
    ability = models.CharField(max_length=3, blank=True, choices=choices_of(Ability))
    cost = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    cost_is_permanent = models.BooleanField(default=False)
    binding_cost = models.CharField(
        max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice]
    )
    is_reaction = models.BooleanField(default=False)
    can_parry = models.BooleanField(default=False)
    armor = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    # The name of the ammunition that it takes.
    fires = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)

    # In coins. Null when it has none, and 0 when it is free.
    price = models.PositiveIntegerField(null=True, blank=True, validators=[Between(0, MAX_COINS)])

    # These are the fields of `rules.attacks.Attack`, less those of a foe's power.
    reach = models.CharField(max_length=10, blank=True, choices=choices_of(Reach))
    damage = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    healing = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    furthest = models.CharField(max_length=10, blank=True, choices=choices_of(Band))
    ongoing = models.CharField(max_length=MAX_SOURCE_LENGTH, blank=True)
    does = models.CharField(max_length=MAX_EFFECT_LENGTH, blank=True, validators=[validate_effect])
    does_to = models.CharField(max_length=6, blank=True, choices=choices_of(Whom))
    takes_several = models.BooleanField(default=False)
    ongoing_meets_armor = models.BooleanField(default=False)
    hindrance = models.CharField(max_length=10, blank=True, choices=choices_of(Hindrance))
    hindrance_rounds = models.PositiveSmallIntegerField(null=True, blank=True, validators=[ROUNDS])
    corruption = models.CharField(
        max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice]
    )
    corruption_is_permanent = models.BooleanField(default=False)
    riders_on = models.CharField(
        max_length=10, default=Trigger.DAMAGE.value, choices=choices_of(Trigger)
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def noun(self) -> str:
        """Its name in the middle of a sentence."""
        return mid_sentence(self.name)

    @property
    def shown_emblem(self) -> str:
        """An unidentified thing's fields hold only how it looks, so this tells nothing more."""
        candidates = (
            (self.emblem, True),
            ("cursed-star", self.binding_cost),
            ("magic-swirl", self.kind in (Kind.FEATURE, Kind.EFFECT)),
            (emblems.fitting(self.name, emblems.DRAWINGS), True),
            ("high-shot", self.reach == Reach.RANGED),
            ("plain-dagger", self.kind == Kind.WEAPON),
            ("fur-shirt", self.armor),
            ("meat", self.provision == Provision.FOOD),
            ("torch", self.provision == Provision.LIGHT),
            ("round-potion", self.healing),
        )
        return next((emblem for emblem, fits in candidates if emblem and fits), "knapsack")

    @property
    def label(self) -> str:
        """Its name as someone would type it to get a new one."""
        return f"{self.name} Ud{self.full_usage_die}" if self.full_usage_die else self.name

    @property
    def description(self) -> dict[str, Any]:
        """What to copy to have the same thing somewhere else."""
        return {name: getattr(self, name) for name in THING_FIELDS}

    @property
    def attack(self) -> Attack:
        return Attack(**{name: getattr(self, name) for name in ATTACK_FIELDS})

    @property
    def tested_ability(self) -> Ability | None:
        if self.ability:
            return Ability(self.ability)
        return Reach(self.reach or Reach.MELEE).ability if self.kind == Kind.WEAPON else None

    @property
    def purpose(self) -> Purpose | None:
        """What its test is for."""
        return Purpose.ATTACKS if self.attack.harms(friend=False) else None


THING_FIELDS = [f.name for f in Thing._meta.fields if f.name not in ("id", "campaign")]
