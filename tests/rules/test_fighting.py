from itertools import product

import pytest

from rules import dice, harm
from rules.distance import LANES, Band
from rules.hindrances import Hindrance, count_down
from rules.rollers import GivenRoller
from rules.turns import Turn


def test_a_critical_is_the_maximum_plus_one_of_the_largest_dice():
    assert harm.roll_damage(dice.parse("2d6+1"), GivenRoller([4]), critical=True).total == 17
    assert harm.roll_damage(dice.parse("d4+d8"), GivenRoller([8]), critical=True).total == 20


def test_damage_is_never_below_0():
    assert harm.roll_damage(dice.parse("d4-3"), GivenRoller([1])).total == 0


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
