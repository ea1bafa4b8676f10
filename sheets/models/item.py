import copy
from collections.abc import Iterable
from typing import Any, Self

from django.db import models

from campaigns.text.names import mid_sentence, name_key, without_article
from campaigns.validators import (
    for_field,
    record,
    validate_row_ids,
)
from engine.log.moves import departures
from rules import usage
from rules.attacks import Attack, UnknownEffect, Whom
from rules.stand_ins.weapon_words import contents_of, is_shield
from sheets.models.character import Character, CharacterQuerySet, OnSheet
from sheets.models.thing import THING_FIELDS, Kind, Thing
from sheets.validators import (
    QUANTITY,
    USAGE_DICE,
)


def validate_nature(value: Any) -> None:
    limits = {name: for_field(Stock._meta.get_field(name)) for name in NATURE_FIELDS}
    if value != {}:
        record(limits, optional=limits.keys() - {"name"})(value)


def supply_key(name: str) -> str:
    """What a weapon finds its ammunition by, so that a bow fires from a “Quiver of arrows”."""
    return name_key(contents_of(name))


class Stock(Thing):
    """A thing that someone really has. Every field here goes with it when it changes hands."""

    # Beside a usage die it counts bundles, of which one is open and the others are full.
    quantity = models.PositiveSmallIntegerField(default=1, validators=[QUANTITY])
    # The die as it is now: null for none, 0 when used up.
    usage_die = models.PositiveSmallIntegerField(
        null=True, blank=True, choices=[*USAGE_DICE, (usage.USED_UP, "Used up")]
    )
    uses_spent = models.PositiveSmallIntegerField(default=0)
    fired = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    # The ids of the characters who have paid for a bond with it. On a sheet, `Item.bound` has the
    # last word about its holder.
    bonded = models.JSONField(default=list, blank=True, validators=[validate_row_ids])
    # What an unidentified thing really is. Its own fields then hold only how it looks, so no page
    # can give its nature away by showing them.
    nature = models.JSONField(default=dict, blank=True, validators=[validate_nature])
    # Its id when it last left a campaign that knew its nature. That campaign's log keeps it.
    sealed_as = models.UUIDField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def description(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in STOCK_FIELDS}

    @property
    def secret_fields(self) -> frozenset[str]:
        return frozenset({"gm_note", "nature"})

    @property
    def is_unidentified(self) -> bool:
        return bool(self.nature)

    @property
    def nature_is_missing(self) -> bool:
        """Whether it came from elsewhere without its secrets, and with only a name as `nature`."""
        return self.is_unidentified and "kind" not in self.nature

    @property
    def sealed_nature(self) -> dict[str, Any]:
        """What another campaign's GM made it. Nobody here may read that until it is identified."""
        if not (self.nature_is_missing and self.sealed_as):
            return {}
        left = departures().filter(row=self.sealed_as, before__nature__has_key="kind")
        if not (last := left.last()):
            return {}
        nature: dict[str, Any] = last.before["nature"]
        die = self.nature.get("usage_die")
        return nature if die is None else nature | {"usage_die": die}

    @property
    def nature_values(self) -> dict[str, Any]:
        """The values of the fields that are hidden while it is unidentified."""
        return {name: getattr(self, name) for name in NATURE_FIELDS}

    @property
    def truth(self) -> Self:
        """A copy as it really is, for GMs' eyes. It must never be saved."""
        return self._with(self.nature)

    @property
    def unsealed(self) -> Self:
        """As `truth`, even if that is another campaign's secret. Never show it to anyone."""
        return self._with(self.sealed_nature or self.nature)

    def _with(self, nature: dict[str, Any]) -> Self:
        real = copy.copy(self)
        for name, value in nature.items():
            setattr(real, name, value)
        real.nature = {}
        return real

    @property
    def attack(self) -> Attack:
        return UnknownEffect(self.name, reach="") if self.is_unidentified else super().attack

    def settled_dice(self, *, refills: bool) -> dict[str, int | None]:
        """Its present and full usage dice, made to agree. `refills` if the full one is new."""
        if self.usage_die is None:
            size = self.full_usage_die if refills else None
            return {"usage_die": size, "full_usage_die": size}
        return {"full_usage_die": max(self.usage_die, self.full_usage_die or 0) or None}

    @property
    def is_used_up(self) -> bool:
        return self.usage_die == usage.USED_UP

    @property
    def is_body_armor(self) -> bool:
        is_in_hand = self.can_parry or is_shield(self.name)
        return self.kind == Kind.GEAR and bool(self.armor) and not is_in_hand

    @property
    def uses_left(self) -> int | None:
        return self.uses_per_rest and max(0, self.uses_per_rest - self.uses_spent)

    @property
    def full_name(self) -> str:
        name = f"{self.name} Ud{self.usage_die}" if self.usage_die else self.name
        return f"{self.quantity} × {without_article(name)}" if self.quantity > 1 else name

    @property
    def full_noun(self) -> str:
        return mid_sentence(self.full_name)


