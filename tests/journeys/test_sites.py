"""Making a site and exploring it."""

import io

import pytest

from archive.transfer import campaign as campaign_file
from campaigns.actions import campaign, corrections
from campaigns.models import RollTable
from campaigns.refusals import AgainstTheRules, Refused
from encounters.actions import running
from journeys.actions import exploring, mapping
from journeys.actions.exploring import rest_in_site, search_room, wait_a_turn
from journeys.models import Site
from rules.journeys import Ground
from sheets import whereabouts
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.journeys.ruin import Ruin
from tests.journeys.trip import Trip, leg, provide
from tests.live.pages import Page as OpenPage
from world.actions import pages
from world.models import Page


def test_seven_turns_in_shade_with_light_take_two_tolls(cast):
    """The rules' worked example. Rolling more dice than are given would fail it."""
    torches = provide(cast, cast.veikko, "Torches", "light", 8)
    food = provide(cast, cast.ansa, "Rations", "food", 4)
    ruin = Ruin(cast, party=[cast.veikko, cast.ansa], event_up_to=2)
    ruin.go("Hall")
    ruin.do(search_room)
    ruin.go("Gate", 2, 3)
    ruin.do(wait_a_turn)
    ruin.go("Hall")
    ruin.do(wait_a_turn, 1, 6)
    ruin.go("Well")
    assert (ruin.site.turn, fresh(torches).usage_die, fresh(food).usage_die) == (7, 4, 4)
    assert corruption_of(cast.veikko) == corruption_of(cast.ansa) == (2, 0, 0)


@pytest.mark.parametrize(
    ("plan", "is_lit", "faces", "gained"),
    [
        ({"ground": "shade"}, False, (), 2),
        ({"ground": "gloam"}, True, (3,), 3),
        ({"ground": "gloam"}, False, (2,), 4),
        ({"ground": "open"}, False, (), 0),
        ({"ground": "open", "corruption": "1"}, False, (), 1),
        ({"corruption": "0"}, False, (), 0),
        ({"dark_factor": 5}, False, (), 5),
        ({"waiting_turns": 7}, True, (), 2),
        ({"toll_every": 4}, True, (), 0),
    ],
)
def test_what_a_toll_costs(cast, plan, is_lit, faces, gained):
    if is_lit:
        provide(cast, cast.veikko, "Rime lamp", "light")
    Ruin(cast, **{"waiting_turns": 3, **plan}).do(wait_a_turn, *faces)
    assert (corruption_of(cast.veikko), corruption_of(cast.ansa)) == ((gained, 0, 0), (0, 0, 0))


def test_an_event_on_a_1_or_2_goes_to_the_gm(cast):
    rows = [{"low": 1, "high": 4, "name": "A bell tolls"}]
    table = RollTable.objects.create(campaign=cast.campaign, name="Bells", dice="d4", rows=rows)
    ruin = Ruin(cast, ground="open", toll_every=1, event_up_to=2, event_table=table.pk)
    assert "A bell tolls" not in told(ruin.do(wait_a_turn, 3))
    entry = ruin.do(wait_a_turn, 2, 1)
    assert "A bell tolls" in told(entry)
    assert "event" not in told(entry, cast.player)
    assert "Bells" not in told(entry, cast.player)


def test_a_fight_takes_a_turn_as_it_ends_and_undo_gives_it_back(cast):
    ruin = Ruin(cast, toll_every=1)
    fight = Fight.begun(cast)
    with pytest.raises(AgainstTheRules, match="in a fight"):
        ruin.go("Hall")
    before = cast.state()
    ended = running.end(by(cast.gm), fight.encounter)
    assert (ruin.site.turn, corruption_of(cast.veikko)) == (1, (2, 0, 0))
    corrections.undo(by(cast.gm), ended)
    assert cast.state() == before


def test_ways_that_are_hidden_locked_or_one_way(cast):
    ruin = Ruin(cast, ground="open")
    with pytest.raises(AgainstTheRules, match="no way that leads"):
        ruin.go("Well")
    ruin.go("Hall")
    assert "finds" not in told(ruin.do(search_room, finds=False))
    assert "finds a hidden way (Loose stone)" in told(ruin.do(search_room), cast.player)
    with pytest.raises(AgainstTheRules, match="Loose stone is locked"):
        ruin.go("Vault")
    exploring.unlock_way(by(cast.gm), ruin.way("Loose stone"))
    for title in ("Vault", "Hall", "Well"):
        ruin.go(title)
    with pytest.raises(AgainstTheRules, match="no way that leads"):
        ruin.go("Hall")
    ruin.go("Hall", anyway=True)
    assert (ruin.site.here, ruin.site.turn) == (ruin["Hall"].pk, 7)


