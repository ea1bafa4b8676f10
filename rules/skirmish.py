"""A fight played to its end in memory, by a careless party, with the rules that the table uses.

It throws the same dice in the same order as the steps of a real fight do, which a test holds.
"""

from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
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
from rules.recall import Recall
from rules.rollers import Roller
from rules.tables import Table
from rules.turns import Phase

LAST_ROUND = 50

# An attack on the fighter in this place or, with no choice, a step toward it.
Move = tuple[int, Choice | None]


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
    recall: Recall = field(default_factory=Recall, compare=False, repr=False)


@dataclass(slots=True, kw_only=True)
class Contender(Fighter):
    """A fighter in one play. Its place in the fight's list is the same in every play."""

    place: int
    condition: Condition
    # Stands for who it is and all that it bears, as a key that is quick to look up.
    bearing: object = None


_values, _states = (attrgetter(*(f.name for f in fields(each))) for each in (Fighter, Condition))


class Skirmish:
    def __init__(self, snapshot: Snapshot, roller: Roller) -> None:
        self._snapshot, self._roller, self._recall = snapshot, roller, snapshot.recall
        self.everyone = [
            Contender(
                *_values(each), place=n, condition=Condition(*_states(snapshot.conditions[each.id]))
            )
            for n, each in enumerate(snapshot.fight.fighters)
        ]
        for each in self.everyone:
            self._note_bearing(each)
        self._companions = [each for each in self.everyone if each.condition.owner]
        self.fight = replace(snapshot.fight, fighters=list(self.everyone))
        self.characters = [each for each in self.everyone if each.condition.corruption]
        self._foes = [each for each in self.everyone if not each.with_party]
        self._party = [each for each in self.everyone if each.with_party]
        # How often creatures have attacked each place in this phase.
        self._attacked = [0] * len(self.everyone)
        # The places that a creature of this side and lane goes for, until anyone moves or falls.
        self._nearest: dict[tuple[bool, int], list[int]] = {}
        self.turns = 0

    @property
    def is_won(self) -> bool:
        return not any(each.hp for each in self._foes)

    @property
    def is_lost(self) -> bool:
        return not any(each.hp for each in self.characters)

    def play(self) -> "Skirmish":
        by_id = {each.id: each for each in self.everyone}
        for attacker, target, attack in self._snapshot.waiting:
            self._defend(by_id[attacker], by_id[target], attack)
        self._roll_initiative()
        while True:
            self._attacked = [0] * len(self.everyone)
            for each in self.everyone:
                if each.is_now and each.hp:
                    self._play_turn(each)
            phases = self.fight.next_phases
            if self.is_won or self.is_lost or phases[-1][0] >= LAST_ROUND:
                return self
            for number, phase in phases:
                self._open(number, phase)

    def _roll_initiative(self) -> None:
        for character in (each for each in self.characters if not each.phase):
            passed = character.initiative_test().roll(self._roller).passed
            for each in self.everyone:
                if character.id in (each.id, each.condition.owner):
                    each.phase = Phase.from_initiative(passed=passed)
                    each.is_now = each.phase == self.fight.phase

    def _open(self, number: int, phase: Phase) -> None:
        for each in self.everyone:
            condition = each.condition
            if each.is_now and not condition.turn_ended:
                if each.effects or condition.hindered:
                    self._count_down(each)
                condition.turn_ended = True
            if number != self.fight.round:
                each.moved = each.reacted = each.done = False
                each.actions, condition.turn_started, condition.turn_ended = 0, False, False
            each.is_now = each.phase == phase
        self.fight.round, self.fight.phase = number, phase
        for each in [each for each in self.everyone if each.is_now]:
            if each.condition.ongoing and not each.condition.turn_started:
                self._burn(each)
            each.condition.turn_started = True

    def _burn(self, fighter: Contender) -> None:
        condition, burning = fighter.condition, []
        for meets_armor in condition.ongoing:
            if fighter.hp:
                damage, ends = harm.tick(self._roller)
                self._wound(fighter, damage.total, armor=meets_armor)
                burning += [meets_armor] * (not ends)
        condition.ongoing = tuple(burning) if fighter.hp else ()

    def _count_down(self, fighter: Contender) -> None:
        if _is_timed(fighter):
            fighter.condition.hindered = hindrances.count_down(fighter.condition.hindered)
            left = ((each, each.effect.after(Lasts.ROUNDS)) for each in fighter.effects)
            self._bear(
                fighter, [replace(each, effect=now) for each, now in left if now is not None]
            )

    def _play_turn(self, fighter: Contender) -> None:
        self.turns += 1
        if fighter.hindrances and Hindrance.PRONE in fighter.hindrances and fighter.may_act:
            self._stand_up(fighter)
        while move := self.next_move(fighter):
            place, choice = move
            target = self.everyone[place]
            if not choice:
                self._move(fighter, fighter.lane + (1 if target.lane > fighter.lane else -1))
                continue
            self._attack(fighter, choice, target)
            self._attacked[place] += fighter.is_creature
            # `next_move` would say the same, but most turns end here.
            is_beside = target.hp and target.lane == fighter.lane
            if is_beside and fighter.actions >= fighter.actions_allowed:
                return

    def next_move(self, fighter: Contender) -> Move | None:
        if fighter.actions >= fighter.actions_allowed and (fighter.moved or fighter.player):
            return None
        if not fighter.is_creature:
            return self._plan_carelessly(fighter)
        if (nearest := self._nearest.get(side := (fighter.with_party, fighter.lane))) is None:
            lanes = tuple([each.lane if each.hp else None for each in self._enemies_of(fighter)])
            nearest = self._recall.answer((side, lanes), self._nearest_to, fighter)
            self._nearest[side] = nearest
        if not nearest:
            return None
        attacked, number = self._attacked, self.fight.round
        place = nearest[tactics.pick_target([attacked[each] for each in nearest], number)]
        target = self.everyone[place]
        key = _stance(fighter), target.lane, number
        plan = self._recall.answer(key, tactics.plan_against, fighter, target, number)
        return plan and (place, plan.choice)

    def _enemies_of(self, fighter: Contender) -> list[Contender]:
        return self._foes if fighter.with_party else self._party

    def _move(self, fighter: Contender, lane: int) -> None:
        fighter.lane, fighter.moved = lane, True
        self._nearest.clear()

    def _nearest_to(self, creature: Contender) -> list[int]:
        return list(map(self.fight.fighters.index, tactics.nearest_to(self.fight, creature)))

    def _plan_carelessly(self, fighter: Contender) -> Move | None:
        """The attack with the most expected damage, on the foe in its reach with the fewest HP."""
        stance, moves = _stance(fighter), dict[int, tuple[float, int, int]]()
        enemies = self._enemies_of(fighter)
        ranked = [
            (each.hp, abs(each.lane - fighter.lane), each.place) for each in enemies if each.hp
        ]
        for _, _, place in sorted(ranked):
            target = self.everyone[place]
            key = stance, target.lane, target.bearing
            for n, damage in self._recall.answer(key, _expected_damage, fighter, target):
                moves.setdefault(n, (damage, -n, place))
            if len(moves) == len(fighter.choices):
                break
        if moves:
            _, n, place = max(moves.values())
            return place, fighter.choices[-n]
        distance, place = min((each[1:] for each in ranked), default=(0, 0))
        return (place, None) if distance and not fighter.turn.why_not_move() else None

    def _stand_up(self, fighter: Contender) -> None:
        condition = fighter.condition
        fighter.actions = max(fighter.actions + 1, fighter.actions_allowed)
        condition.hindered = {h: n for h, n in condition.hindered.items() if h != Hindrance.PRONE}
        self._bear(fighter, list(fighter.effects))

    def _attack(self, attacker: Contender, choice: Choice, target: Contender) -> None:
        attack = choice.attack
        targets = [target]
        if attack.on_all:
            within_reach = self.fight.within_reach(attacker, choice)
            targets = [each for each in self.everyone if each in within_reach]
        if attacker.lane != target.lane and (reached := attacker.closes_in_on(choice, targets)):
            self._move(attacker, reached.lane)
        attacker.actions += 1
        for each in targets:
            outcome = None
            if attacker.player:
                key = id(choice), attacker.bearing, each.bearing, each.hp > 0
                test = self._recall.answer(key, self._attack_test, attacker, choice, each)
                outcome = test and self._recall.roll(id(test), self._roller, test.roll)
            if outcome and not outcome.passed:
                self._apply_riders(each, attack, hit=False, damage=0)
            elif each.player:
                self._defend(attacker, each, attack)
            else:
                self._land(each, attack, critical=bool(outcome and outcome.critical_success))
        if attack.does:
            self._put_on(attacker, attack.name, attack.effect_on(Whom.USER))

    def _attack_test(
        self, attacker: Contender, choice: Choice, target: Contender
    ) -> AbilityTest | None:
        return self._first_alike(attacker.attack_test(choice, target))

    def _best_defence(
        self, attacker: Contender, target: Contender, attack: Attack
    ) -> AbilityTest | None:
        tests = target.defence_tests(attack, attacker)
        return self._first_alike(tests[guard] if (guard := best(tests)) else None)

    def _first_alike(self, test: AbilityTest | None) -> AbilityTest | None:
        """Tests that the same faces pass share what is recalled of their rolls."""
        return test and self._recall.answer((test.target, test.edge), lambda: test)

    def _defend(self, attacker: Contender, target: Contender, attack: Attack) -> None:
        key = id(attack), attacker.bearing, target.bearing, target.hp > 0
        test = self._recall.answer(key, self._best_defence, attacker, target, attack)
        outcome = test and self._recall.roll(id(test), self._roller, test.roll)
        if outcome and outcome.passed:
            self._apply_riders(target, attack, hit=False, damage=0)
        else:
            self._land(target, attack, armor=not outcome or armor_helps(outcome))

    def _land(
        self, target: Contender, attack: Attack, *, critical: bool = False, armor: bool = True
    ) -> None:
        taken = 0
        if attack.damage:
            key = attack.damage, critical
            damage = self._recall.roll(key, self._roller, _roll_damage, *key)
            taken = self._wound(target, damage, armor=armor)
        self._apply_riders(target, attack, hit=True, damage=taken)

    def _wound(self, fighter: Contender, amount: int, *, armor: bool) -> int:
        condition = fighter.condition
        rule = self._snapshot.rules.armor if armor else harm.ArmorRule.OFF
        key = fighter.bearing, amount, condition.armor_spent, armor
        soak = self._recall.roll(key, self._roller, _soak, fighter, amount, rule)
        condition.armor_spent = soak.spent
        fighter.hp = harm.hold_hp(fighter.hp - amount + soak.stopped, fighter.max_hp)
        if not fighter.hp:
            self._nearest.clear()
        return amount - soak.stopped

    def _apply_riders(self, target: Contender, attack: Attack, *, hit: bool, damage: int) -> None:
        if not (
            attack.has_riders and attack.riders_apply(hit=hit, damage=damage, max_hp=target.max_hp)
        ):
            return
        condition = target.condition
        if attack.ongoing and target.hp:
            condition.ongoing += (attack.ongoing_meets_armor,)
        if name := attack.hindrance:
            rounds = attack.hindrance_rounds
            rounds = hindrances.longer(rounds, condition.hindered.get(name, rounds))
            is_new = name not in condition.hindered
            condition.hindered = condition.hindered | {name: rounds}
            if is_new:
                self._bear(target, list(target.effects))
        if attack.does:
            self._put_on(target, attack.name, attack.effect_on(Whom.ENEMY))
        if attack.corruption:
            self._corrupt(target, attack.corruption, permanent=attack.corruption_is_permanent)

    def _corrupt(self, fighter: Contender, amount: str, *, permanent: bool) -> None:
        if self._gain(fighter.condition, amount, permanent):
            self._gain(fighter.condition, self._snapshot.rules.threshold_corruption, True)
            stigma = self._recall.roll(_draw, self._roller, _draw, self._snapshot.stigmas)
            self._bear(fighter, [*fighter.effects, stigma])

    def _gain(self, condition: Condition, amount: str, permanent: bool) -> bool:
        """Whether that triggered the threshold."""
        if not condition.corruption:
            return False
        key = condition.corruption, amount, permanent
        condition.corruption, is_marked = self._recall.roll(key, self._roller, _gained, *key)
        return is_marked

    def _put_on(self, fighter: Contender, name: str, effect: Effect | None) -> None:
        if not effect:
            return
        others = [each for each in fighter.effects if effect.is_scar or each.name != name]
        self._bear(fighter, [*others, Borne(name, effect)])
        if cost := consequences.parse(effect.corruption):
            self._corrupt(fighter, cost.corruption, permanent=cost.is_permanent)

    def _bear(self, fighter: Contender, borne: list[Borne]) -> None:
        """Give it these effects, and all that follows from them."""
        condition = fighter.condition
        if tuple(borne) != fighter.effects:
            _shift_limits(fighter, borne)
        fighter.effects = tuple(borne)
        fighter.hindrances = (*map(Hindrance, condition.hindered), *effects.imposed(borne))
        self._note_bearing(fighter)
        for each in self._companions:
            if each.player and each.player.only_tests and each.condition.owner == fighter.id:
                each.player = replace(
                    each.player,
                    owners_hindrances=fighter.hindrances,
                    owners_effects=fighter.effects,
                )
                self._note_bearing(each)

    def _note_bearing(self, fighter: Contender) -> None:
        player = fighter.player
        owners = (player.owners_hindrances, player.owners_effects) if player else ()
        borne: tuple[object, ...] = fighter.place, fighter.hindrances, fighter.effects, owners
        fighter.bearing = self._recall.answer(borne, object)


