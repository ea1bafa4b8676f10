from collections.abc import Sequence
from typing import Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns import emblems
from campaigns.models import TABLE, Campaign, Member, Note, Tag, Tracked, private_to
from campaigns.text.names import name_key
from campaigns.validators import Between
from rules import corruption, effects, hindrances
from rules.abilities import Ability, AbilityTest, Influence
from rules.corruption import Corruption, Severity
from rules.effects import HUNGER_MEANS, Borne, Purpose
from rules.gear import armors_that_count
from sheets.models.body import Body
from sheets.validators import HIT_DICE, MAX_COINS, validate_carried

MAX_LEVELS = 99
HUES = 8

SCORE = Between(0, 30)
SCORE_FIELDS = {
    Ability.STR: "strength",
    Ability.DEX: "dexterity",
    Ability.CON: "constitution",
    Ability.WIS: "wisdom",
    Ability.INT: "intelligence",
    Ability.CHA: "charisma",
}


def played_tonight(living: list["Character"]) -> "Character | None":
    """Of a player's living characters, the one whom they play, if it is just one."""
    playing = [each for each in living if not each.benched] or living
    return playing[0] if len(playing) == 1 else None


class CharacterQuerySet(models.QuerySet["Character"]):
    def living(self) -> Self:
        return self.filter(deleted=False, retired=False).exclude(fate=Character.Fate.DEAD)

    def played_tonight(self) -> "Character | None":
        return played_tonight(list(self.living()))

    def of_roster(self, campaign: Campaign) -> Self:
        """A campaign's own characters, and for a home, those who are away in its games too."""
        if not campaign.is_home:
            return self.filter(campaign=campaign)
        everywhere = Campaign.objects.filter(Q(pk=campaign.pk) | Q(home=campaign))
        return self.filter(campaign__in=everywhere.values("pk"))

    def party(self, campaign_id: UUID) -> Self:
        """Tonight's party."""
        return self.living().filter(campaign_id=campaign_id, benched=False)


