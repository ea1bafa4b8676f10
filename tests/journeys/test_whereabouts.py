"""The rest of the product goes by where a character is."""

import pytest

from campaigns.actions import corrections
from encounters.models import Creature, Encounter
from journeys.actions.calendar import let_days_pass
from journeys.actions.travelling import arrive
from rules.rests import Rest
from sheets.actions import out_of_action, rests
from sheets.models import Call, Companion
from tests.cast import Visitor, by, change, fresh, told
from tests.community.town import make_home
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.journeys.ruin import Ruin
from tests.journeys.trip import Trip, leg
from world.actions import shop
from world.models import Shop


def on_the_road(cast, ground, **plan):
    trip = Trip(cast, leg(ground, corruption="0"), **plan)
    trip.go()
    return trip


def rest_offered(member, name, *args, **query):
    return submitted(Visitor(member).text(name, *args, **query))["kind"]


@pytest.mark.parametrize(
    ("ground", "rest"),
    [("light", "light"), ("open", "rest"), ("shade", "gloam"), ("gloam", "gloam")],
)
def test_a_rest_starts_from_the_ground_underfoot(stocked, ground, rest):
    assert rest_offered(stocked.player, "sheets:rest", stocked.veikko) == ["rest"]
    on_the_road(stocked, ground)
    assert rest_offered(stocked.player, "sheets:rest", stocked.veikko) == [rest]
    assert rest_offered(stocked.second, "sheets:rest", stocked.ansa) == ["light"]


def test_a_party_rests_by_its_ground_only_if_all_stand_on_it(stocked):
    trip = on_the_road(stocked, "gloam", ends_in_light=True)
    dialog = (stocked.gm, "sheets:party_rest", stocked.campaign)
    assert rest_offered(*dialog) == ["rest"]
    assert rest_offered(*dialog, characters=stocked.veikko.pk) == ["gloam"]
    trip.do(arrive)
    assert rest_offered(*dialog) == ["light"]


def test_a_rest_in_the_shade_is_not_told_as_one_in_a_gloam(stocked):
    on_the_road(stocked, "shade")
    said = told(rests.rest(by(stocked.player), [stocked.veikko], Rest.IN_GLOAM))
    assert ("rests in the Shade" in said, "Gloam" in said) == (True, False)


def test_both_ways_to_rest_in_the_shade_state_their_price(stocked):
    Trip(stocked, leg("shade", 2, corruption="0")).go()
    screen = Visitor(stocked.gm).text("encounters:screen", stocked.campaign)
    for choice in ("Rest, then go on", "Rest, then wait a day"):
        assert f"{choice} <small>+1 permanent</small>" in screen


def test_whoever_stayed_in_town_is_in_no_fight_on_the_road(stocked):
    on_the_road(stocked, "open")
    wolf = Creature.objects.get(name="Drift wolf")
    Visitor(stocked.gm).send("encounters:pick_a_fight", stocked.veikko, creature=wolf.pk, count="1")
    assert [str(each) for each in Encounter.objects.get().present()] == ["Veikko", "Drift wolf"]


@pytest.mark.parametrize(("picked", "called"), [((), "Veikko"), (("ansa",), "Ansa")])
def test_an_events_test_falls_on_its_travellers_unless_someone_is_picked(stocked, picked, called):
    Visitor(stocked.gm).send(
        "world:follow",
        stocked.campaign,
        to="WIS or d4 damage",
        travellers=stocked.veikko.pk,
        characters=[getattr(stocked, name).pk for name in picked],
    )
    assert Call.objects.get().character.name == called


def test_a_shop_on_the_road_stays_behind(stocked):
    trip = Trip(stocked, leg("light"), leg("open"), party=[stocked.veikko, stocked.ansa])
    trip.go()
    shop.open_shop(by(stocked.gm), "Stall", {"Rope": 2})
    moved_on = trip.go()
    assert not Shop.objects.exists()
    corrections.undo(by(stocked.gm), moved_on)
    assert Shop.objects.exists()


TIME_PASSES = {
    "a rest": lambda cast: rests.rest(by(cast.player), [cast.veikko], Rest.IN_LIGHT),
    "a turn": lambda cast: Ruin(cast, ground="open").go("Hall"),
    "a day on the road": lambda cast: Trip(cast, leg("open")).go(),
    "a day in town": lambda cast: let_days_pass(by(cast.gm), 1),
}


@pytest.mark.parametrize("time", TIME_PASSES)
def test_only_timed_hindrances_end_when_time_passes(stocked, time):
    hindered = {"Prone": None, "Stuck": 2}
    dog = Companion.objects.create(
        campaign=stocked.campaign, character=stocked.veikko, name="Sisu", hp=4, max_hp=4
    )
    bodies = [stocked.veikko, dog]
    for body in bodies:
        change(body, hindered=hindered)
    entry = TIME_PASSES[time](stocked)
    assert [fresh(body).hindered for body in bodies] == [{"Prone": None}] * 2
    corrections.undo(by(stocked.gm), entry)
    assert [fresh(body).hindered for body in bodies] == [hindered] * 2


def test_a_fight_counts_its_own_rounds_while_days_pass_for_others(stocked):
    Fight.begun(stocked)
    change(stocked.veikko, hindered={"Stuck": 2})
    let_days_pass(by(stocked.gm), 1)
    assert fresh(stocked.veikko).hindered == {"Stuck": 2}


@pytest.mark.parametrize(
    ("cost", "spoils"), [("Weakened", True), ("Weakened for 2 rounds", False), ("Prone", True)]
)
def test_a_forecast_counts_only_the_hindrances_that_outlast_a_day(stocked, cost, spoils):
    trip = Trip(stocked, leg("open", 2, ability="CON", consequence=cost))
    assert trip.road.to_forecast(trip.road.ahead)[0].test.spoils is spoils


def test_in_a_home_whoever_is_not_on_the_road_is_in_town(stocked):
    trip = on_the_road(stocked, "gloam", ends_in_light=False)
    make_home(stocked)

    def header():
        sheet = Visitor(stocked.player).text("sheets:sheet", stocked.veikko)
        return sheet.partition("sheet__sky")[2].partition("</header>")[0].lower()

    assert ("day 1" in header(), "in town" in header()) == (True, False)
    trip.do(arrive)
    assert ("belfry" in header(), header().count("in town")) == (False, 1)
    assert rest_offered(stocked.player, "sheets:rest", stocked.veikko) == ["light"]


def test_the_dead_of_a_home_are_not_in_town(cast):
    player = Visitor(make_home(cast).player)
    assert "In town" in player.text("sheets:sheet", cast.veikko)
    out_of_action.confirm_death(by(cast.gm), change(cast.veikko, hp=0, fate="dying"))
    assert "In town" not in player.text("sheets:sheet", cast.veikko)
