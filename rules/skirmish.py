"""A fight played to its end in memory, by a careless party, with the rules that the table uses.

It throws the same dice in the same order as the steps of a real fight do, which a test holds.
"""

import copy
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from uuid import UUID

from rules import consequences, dice, effects, harm, hindrances, tactics
from rules.abilities import AbilityTest
from rules.attacks import Attack, Whom, armor_helps, best
from rules.corruption import Corruption
from rules.effects import Borne, Effect, Lasts
from rules.expressions import Expression
from rules.fight import Fight
from rules.fighters import Choice, Fighter
from rules.hindrances import Hindrance
from rules.house_rules import HouseRules
from rules.rollers import Roller
from rules.tables import Table
from rules.turns import Phase

LAST_ROUND = 50


@dataclass(slots=True)
class Condition:
    """What happens to a fighter, beyond what its choices depend on."""

    # Apart from its effects.
    armor: Expression
    armor_spent: int = 0
    # Its own hindrances, with the rounds that each has left.
    hindered: dict[str, int | None] = field(default_factory=dict)
    # For each source of ongoing damage, whether armor helps.
    ongoing: tuple[bool, ...] = ()
    # Only a character has this.
    corruption: Corruption | None = None
    owner: UUID | None = None
    turn_started: bool = False
    turn_ended: bool = False


@dataclass(frozen=True)
class Snapshot:
    fight: Fight
    conditions: dict[UUID, Condition]
    rules: HouseRules
    stigmas: Table
    # Attacks that wait for a defence: who made each, on whom, and with what.
    waiting: tuple[tuple[UUID, UUID, Attack], ...] = ()
    # Tests that were worked out in one play, and hold in the next.
    known_tests: dict[object, AbilityTest | None] = field(default_factory=dict, compare=False)


