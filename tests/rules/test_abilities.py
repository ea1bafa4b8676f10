from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.abilities import Ability, AbilityTest, Influence, group_passes
from rules.edge import Edge
from rules.rollers import GivenRoller

influences = st.lists(st.builds(Influence, st.just("x"), st.integers(-5, 5), st.sampled_from(Edge)))


def of(score, modifier=0, edge=Edge.NONE):
    return AbilityTest(Ability.STR, score, [Influence("", modifier, edge)])


@pytest.mark.parametrize(
    ("score", "modifier", "face", "passed"),
    [
        (12, 0, 12, True),
        (12, 0, 13, False),
        (3, -5, 1, True),
        (18, 5, 20, False),
        (10, 2, 12, True),
    ],
)
def test_a_test_passes_at_or_under_the_score(score, modifier, face, passed):
    assert of(score, modifier).roll(GivenRoller([face])).passed is passed


@pytest.mark.parametrize(
    ("edge", "kept", "passed"), [(Edge.ADVANTAGE, 4, True), (Edge.DISADVANTAGE, 15, False)]
)
def test_advantage_keeps_the_lower_die(edge, kept, passed):
    outcome = of(10, edge=edge).roll(GivenRoller([4, 15]))
    assert (outcome.face, outcome.passed) == (kept, passed)


@pytest.mark.parametrize(
    ("score", "edge", "percent"),
    [
        (10, Edge.NONE, "50%"),
        (10, Edge.ADVANTAGE, "75%"),
        (10, Edge.DISADVANTAGE, "25%"),
        (0, Edge.NONE, "5%"),
        (23, Edge.NONE, "95%"),
        (1, Edge.DISADVANTAGE, "<1%"),
        (19, Edge.ADVANTAGE, ">99%"),
    ],
)
def test_chances(score, edge, percent):
    assert of(score, edge=edge).percent == percent


def test_a_critical_is_read_from_the_kept_die():
    outcome = of(10, edge=Edge.ADVANTAGE).roll(GivenRoller([20, 1]))
    assert (outcome.critical_success, outcome.critical_failure) == (True, False)


def test_any_advantage_cancels_any_disadvantage():
    assert Edge.of([Edge.ADVANTAGE, Edge.ADVANTAGE, Edge.DISADVANTAGE]) is Edge.NONE
    assert Edge.of([Edge.ADVANTAGE, Edge.ADVANTAGE, Edge.NONE]).dice == 2


def test_modifiers_add_up_and_are_then_held():
    test = AbilityTest(Ability.STR, 10, [Influence("a", -5), Influence("b", -4), Influence("c", 2)])
    assert test.target == 5
    assert "Held to -5" in test.reasons


@pytest.mark.parametrize(("passes", "size", "passed"), [(2, 4, True), (2, 5, False), (0, 1, False)])
def test_a_group_needs_at_least_half(passes, size, passed):
    assert group_passes([n < passes for n in range(size)]) is passed


@given(st.integers(0, 30), influences)
def test_the_chance_shown_is_the_share_of_rolls_that_pass(score, bearing):
    test = AbilityTest(Ability.WIS, score, bearing)
    rolls = list(product(range(1, 21), repeat=test.edge.dice))
    passes = sum(test.roll(GivenRoller(faces)).passed for faces in rolls)
    assert test.chance == Fraction(passes, len(rolls))


def test_a_test_says_when_its_modifier_is_held_and_when_edges_cancel():
    edges = [Influence("Mist", 4, Edge.ADVANTAGE), Influence("Ice", 3, Edge.DISADVANTAGE)]
    assert AbilityTest(Ability.DEX, 9, edges).reasons[2:] == ["Held to +5", "These cancel"]
    assert AbilityTest(Ability.DEX, 9, edges[:1]).reasons == ["+4 and advantage: Mist"]


def test_overruling_a_difficulty_leaves_what_has_a_source():
    test = AbilityTest(Ability.DEX, 9, [Influence("", 3), Influence("Husk", -1, Edge.ADVANTAGE)])
    assert test.overruled(edge=Edge.NONE).edge is Edge.ADVANTAGE
    assert test.overruled(modifier=1).target == 9
