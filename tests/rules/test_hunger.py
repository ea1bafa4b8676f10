import pytest

from rules.hindrances import Hindrance
from rules.hunger import Hunger


@pytest.mark.parametrize(
    ("before", "after_the_meal"),
    [
        ({}, {}),
        ({"Weakened": 2, "Prone": None}, {"Prone": None}),
        ({"Weakened": None}, {"Weakened": None}),
    ],
)
def test_a_meal_ends_only_the_weakness_that_hunger_brought(before, after_the_meal):
    hunger, hindered = Hunger.FED, before
    for _ in range(2):
        hunger, hindered = hunger.after_no_food(hindered)
        assert (hindered["Weakened"], hunger.heals_by_resting) == (None, False)
    assert hunger.after_a_meal(hindered) == (Hunger.FED, after_the_meal)


def test_only_a_lasting_weakness_bears_on_hunger():
    weakened, hungry = Hindrance.WEAKENED, Hunger.HUNGRY
    assert hungry.after_gaining(weakened, None) is Hunger.ALREADY_WEAK
    assert hungry.after_gaining(weakened, 2) is hungry.after_losing(Hindrance.PRONE) is hungry
    assert Hunger.FED.after_gaining(weakened, None) is hungry.after_losing(weakened) is Hunger.FED