class Skirmish:
    def __init__(self, snapshot: Snapshot, roller: Roller) -> None:
        self._snapshot, self._roller = snapshot, roller
        self.fight = replace(snapshot.fight, fighters=list(map(copy.copy, snapshot.fight.fighters)))
        self.conditions = {key: copy.copy(each) for key, each in snapshot.conditions.items()}
        self.characters = [f for f in self.fight.fighters if self.conditions[f.id].corruption]
        self._foes = [each for each in self.fight.fighters if not each.with_party]
        self.turns = 0

    @property
    def is_won(self) -> bool:
        return not any(each.hp for each in self._foes)

    @property
    def is_lost(self) -> bool:
        return not any(each.hp for each in self.characters)

    def play(self) -> "Skirmish":
        by_id = {each.id: each for each in self.fight.fighters}
        for attacker, target, attack in self._snapshot.waiting:
            self._defend(by_id[attacker], by_id[target], attack)
        self._roll_initiative()
        while True:
            self._play_phase()
            if self.is_won or self.is_lost or self.fight.next_phases[-1][0] >= LAST_ROUND:
                return self
            self._advance()

    def _roll_initiative(self) -> None:
        for character in (each for each in self.characters if not each.phase):
            passed = character.initiative_test().roll(self._roller).passed
            for each in self.fight.fighters:
                if character.id in (each.id, self.conditions[each.id].owner):
                    each.phase = Phase.from_initiative(passed=passed)
                    each.is_now = each.phase == self.fight.phase

    def _advance(self) -> None:
        fight = self.fight
        for number, phase in fight.next_phases:
            for each in (each for each in fight.fighters if each.is_now):
                self._end_turn(each)
            for each in fight.fighters if number != fight.round else ():
                each.moved, each.actions, each.reacted, each.done = False, 0, False, False
                condition = self.conditions[each.id]
                condition.turn_started = condition.turn_ended = False
            fight.round, fight.phase = number, phase
            for each in fight.fighters:
                each.is_now = each.phase == phase
                if each.is_now:
                    self._start_turn(each)

    def _start_turn(self, fighter: Fighter) -> None:
        condition, burning = self.conditions[fighter.id], []
        if condition.turn_started:
            return
        condition.turn_started = True
        for meets_armor in condition.ongoing:
            if fighter.hp:
                damage, ends = harm.tick(self._roller)
                self._wound(fighter, damage.total, armor=meets_armor)
                burning += [meets_armor] * (not ends)
        condition.ongoing = tuple(burning) if fighter.hp else ()

    def _end_turn(self, fighter: Fighter) -> None:
        condition = self.conditions[fighter.id]
        is_timed = any(each.effect.lasts is Lasts.ROUNDS for each in fighter.effects)
        if not condition.turn_ended and (is_timed or any(condition.hindered.values())):
            condition.hindered = hindrances.count_down(condition.hindered)
            left = ((each, each.effect.after(Lasts.ROUNDS)) for each in fighter.effects)
            self._bear(
                fighter, [replace(each, effect=now) for each, now in left if now is not None]
            )
        condition.turn_ended = True

    def _play_phase(self) -> None:
        attacked: tactics.Attacked = Counter()
        for fighter in self.fight.fighters:
            if not (fighter.is_now and fighter.hp):
                continue
            self.turns += 1
            if Hindrance.PRONE in fighter.hindrances and not fighter.turn.why_not_act():
                self._stand_up(fighter)
            while plan := self.next_move(fighter, attacked):
                if plan.choice:
                    self._attack(fighter, plan.choice, plan.target)
                    attacked[plan.target.id] += fighter.is_creature
                else:
                    fighter.lane += 1 if plan.target.lane > fighter.lane else -1
                    fighter.moved = True

    def next_move(self, fighter: Fighter, attacked: tactics.Attacked) -> tactics.Plan | None:
        if fighter.actions >= fighter.actions_allowed and (fighter.moved or fighter.player):
            return None
        if fighter.is_creature:
            return tactics.plan(self.fight, fighter, attacked)
        return self._plan_carelessly(fighter)

    def _plan_carelessly(self, fighter: Fighter) -> tactics.Plan | None:
        """The attack with the most expected damage, on the foe in its reach with the fewest HP."""
        if not (enemies := self.fight.enemies_of(fighter)):
            return None
        plans, weakest_first = [], sorted(enemies, key=lambda enemy: enemy.hp)
        for choice in fighter.choices if fighter.may_act else ():
            reached = (each for each in weakest_first if not fighter.why_not_at(choice, each))
            if target := next(reached, None):
                test = self._attack_test(fighter, choice, target)
                expected = _mean(choice.attack.damage) * (float(test.chance) if test else 1)
                plans.append((expected, tactics.Plan(target, choice)))
        if plans:
            return max(plans, key=lambda each: each[0])[1]
        may_move = enemies[0].lane != fighter.lane and not fighter.turn.why_not_move()
        return tactics.Plan(enemies[0], None) if may_move else None

    def _stand_up(self, fighter: Fighter) -> None:
        condition = self.conditions[fighter.id]
        fighter.actions = max(fighter.actions + 1, fighter.actions_allowed)
        condition.hindered = {h: n for h, n in condition.hindered.items() if h != Hindrance.PRONE}
        self._bear(fighter, list(fighter.effects))

    def _attack(self, attacker: Fighter, choice: Choice, target: Fighter) -> None:
        attack = choice.attack
        targets = self.fight.within_reach(attacker, choice) if attack.on_all else [target]
        if reached := attacker.closes_in_on(choice, targets):
            attacker.lane, attacker.moved = reached.lane, True
        attacker.actions += 1
        for each in targets:
            test = self._attack_test(attacker, choice, each) if attacker.player else None
            outcome = test.roll(self._roller) if test else None
            if outcome and not outcome.passed:
                self._apply_riders(each, attack, hit=False, damage=0)
            elif each.player:
                self._defend(attacker, each, attack)
            else:
                self._land(each, attack, critical=bool(outcome and outcome.critical_success))
        self._put_on(attacker, attack.name, attack.effect_on(Whom.USER))

    def _attack_test(
        self, attacker: Fighter, choice: Choice, target: Fighter
    ) -> AbilityTest | None:
        key, known = (id(choice), *_bearing(attacker, target)), self._snapshot.known_tests
        if key not in known:
            known[key] = attacker.attack_test(choice, target)
        return known[key]

    def _defend(self, attacker: Fighter, target: Fighter, attack: Attack) -> None:
        key, known = (id(attack), *_bearing(attacker, target)), self._snapshot.known_tests
        if key not in known:
            tests = target.defence_tests(attack, attacker)
            known[key] = tests[guard] if (guard := best(tests)) else None
        outcome = test.roll(self._roller) if (test := known[key]) else None
        if outcome and outcome.passed:
            self._apply_riders(target, attack, hit=False, damage=0)
        else:
            self._land(target, attack, armor=not outcome or armor_helps(outcome))

    def _land(
        self, target: Fighter, attack: Attack, *, critical: bool = False, armor: bool = True
    ) -> None:
        taken = 0
        if attack.damage:
            damage = harm.roll_damage(dice.parse(attack.damage), self._roller, critical=critical)
            taken = self._wound(target, damage.total, armor=armor)
        self._apply_riders(target, attack, hit=True, damage=taken)

    def _wound(self, fighter: Fighter, amount: int, *, armor: bool) -> int:
        condition = self.conditions[fighter.id]
        rule = self._snapshot.rules.armor if armor else harm.ArmorRule.OFF
        worn = effects.armor_with(condition.armor, fighter.effects)
        soak = harm.soak(amount, worn, condition.armor_spent, rule, self._roller)
        condition.armor_spent = soak.spent
        fighter.hp = harm.hold_hp(fighter.hp - amount + soak.stopped, fighter.max_hp)
        return amount - soak.stopped

    def _apply_riders(self, target: Fighter, attack: Attack, *, hit: bool, damage: int) -> None:
        if not (
            attack.has_riders and attack.riders_apply(hit=hit, damage=damage, max_hp=target.max_hp)
        ):
            return
        condition = self.conditions[target.id]
        if attack.ongoing and target.hp:
            condition.ongoing += (attack.ongoing_meets_armor,)
        if name := attack.hindrance:
            rounds = attack.hindrance_rounds
            rounds = hindrances.longer(rounds, condition.hindered.get(name, rounds))
            condition.hindered = condition.hindered | {name: rounds}
            self._bear(target, list(target.effects))
        self._put_on(target, attack.name, attack.effect_on(Whom.ENEMY))
        if attack.corruption:
            self._corrupt(target, attack.corruption, permanent=attack.corruption_is_permanent)

    def _corrupt(self, fighter: Fighter, amount: str, *, permanent: bool) -> None:
        condition = self.conditions[fighter.id]
        if not condition.corruption:
            return
        gained = dice.parse(amount).roll(self._roller, "corruption").total
        condition.corruption, is_marked = condition.corruption.gain(gained, permanent=permanent)
        if is_marked:
            price = dice.parse(self._snapshot.rules.threshold_corruption).roll(self._roller, "")
            condition.corruption, _ = condition.corruption.gain(price.total, permanent=True)
            row = self._snapshot.stigmas.draw(self._roller).row
            self._bear(
                fighter, [*fighter.effects, Borne(row.name, effects.parse(row.does).for_good)]
            )

    def _put_on(self, fighter: Fighter, name: str, effect: Effect | None) -> None:
        if not effect:
            return
        others = [each for each in fighter.effects if effect.is_scar or each.name != name]
        self._bear(fighter, [*others, Borne(name, effect)])
        if cost := consequences.parse(effect.corruption):
            self._corrupt(fighter, cost.corruption, permanent=cost.is_permanent)

    def _bear(self, fighter: Fighter, borne: list[Borne]) -> None:
        """Give it these effects, and all that follows from them."""
        condition = self.conditions[fighter.id]
        changes = [(1, each.effect) for each in borne] + [(-1, e.effect) for e in fighter.effects]
        fighter.max_hp = max(1, fighter.max_hp + sum(sign * each.max_hp for sign, each in changes))
        fighter.hp = min(fighter.hp, fighter.max_hp)
        if (corruption := condition.corruption) and (
            shift := sum(sign * each.threshold for sign, each in changes)
        ):
            condition.corruption = replace(corruption, threshold=corruption.threshold + shift)
        fighter.effects = tuple(borne)
        fighter.hindrances = (*map(Hindrance, condition.hindered), *effects.imposed(borne))
        for each in self.fight.fighters:
            if (
                each.player
                and each.player.only_tests
                and self.conditions[each.id].owner == fighter.id
            ):
                each.player = replace(
                    each.player,
                    owners_hindrances=fighter.hindrances,
                    owners_effects=fighter.effects,
                )


def _bearing(one: Fighter, other: Fighter) -> tuple[object, ...]:
    """All that can change, of what a test between them depends on."""
    player = one.player or other.player
    owners = (player.owners_hindrances, player.owners_effects) if player else ()
    ones = one.id.int, one.hindrances, one.effects, owners
    return *ones, other.id.int, other.hindrances, other.effects, bool(other.hp)


@cache
def _mean(damage: str) -> float:
    expression = dice.parse(damage or "0")
    return (expression.minimum + expression.maximum) / 2
