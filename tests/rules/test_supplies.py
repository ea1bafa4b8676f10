from itertools import product

import pytest

from rules import supplies


def test_a_larders_chances_are_those_of_trying_every_throw():
    """Two travellers have a Ud4 and a single meal, and the stash has a Ud4 and a meal."""
    die, meals = supplies.of_die(4), 4
    larder = supplies.Larder(die + supplies.ONE_USE, [die, supplies.ONE_USE], meals)
    # A Ud4 gives one use with a chance of 1/2, two with 1/4, and so on.
    uses = {n: 0.5**n for n in range(1, 9)} | {9: 0.5**8}
    eats, all_eat = [[0.0, 0.0] for _ in range(meals)], 0.0
    for own, stashed in product(uses, uses):
        chance, packs, stash, missed = uses[own] * uses[stashed], [own, 1], stashed + 1, False
        for meal, who in product(range(meals), range(2)):
            stash -= packs[who] <= meal
            has_eaten = packs[who] > meal or stash >= 0
            eats[meal][who] += chance * has_eaten
            missed |= not has_eaten
        all_eat += chance * (not missed)
    for meal in range(meals):
        assert larder.chances_to_eat(meal + 1) == pytest.approx(eats[meal])
    assert (larder.chance_to_feed_all(meals), larder.chances_to_eat(0)) == (
        pytest.approx(all_eat),
        [1, 1],
    )