class Character(Body):
    class Fate(models.TextChoices):
        """What has become of someone at 0 HP."""

        NONE = ""
        AIDED = "aided"
        DYING = "dying"
        DEAD = "dead"

    class Hunger(models.TextChoices):
        HUNGRY = "hungry"

    class Standing(models.TextChoices):
        """How attacks on them are answered, so that a slow game need not wait."""

        ASK = "", "Ask me"
        PARRY = "parry"
        DODGE = "dodge"
        BETTER = "better", "The better one"

    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    position = models.PositiveIntegerField(default=0)
    class_name = models.CharField(max_length=40, blank=True)
    level = models.PositiveSmallIntegerField(default=1, validators=[Between(1, MAX_LEVELS)])
    hit_die = models.PositiveSmallIntegerField(default=6, choices=HIT_DICE)
    coins = models.PositiveIntegerField(default=0, validators=[Between(0, MAX_COINS)])
    portrait = models.UUIDField(null=True, blank=True)
    # A copy of its class's, so that drawing a character takes no query.
    emblem = emblems.field()

    strength = models.PositiveSmallIntegerField(default=10, validators=[SCORE])
    dexterity = models.PositiveSmallIntegerField(default=10, validators=[SCORE])
    constitution = models.PositiveSmallIntegerField(default=10, validators=[SCORE])
    wisdom = models.PositiveSmallIntegerField(default=10, validators=[SCORE])
    intelligence = models.PositiveSmallIntegerField(default=10, validators=[SCORE])
    charisma = models.PositiveSmallIntegerField(default=10, validators=[SCORE])

    temporary = models.PositiveIntegerField(default=0)
    permanent = models.PositiveIntegerField(default=0)
    threshold_adjustment = models.SmallIntegerField(default=0, validators=[Between(-20, 20)])
    armed = models.BooleanField(default=True)
    tarring = models.PositiveSmallIntegerField(default=0)
    tarred_at_level = models.PositiveSmallIntegerField(default=0)

    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    healed_for = models.PositiveSmallIntegerField(default=0)
    hunger = models.CharField(max_length=10, choices=Hunger, blank=True)
    # The name and effect of each thing that is in effect, and of each stigma that changes more than
    # tests. `steps.effects.settle` keeps it, so that a hindrance or threshold takes no query.
    carried = models.JSONField(default=list, blank=True, validators=[validate_carried])
    # The running encounter, if any. Being a field of the character is what keeps it to one.
    fighting_in = models.UUIDField(null=True, blank=True)
    standing_defence = models.CharField(max_length=10, choices=Standing, blank=True)
    benched = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)

    objects = CharacterQuerySet.as_manager()

    linked_fields = (
        ("hp", "max_hp", "fate", "healed_for"),
        ("temporary", "permanent", "armed", "tarring"),
    )
    counters = (*Body.counters, "coins", "temporary", "permanent", "armed", "effects")
    hunger_means = HUNGER_MEANS
    falls = ("is Out of Action", Tag.OUT_OF_ACTION)
    # The supplies that its party card names, once that is loaded.
    running_out: Sequence[Tracked]

    class Meta:
        ordering = ["position"]

    @property
    def shown_emblem(self) -> str:
        return self.emblem or emblems.fitting(self.class_name, emblems.CLASSES)

    def get_absolute_url(self) -> str:
        return reverse("sheets:sheet", args=[self.pk])

    @property
    def keeper_id(self) -> UUID | None:
        return self.owner_id

    @property
    def character_key(self) -> UUID:
        return self.pk

    @property
    def is_gone(self) -> bool:
        return self.deleted

    @property
    def hue(self) -> int:
        """Which of the design's colours is theirs. They are dealt in the order of joining."""
        return self.position % HUES

    @property
    def takes_turns(self) -> bool:
        return self.fighting_in is not None

    @property
    def is_dead(self) -> bool:
        return self.fate == self.Fate.DEAD

    @property
    def is_living(self) -> bool:
        """Still in the story: not dead, retired or deleted."""
        return not (self.is_dead or self.retired or self.deleted)

    def may_be_levelled_by(self, keeper: Member) -> bool:
        return keeper.is_gm or keeper.campaign.house_rules.players_level_up

    def may_be_edited_by(self, keeper: Member) -> bool:
        """By hand, as against in play. One who waits for a later app's review is still a draft."""
        is_free = keeper.is_gm or keeper.campaign.house_rules.players_edit_sheets
        return is_free or hasattr(self, "review")

    def peers(self) -> CharacterQuerySet:
        return Character.objects.party(self.campaign_id)

    @property
    def scores(self) -> dict[Ability, int]:
        return {ability: getattr(self, field) for ability, field in SCORE_FIELDS.items()}

    def test(
        self, ability: Ability, *influences: Influence, purpose: Purpose | None = None
    ) -> AbilityTest:
        """A test with the character's own hindrances and effects applied."""
        own = effects.on_test(self.all_effects, ability, purpose)
        every = [*influences, *hindrances.on_any_test(self.hindrances), *own]
        return AbilityTest(ability, getattr(self, SCORE_FIELDS[ability]), every)

    @property
    def borne(self) -> list[Borne]:
        carried = [Borne(each["name"], effects.parse(each["does"])) for each in self.carried]
        return [*self.own_effects, *carried, *[effects.HUNGER] * bool(self.hunger)]

    @property
    def all_effects(self) -> list[Borne]:
        marks = (stigma.borne for stigma in self.stigmas.all() if stigma.does)
        return [*self.borne, *(each for each in marks if each.effect.changes_only_tests)]

    @property
    def corruption(self) -> Corruption:
        threshold = corruption.threshold(
            self.constitution,
            self.level,
            self.threshold_adjustment + sum(each.effect.threshold for each in self.borne),
            round_up=self.campaign.house_rules.round_threshold_up,
        )
        return Corruption(threshold, self.temporary, self.permanent, self.tarring, self.armed)

    @property
    def severity(self) -> Severity:
        return Severity.of(self.tarring)

    @property
    def armors(self) -> list[str]:
        worn = ((name_key(i), i.armor) for i in self.items.all() if i.armor and i.held)
        return [*super().armors, *armors_that_count(worn)]


class OnSheet(Tracked):
    """A row that belongs to one character. Each subclass has the `character` key."""

    character: "models.ForeignKey[Character, Character]"
    character_id: UUID

    class Meta:
        abstract = True

    @property
    def keeper_id(self) -> UUID | None:
        return self.character.owner_id

    @property
    def character_key(self) -> UUID:
        return self.character_id

    @property
    def is_gone(self) -> bool:
        return self.character.deleted


class CharacterNote(Note, OnSheet):
    class Kind(models.TextChoices):
        BACKGROUND = "background"
        NOTES = "notes"
        PRIVATE = "private", "Private notes"

    character = models.ForeignKey(Character, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        ordering = ["kind"]

    def __str__(self) -> str:
        return f"{self.character}’s {self.title.lower()}"

    @property
    def title(self) -> str:
        return self.get_kind_display()

    @property
    def audience(self) -> str:
        return private_to(self.character.owner_id) if self.kind == self.Kind.PRIVATE else TABLE
