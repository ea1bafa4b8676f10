"""One character, companion or creature in a fight, and what it may do to another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from rules import distance, effects, hindrances
from rules.abilities import Ability, AbilityTest, Influence
from rules.attacks import Attack, Guard
from rules.distance import Band
from rules.effects import Borne, Purpose
from rules.hindrances import Hindrances
from rules.turns import INITIATIVE_ABILITY, Turn


@dataclass(frozen=True)
class Choice:
    """One thing that a fighter can attack or act with."""

    attack: Attack
    is_reaction: bool = False
    # What a character tests to use it. A creature tests nothing.
    ability: Ability | None = None
    # Such as having no arrows left, worded to follow the fighter's name.
    why_not_use: str = ""

    def __str__(self) -> str:
        return self.attack.name

    @property
    def noun(self) -> str:
        """Its name in the middle of a sentence."""
        return self.attack.name


@dataclass(frozen=True)
class Player:
    """The sheet of whoever rolls for a fighter."""

    scores: Mapping[Ability, int]
    can_parry: bool = False
    # For a companion, the one ability that its owner tests for all that it does.
    only_tests: Ability | None = None
    # The owner tests for it, so these count beside its own.
    owners_hindrances: Hindrances = ()
    owners_effects: Sequence[Borne] = ()


@dataclass(slots=True)
class Fighter:
    """Each `why_not` is worded to follow the fighter's name, and is blank if it is allowed."""

    id: UUID
    name: str
    hp: int
    max_hp: int
    with_party: bool
    # A foe, or an ally that the GM plays. It rolls no tests.
    is_creature: bool
    # With distance off, everyone is in the same lane.
    lane: int = 0
    # Blank until initiative places it.
    phase: str = ""
    is_now: bool = False
    hidden: bool = False
    # With those that its effects impose.
    hindrances: Hindrances = ()
    effects: Sequence[Borne] = ()
    moved: bool = False
    actions: int = 0
    reacted: bool = False
    done: bool = False
    actions_allowed: int = 1
    # What it adds to tests against it.
    modifier: int = 0
    choices: Sequence[Choice] = field(default_factory=list)
    player: Player | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def turn(self) -> Turn:
        spent = self.moved, self.actions, self.reacted, self.done
        return Turn(self.is_now, self.hp, self.hindrances, *spent)

    @property
    def may_act(self) -> bool:
        return not self.turn.why_not_act(self.actions_allowed)

    @property
    def has_finished(self) -> bool:
        """A creature is not waited on for a move after its attacks."""
        return self.turn.is_over(self.actions_allowed, waits_for_move=not self.is_creature)

    @property
    def is_helpless(self) -> bool:
        return hindrances.is_helpless(self.hindrances, self.hp)

    @property
    def attacks(self) -> list[Choice]:
        """What it could spend its action on to harm an enemy."""
        return [c for c in self.choices if c.attack.harms(friend=False) and not c.is_reaction]

    def band_to(self, other: "Fighter") -> Band:
        return Band.between(self.lane, other.lane)

    def harms(self, choice: Choice, target: "Fighter") -> bool:
        return choice.attack.harms(friend=self.with_party == target.with_party)

    def why_not(self, choice: Choice) -> str:
        if choice.is_reaction:
            return self.turn.why_not_react() or choice.why_not_use
        return self.turn.why_not_act(self.actions_allowed) or choice.why_not_use

    def why_not_at(self, choice: Choice, target: "Fighter") -> str:
        if target.is_creature and target.hp == 0 and self.harms(choice, target):
            return f"would attack {target}, who is already defeated"
        band = self.band_to(target)
        return choice.attack.why_not_at(
            target.name, band, self.turn, as_reaction=choice.is_reaction
        )

    def why_not_aid(self, patient: "Fighter") -> str:
        return distance.why_not_aid(patient.name, self.band_to(patient))

    def objections(self, choice: Choice, targets: Sequence["Fighter"]) -> Iterator[str]:
        """What the rules have against using it on these targets together. Some may be blank."""
        yield choice.attack.why_not_at_many(sum(self.harms(choice, each) for each in targets))
        if not (nearest := self._nearest(targets)):
            return
        yield self.why_not_at(choice, nearest)
        closed_in = self.closes_in_on(choice, targets)
        there = replace(self, lane=nearest.lane, moved=True) if closed_in else self
        for target in (each for each in targets if each is not nearest):
            if choice.attack.falls_across(band := there.band_to(target)):
                yield there.why_not_at(choice, target)
            else:
                yield f"is {band} from {target}, which {choice.noun} does not reach"

    def closes_in_on(self, choice: Choice, targets: Iterable["Fighter"]) -> "Fighter | None":
        """The target whose lane it must spend its move to reach, if it must."""
        nearest = self._nearest(targets)
        if nearest and not choice.is_reaction and choice.attack.closes_in(self.band_to(nearest)):
            return nearest
        return None

    def attack_test(
        self, choice: Choice, target: "Fighter | None", *influences: Influence
    ) -> AbilityTest | None:
        """Creatures have none, and nor does an attack on the helpless."""
        if not self.player or (target and target.is_helpless):
            return None
        if target:
            between = self.hindrances, target.hindrances, target.name
            influences += (
                Influence(target.name, target.modifier),
                *hindrances.on_attack(*between, foe=target.is_creature),
                *effects.mirrored(target.effects if target.is_creature else (), Purpose.DEFENCES),
            )
        if not (ability := self.player.only_tests or choice.ability):
            return None
        return self._test(self.player, ability, Purpose.ATTACKS if target else None, influences)

    def defence_tests(
        self, attack: Attack, attacker: "Fighter", *influences: Influence
    ) -> dict[Guard, AbilityTest]:
        """The legal defences. There are none for the helpless, who are hit without a test."""
        if not (player := self.player) or self.is_helpless:
            return {}
        between = self.hindrances, attacker.hindrances, attacker.name
        influences += (
            Influence(attacker.name, attacker.modifier),
            *hindrances.on_defence(*between, foe=attacker.is_creature),
            *effects.mirrored(attacker.effects if attacker.is_creature else (), Purpose.ATTACKS),
        )
        guards = attack.guards(holds_parrying_item=player.can_parry)
        abilities = {guard: player.only_tests or attack.ability_for(guard) for guard in guards}
        return {
            g: self._test(player, a, Purpose.DEFENCES, influences) for g, a in abilities.items()
        }

    def initiative_test(self) -> AbilityTest:
        if not self.player:
            raise TypeError("Creatures roll no tests.")
        return self._test(self.player, INITIATIVE_ABILITY, Purpose.INITIATIVE, ())

    def _test(
        self, player: Player, ability: Ability, purpose: Purpose | None, given: Iterable[Influence]
    ) -> AbilityTest:
        hindered = hindrances.on_any_test([*self.hindrances, *player.owners_hindrances])
        own = effects.on_test([*self.effects, *player.owners_effects], ability, purpose)
        return AbilityTest(ability, player.scores[ability], [*given, *hindered, *own])

    def _nearest(self, others: Iterable["Fighter"]) -> "Fighter | None":
        return min(others, key=lambda other: abs(other.lane - self.lane), default=None)
