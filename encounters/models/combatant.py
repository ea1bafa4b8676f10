from typing import cast
from uuid import UUID

from django.db import models

from campaigns.models import Tracked
from campaigns.text.names import name_key
from campaigns.validators import Between, choices_of
from encounters.models.creature import IMPROVISED_KEY, UNARMED_KEY, AttackChoice
from encounters.models.foe import Foe
from rules.abilities import Ability
from rules.attacks import IMPROVISED, UNARMED, can_parry_with
from rules.distance import LANES
from rules.fighters import Fighter, Player
from rules.turns import Phase, Turn
from sheets.models import Body, Call, Character, Companion


class Combatant(Tracked):
    """The place and the turn of one character, companion or foe in an encounter."""

    encounter = models.ForeignKey("Encounter", models.CASCADE, related_name="combatants")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    companion = models.ForeignKey(Companion, models.CASCADE, null=True, related_name="+")
    foe = models.OneToOneField(Foe, models.CASCADE, null=True, related_name="combatant")
    initiative = models.ForeignKey(Call, models.SET_NULL, null=True, related_name="+")
    with_party = models.BooleanField()
    lane = models.PositiveSmallIntegerField(validators=[Between(LANES[0], LANES[-1])])
    # Blank until initiative places them.
    phase = models.CharField(max_length=10, blank=True, choices=choices_of(Phase))
    left = models.BooleanField(default=False)

    moved = models.BooleanField(default=False)
    actions = models.PositiveSmallIntegerField(default=0)
    reacted = models.BooleanField(default=False)
    done = models.BooleanField(default=False)
    did = models.CharField(max_length=200, blank=True)
    # Being moved between phases must not start or end a second turn in one round.
    turn_started = models.BooleanField(default=False)
    turn_ended = models.BooleanField(default=False)

    counters = ("lane", "moved", "actions", "reacted", "done", "did")

    def __str__(self) -> str:
        return str(self.body)

    @property
    def body(self) -> Body:
        return cast(Body, self.foe if self.foe_id else self.character or self.companion)

    @property
    def player(self) -> Character | None:
        """The character who rolls for this combatant."""
        return self.companion.character if self.companion else self.character

    @property
    def order(self) -> tuple[int, str, bool, int]:
        if self.foe:
            foe = self.foe
            return (
                1,
                name_key(foe.name),
                foe.number is None,
                foe.number or foe.position * foe.hidden,
            )
        position = self.player.position if self.player else 0
        return (0, f"{position:09}{name_key(self.companion or '')}", False, 0)

    @property
    def kind(self) -> tuple[str, bool]:
        """Creatures of one name and side make a pack."""
        return name_key(self.body.name), self.with_party

    @property
    def audience(self) -> str:
        return self.foe.audience if self.foe else self.encounter.audience

    @property
    def keeper_id(self) -> UUID | None:
        return self.body.keeper_id

    @property
    def character_key(self) -> UUID | None:
        return self.body.character_key

    @property
    def is_gone(self) -> bool:
        return self.left or self.body.is_gone or bool(self.player and not self.player.is_living)

    @property
    def is_hidden(self) -> bool:
        return bool(self.foe and self.foe.hidden)

    @property
    def awaits_initiative(self) -> bool:
        return bool(self.initiative and self.initiative.state == Call.State.OPEN)

    @property
    def fighter(self) -> Fighter:
        """As the rules see it now. It takes no query, so a character's sheet is left out."""
        body, foe, encounter = self.body, self.foe, self.encounter
        return Fighter(
            id=self.pk,
            name=str(body),
            hp=body.hp,
            max_hp=body.max_hp,
            with_party=self.with_party,
            is_creature=bool(foe),
            lane=self.lane if encounter.uses_distance else 0,
            phase=self.phase,
            is_now=encounter.is_running and self.phase == encounter.phase,
            hidden=self.is_hidden,
            hindrances=body.hindrances,
            effects=body.borne,
            moved=self.moved,
            actions=self.actions,
            reacted=self.reacted,
            done=self.done,
            actions_allowed=foe.attacks_per_turn if foe else 1,
            modifier=foe.modifier if foe else 0,
            choices=foe.attack_choices if foe else (),
        )

    @property
    def fighter_with_sheet(self) -> Fighter:
        """As `fighter`, with all that it needs to attack and defend."""
        fighter = self.fighter
        if not (character := self.player):
            return fighter
        if self.companion:
            owners = tuple(character.hindrances), tuple(character.all_effects)
            fighter.player = Player(
                character.scores, False, Ability(self.companion.ability), *owners
            )
        else:
            items = character.items.all()
            can_parry = any(can_parry_with(held=i.held, can_parry=i.can_parry) for i in items)
            fighter.player = Player(character.scores, can_parry)
            fighter.effects = character.all_effects
        return fighter

    @property
    def choices(self) -> list[AttackChoice]:
        if self.foe:
            return self.foe.attack_choices
        if self.companion:
            return [AttackChoice(self.companion.attack, key="own")]
        items = self.character.items.all() if self.character else ()
        return [
            *(AttackChoice.of(item) for item in items if item.takes_a_turn),
            AttackChoice.by_hand(UNARMED_KEY, UNARMED),
            AttackChoice.by_hand(IMPROVISED_KEY, IMPROVISED),
        ]

    def choice(self, key: str) -> AttackChoice | None:
        return next((choice for choice in self.choices if choice.key == key), None)

    @property
    def turn(self) -> Turn:
        return self.fighter.turn

    def peers(self) -> list["Combatant"]:
        return [combatant for combatant in self.encounter.present() if not combatant.is_hidden]
