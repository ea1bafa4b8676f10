from rules import creation
from rules.abilities import Ability
from rules.rollers import GivenRoller

TOTALS = [9, 16, 7, 12, 11, 14]


def test_abilities_that_are_not_given_a_total_take_the_rest_in_order():
    scores = creation.assign(TOTALS, {Ability.CHA: 1, Ability.DEX: 0})
    assert list(scores.values()) == [7, 9, 12, 11, 14, 16]


def test_the_best_totals_go_to_the_first_priorities():
    assert list(creation.suit(TOTALS, list(Ability)).values()) == [1, 5, 3, 4, 0, 2]


def test_a_bonus_goes_to_one_ability_which_never_falls_below_0():
    scores = {Ability.STR: 2, Ability.DEX: 9}
    assert creation.with_bonus(scores, "DEX", 2) == {"STR": 2, "DEX": 11}
    assert creation.with_bonus(scores, "STR", -3) == {"STR": 0, "DEX": 9}


def test_each_face_picks_its_own_option():
    assert [creation.pick("abcd", GivenRoller([n]), "") for n in (1, 2, 3, 4)] == list("abcd")
