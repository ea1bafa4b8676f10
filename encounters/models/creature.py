import uuid
from dataclasses import asdict, dataclass
from typing import Any

from django.db import models

from campaigns import emblems
from campaigns.models import LibraryRow, Tracked
from campaigns.text.names import mid_sentence
from campaigns.validators import MAX_DICE_LENGTH, MODIFIER, Between, validate_dice
from encounters.validators import validate_attacks
from rules.attacks import Attack, Reach
from rules.fighters import Choice
from rules.stand_ins.bestiary import BESTIARY
from sheets.models import Item

UNARMED_KEY, IMPROVISED_KEY = "unarmed", "improvised"


@dataclass(frozen=True)
class AttackChoice(Choice):
    """`key` names it in URLs."""

    key: str = ""
    item: Item | None = None

    @property
    def noun(self) -> str:
        return mid_sentence(self)

    @classmethod
    def of(cls, item: Item) -> "AttackChoice":
        uses = item.tested_ability, item.why_not_use
        return cls(item.attack, item.is_reaction, *uses, key=str(item.pk), item=item)

    @classmethod
    def by_hand(cls, key: str, attack: Attack) -> "AttackChoice":
        return cls(attack, ability=Reach(attack.reach).ability, key=key)


def stored(attack: Attack, *, is_reaction: bool = False, key: str = "") -> dict[str, Any]:
    return {"key": key or str(uuid.uuid4()), "is_reaction": is_reaction, "attack": asdict(attack)}


class StatBlock(Tracked):
    """What a bestiary entry and a foe made from it have in common."""

    modifier = models.SmallIntegerField(default=0, validators=[MODIFIER])
    notes = models.TextField(max_length=2000, blank=True)
    # Attacks and reactions, each as `stored` writes it.
    attacks = models.JSONField(default=list, blank=True, validators=[validate_attacks])
    attacks_per_turn = models.PositiveSmallIntegerField(default=1, validators=[Between(1, 9)])
    emblem = emblems.field()

    name: Any

    class Meta:
        abstract = True

    @property
    def shown_emblem(self) -> str:
        return self.emblem or emblems.fitting(self.name, emblems.CREATURES)

    @property
    def attack_choices(self) -> list[AttackChoice]:
        return [
            AttackChoice(Attack(**a["attack"]), a["is_reaction"], key=a["key"])
            for a in self.attacks
        ]


class Creature(LibraryRow, StatBlock):
    hp = models.CharField(max_length=MAX_DICE_LENGTH, validators=[validate_dice])
    armor = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])

    class Meta:
        ordering = ["name"]

    @classmethod
    def starting_rows(cls) -> list["Creature"]:
        return [
            cls(
                name=creature.name,
                hp=creature.hp,
                armor=creature.armor,
                modifier=creature.modifier,
                notes=creature.notes,
                attacks=[stored(attack) for attack in creature.attacks]
                + [stored(reaction, is_reaction=True) for reaction in creature.reactions],
                attacks_per_turn=creature.attacks_per_turn,
                stand_in=True,
            )
            for creature in BESTIARY
        ]
