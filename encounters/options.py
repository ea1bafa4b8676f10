"""What a combatant can do now, and the reason for the rest."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from encounters import bearings
from encounters.models import Combatant
from encounters.models.creature import IMPROVISED_KEY, UNARMED_KEY, AttackChoice
from rules import harm
from rules.abilities import AbilityTest, Influence
from rules.attacks import UnknownEffect
from rules.distance import LANES, Band
from rules.fight import Fight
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
    def __init__(self, combatant: Combatant, seen: list[Combatant], fight: Fight) -> None:
        self.combatant, self._seen, self._fight = combatant, seen, fight
        self.fighter = combatant.fighter
        self.turn = self.fighter.turn

    @cached_property
    def _all(self) -> list[Option]:
        return sorted(
            [*self._actions, *self.aid, *self._moves], key=lambda option: option.is_reaction
        )

    @cached_property
    def _actions(self) -> list[Option]:
        return [*map(self.using, self.combatant.choices), *self._other_actions()]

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
        may_act = self.fighter.may_act
        if may_move and may_act:
            return f"move {'or' if self.turn.why_not_close_in() else 'and'} action left"
        return f"{'move' if may_move else 'action' if may_act else 'nothing'} left"

    @property
    def reactions(self) -> list[Option]:
        return [option for option in self.open if option.is_reaction]

    def using(self, choice: AttackChoice) -> Option:
        url = self._url("attack", choice.key)
        reason, is_rare = self.fighter.why_not(choice), choice.key in (UNARMED_KEY, IMPROVISED_KEY)
        return Option(str(choice), url, reason, choice.attack.takes_target, choice, is_rare)

    def aims(self, choice: AttackChoice, influence: Influence) -> list[Aim]:
        """Likely targets first: standing enemies for harm, and friends for healing."""
        me, aims = self.combatant.fighter_with_sheet, []
        is_a_try = isinstance(choice.attack, UnknownEffect)
        for row, target in zip(self._seen, self._fight.fighters, strict=True):
            harms, band = me.harms(choice, target), me.band_to(target)
            # A foe who has fallen is no target, though one who is down can still be healed.
            if harms and (target.id == me.id or (target.is_creature and target.hp == 0)):
                continue
            if target.hidden and me.player:
                continue
            is_friend = target.with_party == me.with_party
            aims.append(
                Aim(
                    id=str(target.id),
                    name=target.name,
                    state=_state(row),
                    band=band if self._fight.uses_distance else None,
                    closes_in=choice.attack.closes_in(band),
                    test=me.attack_test(choice, target if harms else None, influence),
                    why_not=me.why_not_at(choice, target),
                    is_likely=not is_friend and target.hp > 0 if harms else is_friend or is_a_try,
                )
            )
        return sorted(aims, key=lambda aim: (not aim.is_likely, bool(aim.why_not)))

    @property
    def aid(self) -> list[Option]:
        why_not = self.turn.why_not_act()
        return [
            Option(
                f"Aid {c}", self._url("aid", c.pk), why_not or self.fighter.why_not_aid(c.fighter)
            )
            for c in self._seen
            if c != self.combatant and c.character and c.body.hp == 0 and not c.character.fate
        ]

    def _other_actions(self) -> list[Option]:
        why_not, options = self.turn.why_not_act(), []
        if Hindrance.PRONE in self.fighter.hindrances:
            options.append(Option("Stand up", self._url("stand_up"), why_not))
        free = Option("In your own words", self._url("improvise"), why_not, True, is_rare=True)
        return [*options, free]

    @cached_property
    def _moves(self) -> list[Option]:
        me, why_not = self.fighter, self.turn.why_not_move()
        if not self._fight.uses_distance:
            return [Option("Move", self._url("move_right"), why_not)]
        return [
            Option(bearings.move(self._fight, me, step).label, self._url(name), why_not)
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
