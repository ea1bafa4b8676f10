"""Food and light on the road."""

import pytest

from journeys.actions import planning
from rules.hindrances import Hindrance
from rules.rests import Rest
from sheets.actions import effects, harm, rests, stash, using
from sheets.models import Item, StashedItem
from tests.cast import by, change, corruption_of, fresh, told
from tests.journeys.trip import Trip, leg, provide


def test_the_last_ration_feeds_that_day_and_the_next_is_hungry(bare):
    provide(bare, bare.veikko, "Rations", "food", 4)
    trip = Trip(bare, leg("open", 5))
    trip.go(1)
    assert not fresh(bare.veikko).hindered
    assert "Veikko goes hungry" in told(trip.go())
    assert fresh(bare.veikko).hindrances == [Hindrance.WEAKENED]


def test_the_hungry_heal_nothing_until_a_day_on_which_they_eat(bare):
    trip, veikko = Trip(bare, leg("open", 5)), change(bare.veikko, hp=3)
    trip.go()
    rests.rest(by(bare.player), [veikko], Rest.PLAIN)
    provide(bare, veikko, "Rations", "food", 8)
    trip.go(5)
    assert (fresh(veikko).hp, fresh(veikko).hindered) == (3, {})
    trip.go(4, 5)
    assert fresh(veikko).hp == 7


@pytest.mark.parametrize("relief", ["a meal", "Light", "by hand"])
def test_hunger_ends_off_the_road_too(bare, relief):
    veikko = bare.veikko
    Trip(bare, leg("open")).go()
    if relief == "a meal":
        using.use_item(by(bare.player, 5), provide(bare, veikko, "Rations", "food", 8))
    elif relief == "Light":
        rests.rest(by(bare.player), [veikko], Rest.ENTER_LIGHT)
    else:
        effects.end_hunger(by(bare.player), veikko)
    assert (fresh(veikko).hunger, fresh(veikko).hindrances) == ("", [])


def test_a_meal_does_not_end_a_weakness_that_hunger_did_not_bring(bare):
    harm.add_hindrance(by(bare.gm), bare.veikko, Hindrance.WEAKENED)
    trip = Trip(bare, leg("open"), leg("light"))
    trip.go()
    trip.go()
    assert (fresh(bare.veikko).hunger, fresh(bare.veikko).hindrances) == ("", ["Weakened"])


def test_own_food_goes_before_the_stash_and_the_stash_can_run_out_midday(bare):
    provide(bare, bare.veikko, "Biscuit", "food")
    stash.add_to_stash(by(bare.gm), "Fish", 4)
    change(StashedItem.objects.get(), provision="food")
    trip = Trip(bare, leg("open", 2), party=[bare.veikko, bare.ansa])
    assert "Ansa uses Fish From the stash" in told(trip.go(3))
    assert not Item.objects.exists()
    second = told(trip.go(2))
    assert "Veikko uses the last of Fish" in second
    assert "Ansa goes hungry" in second


def test_the_largest_light_serves_everyone_unless_the_gm_picks_another(bare):
    candle = provide(bare, bare.veikko, "Candle", "light", 4)
    provide(bare, bare.ansa, "Lamp oil", "light", 8)
    trip = Trip(bare, leg("shade", 3, corruption="0"), party=[bare.veikko, bare.ansa])
    assert "Ansa uses Lamp oil" in told(trip.go(8))
    planning.pick_light(by(bare.gm), trip.journey, candle)
    assert "Veikko uses the last of Candle" in told(trip.go(1))
    assert "Ansa uses Lamp oil" in told(trip.go(8))


def test_with_no_light_corruption_is_the_higher_of_two_dice(bare):
    assert "The party has no light" in told(Trip(bare, leg("shade")).go(1, 3))
    assert corruption_of(bare.veikko) == (3, 0, 0)
