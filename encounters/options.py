"""What a combatant can do now, and the reason for the rest."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from encounters import attack_choices, bearings
from encounters.models import Combatant
from encounters.models.creature import AttackChoice
from rules import harm
from rules.abilities import AbilityTest, Influence
from rules.attacks import UnknownEffect
from rules.distance import LANES, Band
from rules.hindrances import Hindrance


@dataclass(frozen=True)
class Option:
    label: str
    url: str
    why_not: str
    opens_dialog: bool = False
    choice: AttackChoice | None = None
    # Kept behind "Something else" on a sheet.
    is_rare: bool = False

    @property
    def is_aimed_at_foes(self) -> bool:
        attack = self.choice.attack if self.choice and not self.is_reaction else None
        return bool(attack and attack.takes_target and attack.harms(friend=False))

    @property
    def is_reaction(self) -> bool:
        return bool(self.choice and self.choice.is_reaction)

    @property
    def spends_the_action_at_once(self) -> bool:
        return bool(self.choice) and not (self.opens_dialog or self.is_reaction)


@dataclass(frozen=True)
class Aim:
    """One possible target."""

    id: str
    name: str
    state: str
    band: Band | None
    closes_in: bool
    test: AbilityTest | None
    why_not: str
    is_likely: bool


class Options:
    def __init__(self, combatant: Combatant, seen: list[Combatant]) -> None:
        self.combatant, self._seen = combatant, seen
        self.turn = combatant.turn

    @cached_property
    def _all(self) -> list[Option]:
        return sorted([*self._actions, *self._moves], key=lambda option: option.is_reaction)

    @cached_property
    def _actions(self) -> list[Option]:
        return [*map(self.using, attack_choices.of(self.combatant)), *self._other_actions()]

    @property
    def attacks(self) -> list[Option]:
        """What a tap on a foe could do. Bare hands count only for someone who has nothing else."""
        aimed = [o for o in self._actions if o.is_aimed_at_foes and not o.why_not]
        return [option for option in aimed if not option.is_rare] or aimed[:1]

    @property
    def others(self) -> list[Option]:
        """The other everyday actions. Reactions are for other people's turns."""
        usual = (o for o in self._actions if not (o.why_not or o.is_rare or o.is_aimed_at_foes))
        return [option for option in usual if not (option.is_reaction and self.may_finish)]

    @property
    def moves(self) -> list[Option]:
        return [option for option in self._moves if not option.why_not]

    @property
    def open(self) -> list[Option]:
        return [option for option in self._all if not option.why_not]

    @property
    def closed(self) -> list[tuple[str, list[Option]]]:
        reasons = dict.fromkeys(option.why_not for option in self._all if option.why_not)
        return [(reason, [o for o in self._all if o.why_not == reason]) for reason in reasons]

    @property
    def may_finish(self) -> bool:
        return self.turn.is_now and not (self.turn.done or self.turn.is_lost)

    @property
    def left(self) -> str:
        """What is left of the turn, in words."""
        may_move = not self.turn.why_not_move()
        may_act = not self.turn.why_not_act(self.combatant.actions_allowed)
        if may_move and may_act:
            return f"move {'or' if self.turn.why_not_close_in() else 'and'} action left"
        return f"{'move' if may_move else 'action' if may_act else 'nothing'} left"

    @property
    def reactions(self) -> list[Option]:
        return [option for option in self.open if option.is_reaction]

    def using(self, choice: AttackChoice) -> Option:
        url = self._url("attack", choice.key)
        reason = attack_choices.why_not(self.combatant, choice)
        is_rare = choice.key in (attack_choices.UNARMED_KEY, attack_choices.IMPROVISED)
        return Option(str(choice), url, reason, choice.attack.takes_target, choice, is_rare)

    def aims(self, choice: AttackChoice, influence: Influence) -> list[Aim]:
        """Likely targets first: standing enemies for harm, and friends for healing."""
        me, aims = self.combatant, []
        for target in self._seen:
            harms, band = attack_choices.harms(me, choice, target), me.band_to(target)
            # A foe who has fallen is no target, though one who is down can still be healed.
            if harms and target.foe and target.foe.hp == 0:
                continue
            if (target == me and harms) or (target.is_hidden and me.player):
                continue
            is_friend = target.with_party == me.with_party
            is_a_try = isinstance(choice.attack, UnknownEffect)
            aims.append(
                Aim(
                    id=str(target.pk),
                    name=str(target),
                    state=_state(target),
                    band=band if me.encounter.uses_distance else None,
                    closes_in=choice.attack.closes_in(band),
                    test=attack_choices.test(me, choice, target if harms else None, influence),
                    why_not=attack_choices.why_not_at(me, choice, target),
                    is_likely=not is_friend and target.body.hp > 0
                    if harms
                    else is_friend or is_a_try,
                )
            )
        return sorted(aims, key=lambda aim: (not aim.is_likely, bool(aim.why_not)))

    def _other_actions(self) -> list[Option]:
        me, why_not = self.combatant, self.turn.why_not_act()
        options = []
        if Hindrance.PRONE in me.body.hindrances:
            options.append(Option("Stand up", self._url("stand_up"), why_not))
        for other in self._seen:
            if other != me and other.character and other.body.hp == 0 and not other.character.fate:
                reason = why_not or attack_choices.why_not_aid(me, other)
                options.append(Option(f"Aid {other}", self._url("aid", other.pk), reason))
        free = Option("In your own words", self._url("improvise"), why_not, True, is_rare=True)
        return [*options, free]

    @cached_property
    def _moves(self) -> list[Option]:
        me, why_not = self.combatant, self.turn.why_not_move()
        if not me.encounter.uses_distance:
            return [Option("Move", self._url("move_right"), why_not)]
        return [
            Option(bearings.move(me, step, self._seen).label, self._url(name), why_not)
            for name, step in (("move_left", -1), ("move_right", 1))
            if me.lane + step in LANES
        ]

    def _url(self, name: str, *args: object) -> str:
        return reverse(f"encounters:{name}", args=[self.combatant.pk, *args])


def _state(target: Combatant) -> str:
    body = target.body
    if body.hp == 0:
        return body.state_when_down
    return (
        harm.state_word(body.hp, body.max_hp)
        if body.hp_is_secret
        else f"{body.hp}/{body.max_hp} HP"
    )
