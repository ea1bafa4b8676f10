from itertools import product

import pytest

from rules import dice, harm
from rules.attacks import Attack, Reach, usual_weapon
from rules.distance import LANES, Band
from rules.hindrances import Hindrance, count_down
from rules.rests import Rest, roll_healing
from rules.rollers import GivenRoller
from rules.turns import Turn


def test_a_critical_is_the_maximum_plus_one_of_the_largest_dice():
    assert harm.roll_damage(dice.parse("2d6+1"), GivenRoller([4]), critical=True).total == 17
    assert harm.roll_damage(dice.parse("d4+d8"), GivenRoller([8]), critical=True).total == 20


def test_damage_is_never_below_0():
    assert harm.roll_damage(dice.parse("d4-3"), GivenRoller([1])).total == 0
    assert harm.roll_damage(dice.parse("d4-9"), GivenRoller([1]), critical=True).total == 0


def test_a_critical_with_no_dice_adds_none():
    assert harm.roll_damage(dice.parse("3"), GivenRoller([]), critical=True).total == 3


@pytest.mark.parametrize(("damage", "severe"), [(5, False), (6, True), (0, False)])
def test_severe_damage_is_half_the_maximum(damage, severe):
    assert harm.is_severe(damage, 11) is severe


def test_a_move_shifts_at_most_one_band():
    order = list(Band)
    for lane, other in product(LANES[:-1], LANES):
        assert (
            abs(order.index(Band.between(lane, other)) - order.index(Band.between(lane + 1, other)))
            <= 1
        )
    assert [Band.between(1, lane) for lane in range(1, 6)] == [*order, Band.DISTANT]


@pytest.mark.parametrize(
    ("hindrances", "move", "act", "both", "react"),
    [
        ([], True, True, True, True),
        (["Weakened"], True, True, True, True),
        (["Blinded"], True, True, False, True),
        (["Distracted"], True, False, False, True),
        (["Stuck"], False, True, False, True),
        (["Prone"], False, True, False, True),
        (["Impaired"], True, True, False, True),
        (["Paralyzed"], False, False, False, False),
        (["Stuck", "Distracted"], False, False, False, True),
    ],
)
def test_what_each_hindrance_leaves_of_a_turn(hindrances, move, act, both, react):
    def turn(**spent):
        return Turn(True, 5, [Hindrance(name) for name in hindrances], **spent)

    assert (not turn().why_not_move(), not turn().why_not_act()) == (move, act)
    assert (move and not turn(moved=True).why_not_act()) == both
    assert (act and not turn(actions=1).why_not_move()) == both
    assert (not turn().why_not_react()) == react


def test_timed_hindrances_count_down():
    assert count_down({"Stuck": 1, "Blinded": 2, "Prone": None}) == {"Blinded": 1, "Prone": None}


@pytest.mark.parametrize(
    ("rule", "amount", "spent", "faces", "stopped", "spent_after"),
    [
        ("off", 5, 1, [], 0, 1),
        ("reduce", 5, 1, [3], 3, 1),
        ("reduce", 2, 0, [3], 2, 0),
        ("reduce", 0, 0, [], 0, 0),
        ("pool", 2, 1, [], 2, 3),
        ("pool", 5, 1, [], 3, 4),
        ("pool", 5, 6, [], 0, 6),
    ],
)
def test_what_armor_of_d4_stops(rule, amount, spent, faces, stopped, spent_after):
    soak = harm.soak(amount, dice.parse("d4"), spent, harm.ArmorRule(rule), GivenRoller(faces))
    assert (soak.stopped, soak.spent) == (stopped, spent_after)


def test_ongoing_damage_ends_on_a_1_or_2():
    assert [harm.tick(GivenRoller([n]))[1] for n in (1, 2, 3, 4)] == [True, True, False, False]


def test_a_survivor_has_at_least_1_hp_and_at_most_their_maximum():
    assert [harm.survivor_hp(*each, 6) for each in ((0, 0), (2, 4), (9, 0))] == [1, 4, 6]


def test_what_players_learn_of_a_foes_hp():
    words = [harm.state_word(hp, 9) for hp in (9, 4, 3, 0)]
    assert words == ["unhurt", "hurt", "near defeat", "defeated"]


@pytest.mark.parametrize(
    ("riders_on", "damage", "applies"),
    [
        ("attacked", "d8", [True, True, True, True]),
        ("damage", "d8", [False, False, True, True]),
        ("damage", "", [False, True, True, True]),
        ("severe", "d8", [False, False, False, True]),
    ],
)
def test_when_an_attacks_riders_take_hold(riders_on, damage, applies):
    attack = Attack("Claw", damage=damage, riders_on=riders_on)
    blows = [(False, 0), (True, 0), (True, 4), (True, 5)]
    assert [attack.riders_apply(hit=hit, damage=n, max_hp=10) for hit, n in blows] == applies


def test_only_a_melee_weapon_parries_unless_it_says_otherwise():
    assert [usual_weapon(reach)["can_parry"] for reach in Reach] == [True, False]


@pytest.mark.parametrize(
    ("rest", "does"),
    [
        (Rest.PLAIN, {"is_rest", "sheds_corruption"}),
        (Rest.IN_LIGHT, {"is_rest", "sheds_corruption", "cures_stigmas", "feeds"}),
        (Rest.IN_GLOAM, {"is_rest", "corrupts"}),
        (Rest.ENTER_LIGHT, {"sheds_corruption", "feeds"}),
    ],
)
def test_what_each_rest_does(rest, does):
    effects = ("is_rest", "sheds_corruption", "cures_stigmas", "feeds", "corrupts")
    assert {each for each in effects if getattr(rest, each)} == does


def test_a_rest_heals_a_hit_die_and_in_light_everything():
    ways = [(Rest.PLAIN.healing, [8]), (Rest.IN_LIGHT.healing, []), ("d4+1", [4])]
    assert [roll_healing(how, 8, 20, GivenRoller(faces)).total for how, faces in ways] == [8, 20, 5]
