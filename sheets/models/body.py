from typing import Any, ClassVar

from django.db import models

from campaigns.models import Tag, Tracked
from campaigns.validators import MAX_DICE_LENGTH, MAX_NUMBER, Between, validate_dice
from rules import dice, effects, harm
from rules.effects import Borne
from rules.expressions import Expression
from rules.hindrances import Hindrance, is_helpless
from sheets.validators import validate_effects, validate_hindered, validate_ongoing

_BEAR_ON_LATER_WOUNDS = {
    *("max_hp", "armor_spent", "ongoing", "armed", "tarring", "effects", "carried"),
    # These set the threshold.
    *("constitution", "level", "threshold_adjustment"),
    # These decide who may read of a foe's wounds.
    *("hidden", "stats_shown"),
}


class Body(Tracked):
    """Whatever can be hurt and hindered: a character, a companion or a foe."""

    name = models.CharField(max_length=60)
    hp = models.PositiveSmallIntegerField(validators=[Between(0, MAX_NUMBER)])
    max_hp = models.PositiveSmallIntegerField(validators=[Between(1, MAX_NUMBER)])
    armor = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    armor_spent = models.PositiveIntegerField(default=0)
    # Each hindrance's name and the rounds that it has left, or null for "until removed".
    hindered = models.JSONField(default=dict, blank=True, validators=[validate_hindered])
    # One {"id", "source", "meets_armor"} for each source of ongoing damage.
    ongoing = models.JSONField(default=list, blank=True, validators=[validate_ongoing])
    # One {"id", "name", "does", "signs"} for each effect that was put on it, scars included.
    effects = models.JSONField(default=list, blank=True, validators=[validate_effects])
    # How much of `max_hp` is owed to effects, so that ending them gives back just that.
    hp_shift = models.SmallIntegerField(default=0, validators=[Between(-MAX_NUMBER, MAX_NUMBER)])

    linked_fields: ClassVar[tuple[tuple[str, ...], ...]] = (("hp", "max_hp"),)
    tallies = frozenset({"hp", "temporary", "permanent"})
    counters: ClassVar[tuple[str, ...]] = ("hp", "armor_spent")
    falls: ClassVar[tuple[str, Tag]]

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def url_prefix(self) -> str:
        """Where this kind of body's HP, hindrance and ongoing damage views are routed."""
        return f"{self._meta.app_label}:{self._meta.model_name}"

    @classmethod
    def only_counts(cls, before: dict[str, Any], after: dict[str, Any]) -> bool:
        """A change to or from 0 HP affects every region, not only those that show HP."""
        return super().only_counts(before, after) and 0 not in (before.get("hp"), after.get("hp"))

    @classmethod
    def adds_up(cls, before: dict[str, Any], after: dict[str, Any]) -> bool:
        """True of wounds, unless they fell someone, reach the threshold or use a pool of armor.
        Healing never adds up, since it stops at the maximum."""
        altered = {name for name in after if after[name] != before[name]}
        is_wound = "hp" not in altered or 0 < after["hp"] < before["hp"]
        is_gain = all(after[name] > before[name] for name in altered & {"temporary", "permanent"})
        return is_wound and is_gain and altered.isdisjoint(_BEAR_ON_LATER_WOUNDS)

    def can_hold(self, tallies: dict[str, int]) -> bool:
        floors = {"hp": 1, "temporary": 0, "permanent": getattr(self, "tarring", 0)}
        is_above = all(value >= floors[name] for name, value in tallies.items())
        return is_above and self.hp > 0 and tallies.get("hp", 0) <= self.max_hp

    @property
    def hp_is_secret(self) -> bool:
        return False

    @property
    def takes_turns(self) -> bool:
        """Whether it is in a running fight, where ongoing damage ticks by itself."""
        return False

    @property
    def hindrances(self) -> list[Hindrance]:
        """Its own, and those that its effects impose."""
        held = {*self.hindered, *effects.imposed(self.borne)}
        return [hindrance for hindrance in Hindrance if hindrance in held] if held else []

    @property
    def own_effects(self) -> list[Borne]:
        return [
            Borne(e["name"], effects.parse(e["does"]), e["id"], e["signs"]) for e in self.effects
        ]

    @property
    def borne(self) -> list[Borne]:
        """The effects that are known without a query: all that change more than tests."""
        return self.own_effects

    @property
    def hindrances_with_rounds(self) -> list[tuple[Hindrance, int | None]]:
        return [(each, self.hindered[each]) for each in Hindrance if each in self.hindered]

    @property
    def state_when_down(self) -> str:
        return self.falls[0].removeprefix("is ")

    @property
    def is_helpless(self) -> bool:
        return is_helpless(self.hindrances, self.hp)

    @property
    def is_low(self) -> bool:
        return harm.is_low(self.hp, self.max_hp)

    @property
    def worn_armor(self) -> Expression:
        worn = sum(map(dice.parse, self.armors), start=dice.parse("0"))
        return effects.armor_with(worn, self.borne)

    @property
    def armors(self) -> list[str]:
        return [self.armor or "0"]

    @property
    def armor_shown(self) -> str:
        armor = self.worn_armor
        if self.campaign.house_rules.armor is harm.ArmorRule.POOL and armor.maximum:
            return f"{harm.pool_left(armor, self.armor_spent)} of {armor.maximum}"
        return str(armor)