def test_two_gms_who_press_together_spend_one_turn(cast):
    ruin = Ruin(cast)
    ruin.go("Hall")
    with pytest.raises(Refused, match="turn 1 by now"):
        wait_a_turn(by(cast.gm), ruin.site, 0)


@pytest.mark.parametrize(
    ("plan", "faces", "hp", "corruption"),
    [
        ({"ground": "light"}, (), 12, (0, 0, 0)),
        ({"ground": "open"}, (3,), 5, (0, 0, 0)),
        ({"ground": "shade"}, (3,), 5, (1, 1, 0)),
        ({"ground": "gloam", "healing": "4", "rest_corruption": "2"}, (), 6, (1, 2, 0)),
    ],
)
def test_a_rest_is_a_rest_on_that_ground(cast, plan, faces, hp, corruption):
    ruin = Ruin(cast, **plan)
    change(cast.veikko, hp=2, temporary=1)
    ruin.do(rest_in_site, *faces)
    assert (fresh(cast.veikko).hp, corruption_of(cast.veikko)) == (hp, corruption)
    assert whereabouts.ground_under([cast.veikko]) is Ground(plan["ground"])
    assert whereabouts.beside(cast.veikko, [cast.ansa]) == []


def test_a_journey_waits_for_those_in_a_site(cast):
    Ruin(cast)
    with pytest.raises(AgainstTheRules, match="Veikko is still in The Belfry"):
        Trip(cast, leg("open")).go()


def test_stepping_outside_dodges_no_toll(cast):
    ruin = Ruin(cast, going_turns=2)
    ruin.go("Hall")
    exploring.leave_site(by(cast.gm), ruin.site)
    exploring.enter_site(by(cast.gm), ruin.site, [cast.veikko])
    assert (ruin.site.here, ruin["Hall"].found) == (ruin["Gate"].pk, True)
    assert "The toll is taken" in told(ruin.do(wait_a_turn))


@pytest.mark.both_databases
def test_every_step_keeps_open_pages_fresh_and_undoes_exactly(cast):
    campaign.set_room_link(by(cast.gm), is_open=True)
    ruin, gm = Ruin(cast, picture=True), cast.gm
    watched = [
        OpenPage(gm, "encounters:screen", cast.campaign, page=ruin.site.page_id),
        OpenPage(cast.player, "sheets:sheet", cast.veikko),
        OpenPage(None, "encounters:room", fresh(cast.campaign).room_link),
    ]
    done = []
    for step in (
        lambda: ruin.go("Hall"),
        lambda: ruin.do(search_room),
        lambda: mapping.change_room(by(gm), ruin["Hall"], {"x": 400}, is_entrance=True),
        lambda: ruin.go("Well"),
        lambda: pages.delete_page(by(gm), ruin["Well"].page),
        lambda: ruin.go("Gate"),
        lambda: pages.delete_page(by(gm), ruin.site.page),
    ):
        done.append((cast.state(), step()))
        for page in watched:
            page.listen()
            page.assert_is_fresh(told(done[-1][1]))
    for before, entry in reversed(done):
        corrections.undo(by(gm), entry)
        assert cast.state() == before


def test_a_site_moves_with_its_campaign(cast):
    ruin, file = Ruin(cast, picture=True), io.BytesIO()
    ruin.go("Hall")
    campaign_file.write(cast.gm, file)
    campaign_file.read(io.BytesIO(file.getvalue()), cast.outsider)
    copy = Site.objects.exclude(pk=ruin.pk).get()
    assert (str(copy.rooms.get(pk=copy.here)), copy.turn, copy.ways.count()) == ("Hall", 1, 3)
    assert copy.explorers != ruin.site.explorers


def test_a_gm_makes_and_edits_a_site_through_its_forms(cast):
    gm = Visitor(cast.gm)

    def save(name, row, /, **typed):
        return gm.send(name, row, **submitted(gm.text(name, row)) | typed)

    save("journeys:new_site", cast.campaign, title="The Barrow", ground="gloam")
    site = Site.objects.get()
    for title in ("Mouth", "Crypt"):
        save("journeys:add_room", site, target=title)
    mouth, crypt = site.rooms.all()
    assert "a room of The Barrow already" in save("journeys:add_room", site, target="crypt").text
    assert "another room" in save("journeys:add_way", site, start=mouth.pk, end=mouth.pk).text
    save("journeys:change_way", site.ways.get(), name="Slab", locked="on")
    save("journeys:change_room", crypt, is_entrance="on")
    save("journeys:change_site", site, toll_every=2)
    assert (site.ways.get().description, site.rooms.first()) == ("Slab · Locked", crypt)
    assert fresh(site).terms == "Gloam · A toll every 2 turns: d4 temporary corruption"
    gm.send("journeys:remove_room", mouth)
    assert (site.ways.count(), Page.objects.filter(title="Mouth").count()) == (0, 1)
