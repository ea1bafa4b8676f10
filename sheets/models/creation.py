from functools import cached_property
from typing import Any

from django.db import models

from campaigns import emblems
from campaigns.models import LibraryRow, Member, Tracked
from campaigns.text.names import name_key
from campaigns.validators import (
    MAX_DICE_LENGTH,
    MAX_NUMBER,
    MODIFIER,
    Between,
    choices_of,
    list_of,
    require,
    validate_dice,
)
from engine.log.renames import former_names
from rules.abilities import Ability
from rules.levels import Feature, read_features
from rules.stand_ins import callings
from rules.stand_ins.classes import CLASSES
from sheets.validators import HIT_DICE, validate_names

_CALLINGS = ("warrior", "shepherd", "wright", "scoundrel", "theurg", "evoker")


class CharacterClass(LibraryRow):
    summary = models.CharField(max_length=200, blank=True)
    emblem = emblems.field()
    bonus_ability = models.CharField(max_length=3, blank=True, choices=choices_of(Ability))
    bonus = models.SmallIntegerField(default=1, validators=[MODIFIER])
    hit_die = models.PositiveSmallIntegerField(default=6, choices=HIT_DICE)
    starting_hp = models.CharField(max_length=MAX_DICE_LENGTH, validators=[validate_dice])
    # One name to a line: an entry of the library, or anything as a player would type it.
    # A feature may have a Level, as `rules.levels` reads it.
    features = models.TextField(max_length=2000, blank=True, validators=[validate_names])
    kit = models.TextField(max_length=2000, blank=True, validators=[validate_names])

    class Meta:
        ordering = ["name"]
        verbose_name = "class"
        verbose_name_plural = "classes"

    @cached_property
    def calling(self) -> str:
        """Which of the game's classes this is, if it has or once had one of their names."""
        if name_key(self.name) in _CALLINGS:
            return name_key(self.name)
        former = (name_key(was) for _, was in former_names([self]))
        return next((each for each in former if each in _CALLINGS), "")

    @property
    def shown_emblem(self) -> str:
        return self.emblem or emblems.fitting(self.name, emblems.CLASSES)

    @property
    def priorities(self) -> list[Ability]:
        return callings.priorities(self.calling, self.bonus_ability)

    @property
    def features_by_level(self) -> list[Feature]:
        return read_features(self.features)

    @property
    def feature_names(self) -> list[str]:
        return [each.name for each in self.features_by_level]

    @property
    def kit_names(self) -> list[str]:
        return _lines(self.kit)

    @classmethod
    def starting_rows(cls) -> list["CharacterClass"]:
        return [
            cls(
                name=each.name,
                summary=each.summary,
                bonus_ability=each.bonus_ability,
                hit_die=each.hit_die,
                starting_hp=each.starting_hp,
                features=each.features_by_level,
                kit="\n".join(each.kit),
                stand_in=True,
            )
            for each in CLASSES
        ]


def validate_totals(value: Any) -> None:
    list_of(Between(-MAX_NUMBER, MAX_NUMBER), 6)(value)
    require(len(value) == 6, "must be six totals")


class RolledScores(Tracked):
    """Six totals that wait to become a character, so that reloading does not reroll them."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(default=0)
    totals = models.JSONField(validators=[validate_totals])

    class Meta:
        # Undoing a creation can bring an older set back beside a newer one.
        ordering = ["-position", "pk"]

    def __str__(self) -> str:
        return ", ".join(map(str, self.totals))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
