import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import corrections
from campaigns.models import Tag
from campaigns.refusals import AgainstTheRules, NotAllowed, Refused
from engine.log.reversal import InTheWay
from journeys.actions import calendar
from journeys.actions.travelling import arrive, end_journey, next_day, turn_back, wait_a_day
from journeys.models import Calendar
from tests.cast import by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight
from tests.journeys.trip import Trip, leg, provide


def today(cast):
    return Calendar.of(cast.campaign).day


def test_three_days_in_shade_and_then_a_night_on_open_ground(stocked):
    trip, veikko = Trip(stocked, leg("shade", 3), leg("open", 2)), stocked.veikko
    trip.go(2)
    trip.go(3)
    assert corruption_of(veikko) == (5, 0, 0)
    trip.go(1, 7)
    assert corruption_of(veikko) == (6, 1, 1)
    trip.go()
    assert corruption_of(veikko) == (6, 1, 1)
    trip.go()
    assert corruption_of(veikko) == (0, 1, 1)


def test_a_day_in_a_gloam_and_a_rest_there(stocked):
    trip = Trip(stocked, leg("gloam"), leg("open"))
    trip.go()
    trip.go(rest=True)
    assert corruption_of(stocked.veikko) == (0, 2, 0)


def test_light_sheds_on_entering_and_its_night_heals_and_cures(bare):
    veikko = change(bare.veikko, hp=2, temporary=5)
    trip = Trip(bare, leg("shade"), leg("light", 2))
    trip.go(1, 1, 7)
    trip.go()
    assert (corruption_of(veikko), fresh(veikko).hp, fresh(veikko).hindered) == ((0, 1, 1), 2, {})
    trip.go()
    assert (corruption_of(veikko), fresh(veikko).hp) == ((0, 1, 0), 12)


def test_a_leg_can_change_every_amount(stocked):
    veikko = change(stocked.veikko, hp=1)
    amounts = {"corruption": "1", "lasting": "permanent", "healing": "3", "rest_corruption": "2"}
    trip = Trip(stocked, leg("shade", 2, night="rest", **amounts))
    trip.go()
    trip.go()
    assert (corruption_of(veikko), fresh(veikko).hp) == ((0, 4, 0), 4)


def test_the_days_test_costs_those_who_fail_and_can_be_amended(stocked):
    ridge = leg("open", ability="DEX", modifier=-2, consequence="d6 damage")
    entry = Trip(stocked, ridge, party=[stocked.veikko, stocked.ansa]).go(8, 9, 5)
    assert "Ansa fails DEX: d6 damage" in told(entry)
    assert (fresh(stocked.veikko).hp, fresh(stocked.ansa).hp) == (12, 7)
    corrections.amend(by(stocked.gm), entry, {"amount": 2})
    assert (fresh(stocked.ansa).hp, today(stocked)) == (10, 1)


def test_a_day_leads_with_its_place_and_what_matters(stocked):
    trip = Trip(
        stocked, leg("shade", 2, name="The Grey Reach"), party=[stocked.veikko, stocked.ansa]
    )
    trip.go(1, 1)
    head, *rest = trip.go(1, 4).lines.seen_by(stocked.player)
    assert (head.tag, head.subject, head.text) == (Tag.DAY, "Day 2", "The Grey Reach")
    assert [line.text for line in rest[:2]] == [
        "All supplies hold",
        "Everyone gains 1 to 4 corruption",
    ]


def test_two_gms_end_a_day_once(stocked):
    trip = Trip(stocked, leg("open", 3))
    trip.go()
    next_day(by(stocked.gm), trip.journey, 1)
    with pytest.raises(Refused, match="Day 1 has already ended"):
        next_day(by(stocked.gm), trip.journey, 1)
    assert trip.journey.day == 2


def test_only_a_gm_moves_the_day_on(stocked):
    trip = Trip(stocked, leg("open", 3))
    trip.go()
    with pytest.raises(NotAllowed):
        next_day(by(stocked.player), trip.journey, 1)


@pytest.mark.parametrize(("in_light", "left"), [(True, 0), (False, 3)])
def test_arriving_enters_light_if_the_goal_is_in_it(stocked, in_light, left):
    trip = Trip(stocked, leg("shade"), ends_in_light=in_light)
    trip.go(3)
    with pytest.raises(Refused, match="last day"):
        trip.go()
    trip.do(arrive)
    assert corruption_of(stocked.veikko) == (left, 0, 0)
    kept = Calendar.of(stocked.campaign)
    assert (kept.day, kept.place, kept.on_the_road) == (1, "the Belfry", [])


def test_waiting_costs_a_day_and_gains_no_ground(stocked):
    trip = Trip(stocked, leg("shade"), leg("open"))
    trip.go(1)
    trip.do(wait_a_day, 2)
    assert (corruption_of(stocked.veikko), trip.road.last_day, today(stocked)) == ((3, 0, 0), 3, 2)
    with pytest.raises(Refused, match="still 1 day away"):
        trip.do(arrive)


def test_turning_back_retraces_the_days_so_far(stocked):
    trip = Trip(stocked, leg("open", 2), leg("shade", 3), leg("gloam"))
    for faces in ((), (), (1,)):
        trip.go(*faces)
    trip.do(turn_back)
    assert [each.ground for each in trip.road.known_ahead] == ["shade", "open", "open"]
    assert (trip.journey.heading, trip.journey.ends_in_light) == ("Back to Harrow Sound", True)


def test_the_journey_waits_for_a_fight(stocked):
    trip = Trip(stocked, leg("open", 2))
    trip.go()
    Fight.begun(stocked)
    with pytest.raises(AgainstTheRules, match="the journey waits"):
        trip.go()


def test_a_character_is_on_one_journey_at_a_time_even_through_undo(stocked):
    first, second = Trip(stocked, leg("open", 2)), Trip(stocked, leg("open", 2))
    first.go()
    with pytest.raises(Refused, match="Veikko is on another journey"):
        second.go()
    ended = first.do(end_journey)
    second.go()
    with pytest.raises(InTheWay):
        corrections.undo(by(stocked.gm), ended)


def test_journeys_under_way_together_share_the_campaigns_days(stocked):
    calendar.let_days_pass(by(stocked.gm), 10)
    north, south = (
        Trip(stocked, leg("open", 5)),
        Trip(stocked, leg("open", 5), party=[stocked.ansa]),
    )
    for trip in (north, south, north, south, north):
        trip.go()
    assert today(stocked) == 13
    calendar.let_days_pass(by(stocked.gm), 2)
    north.go()
    assert today(stocked) == 16


def test_a_day_takes_at_most_one_more_query_for_each_traveller(cast):
    def queries(*party):
        trip = Trip(cast, leg("shade", 2, corruption="1", has_events=False), party=list(party))
        for character in party:
            provide(cast, character, "Rations", "food", 8)
        provide(cast, party[0], "Lamp", "light")
        trip.go(*[5] * len(party), 1)
        with CaptureQueriesContext(connection) as captured:
            trip.go(*[5] * len(party), 1)
        return len(captured)

    four = [cast.character(cast.second, name) for name in "ABCD"]
    assert queries(*four) - queries(cast.veikko) <= 3
