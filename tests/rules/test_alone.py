import pytest

from rules import oracle, tactics
from rules.attacks import Attack
from rules.distance import Band
from rules.oracle import Odds
from rules.rollers import GivenRoller
from rules.turns import Turn


@pytest.mark.parametrize(("odds", "last_yes"), [("likely", 15), ("even", 10), ("unlikely", 5)])
def test_the_oracle_on_every_face(odds, last_yes):
    said = [str(oracle.ask(Odds(odds), GivenRoller([face]))) for face in range(1, 21)]
    assert said == ["yes, and…", *["yes"] * (last_yes - 1), *["no"] * (19 - last_yes), "no, and…"]


def test_a_creature_goes_for_the_least_pressed():
    assert tactics.pick_target([1, 0, 0]) == 1


def test_a_creature_takes_its_attacks_in_order_among_those_that_reach():
    bite, spit = Attack("Bite", damage="d6"), Attack("Spit", "ranged", "d4", furthest="Faraway")
    attacks = [Attack("Lick", healing="1"), bite, spit]
    assert tactics.pick_attack(attacks, Band.NEARBY, Turn(True, 5)) == bite
    assert tactics.pick_attack(attacks, Band.CLOSE, Turn(True, 5, actions=1)) == spit
    assert tactics.pick_attack(attacks, Band.NEARBY, Turn(True, 5, moved=True)) == spit
    assert tactics.pick_attack(attacks, Band.DISTANT, Turn(True, 5)) is None


def test_a_power_opens_every_second_round_or_stands_in_for_a_blow_that_cannot_reach():
    bite, toll = Attack("Bite", damage="d6"), Attack("Toll", "", resisted_by="WIS", on_all=True)
    picked = [tactics.pick_attack([toll, bite], Band.CLOSE, Turn(True, 5), n) for n in (1, 2, 3)]
    assert picked == [bite, toll, bite]
    assert tactics.pick_attack([bite, toll], Band.DISTANT, Turn(True, 5)) == toll


def test_equal_targets_take_it_in_turns():
    assert [tactics.pick_target([0, 1, 0], n) for n in (1, 2, 3)] == [0, 2, 0]


def test_a_power_that_reaches_does_not_hold_back_a_creature_with_a_blow():
    bite, toll = Attack("Bite", damage="d6"), Attack("Toll", "", resisted_by="WIS", on_all=True)
    bow = Attack("Bow", "ranged", "d6")
    moves = [tactics.gains_by_moving(each, Band.FARAWAY) for each in ([bite, toll], [toll], [bow])]
    assert moves == [True, False, False]
