import pytest

from rules import usage
from rules.dice import DiceError
from rules.edge import Edge
from rules.rollers import GivenRoller


@pytest.mark.parametrize(
    ("size", "face", "after"), [(12, 2, 8), (12, 3, 12), (4, 1, 0), (20, 1, 12), (10, 1, 8)]
)
def test_a_1_or_2_steps_the_die_down(size, face, after):
    assert usage.use(size, GivenRoller([face])).after == after


def test_expected_uses():
    assert [usage.expected_uses(size) for size in (4, 6, 8, 12, 20)] == [2, 5, 9, 15, 25]
    assert usage.expected_uses(12, ud10=True) == 20


def test_advantage_keeps_the_higher_usage_die():
    assert usage.use(6, GivenRoller([1, 5]), Edge.ADVANTAGE).after == 6
    assert usage.use(6, GivenRoller([1, 5]), Edge.DISADVANTAGE).after == 4


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Torches Ud6", ("Torches", 6)),
        ("torches (UD 12)", ("torches", 12)),
        ("Ud8 Lamp oil", ("Lamp oil", 8)),
        ("Oil, ud10", ("Oil", 10)),
        ("Mud 6", ("Mud 6", None)),
    ],
)
def test_a_name_carries_its_usage_die(text, read):
    assert usage.split_name(text) == read


def test_there_is_no_ud7():
    with pytest.raises(DiceError):
        usage.split_name("Torches Ud7")
