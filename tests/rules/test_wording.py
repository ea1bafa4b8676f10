"""Costs that are read from what a GM wrote."""

import pytest

from rules import consequences


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Take D6 dmg, ignoring armour", "d6 damage ignoring armor"),
        ("gain 1 permanent corruption & 2 damage", "2 damage and 1 permanent corruption"),
        ("d4 corruption; stuck for a round", "d4 corruption and Stuck for 1 round"),
        ("Paralysed 99", "Paralyzed for 99 rounds"),
        ("Prone", "Prone"),
    ],
)
def test_a_cost(typed, read):
    assert str(consequences.parse(typed)) == read


@pytest.mark.parametrize("typed", ["Stuck 0", "Stuck 100", "Sad", "1 damage and 2 damage"])
def test_a_cost_that_cannot_be_read(typed):
    with pytest.raises(consequences.ConsequenceError):
        consequences.parse(typed)
