"""The rest of the product goes by where a character is."""

import pytest

from campaigns.actions import corrections
from encounters.models import Creature, Encounter
from journeys.actions.travelling import arrive
from rules.rests import Rest
from sheets.actions import rests
from sheets.models import Call
from tests.cast import Visitor, by, told
from tests.forms import submitted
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