STOCK_FIELDS = [f.name for f in Stock._meta.fields if f.name not in ("id", "campaign")]
NATURE_FIELDS = [*(name for name in THING_FIELDS if name != "gm_note"), "usage_die"]


class Item(Stock, OnSheet):
    character = models.ForeignKey(Character, models.CASCADE, related_name="items")
    position = models.PositiveIntegerField(default=0)
    bound = models.BooleanField(default=False)
    # What it was last loaded with. A shot looks again, with `supply_among`.
    ammunition = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="fired_by"
    )

    linked_fields = (("usage_die", "full_usage_die"),)

    class Meta:
        ordering = ["position", "name"]

    @property
    def description(self) -> dict[str, Any]:
        holder = str(self.character_id)
        bonded = {*self.bonded, holder} if self.bound else {*self.bonded} - {holder}
        return super().description | {"fires": self.ammunition_name, "bonded": sorted(bonded)}

    @property
    def ammunition_name(self) -> str:
        return self.ammunition.name if self.ammunition else self.fires

    def supply_among(self, items: Iterable["Item"]) -> "Item | None":
        """The ammunition that it would fire. It prefers a fired bundle, so only one rolls."""
        wanted = supply_key(self.ammunition_name)
        return min(
            (item for item in items if wanted and supply_key(item.name) == wanted),
            key=lambda item: (
                item.is_used_up,
                item != self,
                item.usage_die is None,
                not item.fired,
                item.pk != self.ammunition_id,
            ),
            default=None,
        )

    @property
    def is_running_out(self) -> bool:
        """A Ud4 that was never larger is full, not low."""
        is_last = self.quantity == 1 and self.usage_die != self.full_usage_die
        return is_last and self.usage_die is not None and usage.is_running_out(self.usage_die)

    @property
    def expected_uses(self) -> int:
        ud10 = self.campaign.house_rules.ud10
        unopened = (self.quantity - 1) * usage.expected_uses(self.full_usage_die or 0, ud10=ud10)
        return unopened + usage.expected_uses(self.usage_die or 0, ud10=ud10)

    @property
    def takes_a_turn(self) -> bool:
        """In a fight, using it spends an action or a reaction. Ticking off a torch does not."""
        attack = self.attack
        acts = (
            attack.takes_target
            or attack.effect_on(Whom.USER)
            or self.ability
            or self.is_reaction
            or self.cost
        )
        is_spent = self.uses_per_rest or self.usage_die is not None
        return bool(acts or self.kind == Kind.WEAPON or (self.kind == Kind.FEATURE and is_spent))

    @property
    def has_lasting_effect(self) -> bool:
        """Whether it has an effect on its holder that does not wait for it to be used."""
        is_put_on = self.does_to or self.attack.effect_on(Whom.USER)
        return bool(self.does) and not (is_put_on or self.is_used_up)

    @property
    def is_in_effect(self) -> bool:
        return self.has_lasting_effect and (self.held or self.kind in (Kind.EFFECT, Kind.FEATURE))

    @property
    def is_wearable(self) -> bool:
        """Whether it makes any difference to wear or hold it."""
        matters = self.armor or self.can_parry or self.has_lasting_effect
        return bool(matters) and self.kind in (Kind.GEAR, Kind.WEAPON)

    @property
    def goes_in_hand(self) -> bool:
        return self.can_parry or self.kind == Kind.WEAPON or is_shield(self.name)

    @property
    def recipients(self) -> CharacterQuerySet:
        """Those whom it could be given to."""
        living = Character.objects.living().filter(campaign_id=self.campaign_id)
        return living.exclude(pk=self.character_id)

    @property
    def verb(self) -> str:
        return "Attack" if self.kind == Kind.WEAPON else "Use"

    @property
    def is_usable(self) -> bool:
        return self.takes_a_turn or self.usage_die is not None or bool(self.uses_per_rest)

    @property
    def why_not_use(self) -> str:
        """The reason, worded to follow the character's name. Blank if it can be used."""
        if self.is_used_up:
            return f"has used up {self}"
        if self.uses_left == 0:
            return f"has no uses of {self} left before a rest"
        if self.ammunition_name:
            supply = self.supply_among(self.character.items.all())
            if supply is None or supply.is_used_up:
                return f"has no {self.ammunition_name} left"
        return ""
