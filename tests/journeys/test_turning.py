"""A party can turn round as often as it likes, and is always the right way from either end."""

import pytest

from campaigns.actions import corrections
from journeys.actions import planning
from journeys.actions.travelling import arrive, turn_back, wait_a_day
from journeys.forms.planner import Planner
from tests.cast import by, told
from tests.journeys.trip import Trip, leg, no_tables, stock_up


@pytest.fixture
def trip(cast):
    """Three days out, on the first of Shade."""
    no_tables(cast)
    stock_up(cast, cast.veikko)
    free = {"corruption": "0"}
    trip = Trip(cast, leg("open", 2), leg("shade", 2, **free), leg("gloam", name="Maw", **free))
    for _ in range(3):
        trip.go()
    return trip


def ahead(trip):
    return trip.journey.heading, [str(each)[0] for each in trip.road.ahead]


def test_each_turn_takes_up_the_road_that_the_last_one_left(trip):
    trip.do(turn_back)
    trip.go()
    trip.do(wait_a_day)
    trip.do(turn_back)
    assert ahead(trip) == ("To the Belfry", list("SSM"))
    assert not trip.journey.ends_in_light
    trip.go()
    trip.go()
    trip.do(turn_back)
    assert ahead(trip) == ("Back to Harrow Sound", list("SSOO"))
    trip.do(turn_back)
    assert ahead(trip) == ("To the Belfry", ["M"])


def test_a_turn_that_was_undone_is_forgotten(trip, cast):
    trip.do(turn_back)
    trip.go()
    before = cast.state()
    corrections.undo(by(cast.gm), trip.do(turn_back))
    assert cast.state() == before
    trip.go()
    trip.do(turn_back)
    assert ahead(trip) == ("To the Belfry", list("OSSM"))


@pytest.mark.parametrize(
    ("shown", "known", "away"), [(0, 1, ""), (1, 2, ""), (None, 3, "3 days away")]
)
def test_turning_again_shows_players_no_more_than_they_knew(trip, cast, shown, known, away):
    if shown != 0:
        planning.show_road(by(cast.gm), trip.journey, shown)
    trip.do(turn_back)
    trip.go()
    assert told(trip.do(turn_back), cast.player) == f"The party turns again for the Belfry {away}"
    assert len(trip.road.known_ahead) == known


def test_the_way_back_leaves_out_the_days_that_were_walked_twice(trip, cast):
    trip.do(turn_back)
    trip.go()
    trip.do(turn_back)
    while trip.road.ahead:
        trip.go()
    trip.do(arrive)
    planner = Planner(cast.campaign, None, None)
    planner.reshape("back")
    legs = [(each.initial["ground"], each.initial["days"]) for each in planner.legs]
    assert legs == [("gloam", 1), ("shade", 2), ("open", 2)]


def test_a_place_reads_well_in_a_sentence(trip, cast):
    trip.change(*trip.as_planned(), origin="The hidden spring")
    assert told(trip.do(turn_back)) == "The party turns back for the hidden spring 3 days away"
    assert trip.journey.heading == "Back to the hidden spring"