def _shift_limits(fighter: Contender, borne: list[Borne]) -> None:
    """Its most HP and its threshold, from those of its effects to those of these."""
    condition = fighter.condition
    changes = [(1, each.effect) for each in borne] + [(-1, e.effect) for e in fighter.effects]
    fighter.max_hp = max(1, fighter.max_hp + sum(sign * each.max_hp for sign, each in changes))
    fighter.hp = min(fighter.hp, fighter.max_hp)
    if (corruption := condition.corruption) and (
        shift := sum(sign * each.threshold for sign, each in changes)
    ):
        condition.corruption = replace(corruption, threshold=corruption.threshold + shift)


def _roll_damage(damage: str, critical: bool, roller: Roller) -> int:
    return harm.roll_damage(dice.parse(damage), roller, critical=critical).total


def _soak(fighter: Contender, amount: int, rule: harm.ArmorRule, roller: Roller) -> harm.Soak:
    armor = effects.armor_with(fighter.condition.armor, fighter.effects)
    return harm.soak(amount, armor, fighter.condition.armor_spent, rule, roller)


def _gained(
    held: Corruption, amount: str, permanent: bool, roller: Roller
) -> tuple[Corruption, bool]:
    return held.gain(dice.parse(amount).roll(roller, "corruption").total, permanent=permanent)


def _draw(stigmas: Table, roller: Roller) -> Borne:
    row = stigmas.draw(roller).row
    return Borne(row.name, effects.parse(row.does).for_good)


def _stance(fighter: Contender) -> tuple[object, ...]:
    """All that can change, of what it may do with its turn."""
    spent = fighter.moved, fighter.actions, fighter.done
    return fighter.bearing, fighter.lane, fighter.is_now, fighter.hp > 0, spent


def _is_timed(fighter: Contender) -> bool:
    counts_rounds = any(each.effect.lasts is Lasts.ROUNDS for each in fighter.effects)
    return counts_rounds or any(fighter.condition.hindered.values())


def _expected_damage(fighter: Fighter, target: Fighter) -> list[tuple[int, float]]:
    """For each choice that it may use on the target, by its place."""
    expected = []
    for n, choice in enumerate(fighter.choices if fighter.may_act else ()):
        if not fighter.why_not_at(choice, target):
            test, damage = (
                fighter.attack_test(choice, target),
                dice.parse(choice.attack.damage or "0"),
            )
            expected.append((n, sum(damage.bounds) / 2 * (float(test.chance) if test else 1)))
    return expected
