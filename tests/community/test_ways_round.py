"""Approval and reserved edits hold, whichever ordinary control a member tries."""

import pytest

from campaigns.actions import campaign, corrections
from campaigns.refusals import NotAllowed, Refused
from community import evidence, running
from community.actions import homes, reviews
from community.models import Game, Review
from sheets.actions import characters, companions, corruption, creation, effects, gear, stash
from sheets.models import Stash, StashedItem
from tests.cast import Visitor, by, fresh, url
from tests.community.town import Outing, make_home
from world.actions import clocks


@pytest.fixture
def marked(cast):
    """Edits are reserved, and Veikko has one of each thing that a player might wish away."""
    gm, veikko = cast.gm, cast.veikko
    corruption.write_stigma(by(gm), veikko, {"name": "Slow Heart", "does": "-2 to DEX tests"})
    effects.add_effect(by(gm), veikko, "Cursed", "-2 to STR tests")
    companions.add_companion(by(gm), veikko, {"name": "Sisu", "max_hp": 6})
    clocks.add_clock(by(gm), veikko, "A new sled", 6)
    gear.add_item(by(gm), veikko, {"name": "Shard", "quantity": 3})
    return make_home(cast, players_edit_sheets=False)


def test_stigmas_effects_and_projects_are_reserved_too(marked):
    me, veikko = marked.player, fresh(marked.veikko)
    stigma, clock = veikko.stigmas.get(), veikko.clocks.get()
    for attempt in (
        lambda: corruption.write_stigma(by(me), veikko, {"name": "Might", "does": "+5 to STR"}),
        lambda: corruption.rewrite_stigma(by(me), stigma, {"does": ""}),
        lambda: corruption.cure_stigma(by(me), stigma),
        lambda: effects.end_effect(by(me), veikko, veikko.effects[0]["id"]),
        lambda: clocks.tick_clock(by(me), clock, 1),
        lambda: clocks.edit_clock(by(me), clock, {"segments": 4}),
        lambda: clocks.remove_clock(by(me), clock),
    ):
        with pytest.raises(NotAllowed, match="only a GM"):
            attempt()
    corruption.rewrite_stigma(by(me), stigma, {"name": "Cold Heart", "signs": "Blue lips"})
    companions.edit_companion(by(me), veikko.companions.get(), {"name": "Halla"})
    assert (fresh(stigma).name, veikko.companions.get().name) == ("Cold Heart", "Halla")


def test_a_player_is_offered_no_control_that_is_reserved(marked):
    veikko = marked.veikko
    stigma, shard = veikko.stigmas.get(), veikko.items.get()
    player, organiser = Visitor(marked.player), Visitor(marked.gm)
    for page, row, kept, reserved in (
        ("sheets:sheet", veikko, "A new sled", ["End Cursed", "Advance A new sled"]),
        ("sheets:character:hinder", veikko, "Cursed", ["Put on an effect", "End Cursed"]),
        ("sheets:stigma", stigma, url("sheets:edit_stigma", stigma), ["Cure by"]),
        ("sheets:edit_stigma", stigma, 'name="signs"', ['name="does"']),
        ("sheets:edit_companion", veikko.companions.get(), 'name="name"', ['name="max_hp"']),
        ("sheets:item", shard, "One fewer", ["One more"]),
    ):
        own, whole = player.text(page, row), organiser.text(page, row)
        assert kept in own
        assert [(each in own, each in whole) for each in reserved] == [(False, True)] * len(
            reserved
        )


@pytest.mark.parametrize("rule", ["players_edit_sheets", "players_level_up"])
def test_a_typed_in_character_waits_wherever_something_is_reserved(cast, rule):
    home = make_home(cast, **{rule: False})
    home.character(home.player, "Croesus", coins=5000, level=9)
    creation.create_character(by(home.player, *[1] * 60), "Rolled")
    assert [str(each.character) for each in Review.objects.all()] == ["Croesus"]


def test_a_character_made_in_a_game_cannot_pass_on_what_was_typed(cast):
    outing = Outing(make_home(cast, players_edit_sheets=False))
    mule = cast.character(outing.player, "Mule", coins=5000)
    crown, purse = cast.item(mule, "Crown"), Stash.objects.get(campaign=outing.gm.campaign)
    with pytest.raises(Refused, match="cannot trade"):
        gear.give_item(by(outing.player), crown, outing.veikko)
    with pytest.raises(Refused, match="cannot trade"):
        stash.move_coins(by(outing.player), mule, purse, 5000)
    gear.give_item(by(outing.gm), crown, outing.veikko)


def test_undo_does_not_bring_back_what_was_hidden_from_the_review(cast):
    home = make_home(cast, needs_approval=True)
    kaisa = home.character(home.player, "Kaisa", coins=5000)
    hidden = characters.change_coins(by(home.player), kaisa, -4990)
    reviews.accept_character(by(home.gm), kaisa.review, evidence.latest_edit(kaisa))
    corrections.undo(by(home.player), characters.change_coins(by(home.player), kaisa, -1))
    with pytest.raises(Refused, match="before the character was accepted"):
        corrections.undo(by(home.player), hidden)
    assert fresh(kaisa).coins == 10


@pytest.mark.parametrize("how", ["called off", "deleted"])
def test_the_stash_of_a_game_that_never_set_out_stays_in_its_prep(cast, how):
    home = make_home(cast, players_edit_sheets=False)
    gm = running.post(by(home.second), {"name": "Out"})
    characters.change_coins(by(gm), Stash.objects.get(campaign=gm.campaign), 5000)
    stash.add_to_stash(by(gm), "The lost crown", None)
    if how == "deleted":
        campaign.delete_campaign(by(gm))
    else:
        running.end(by(home.second), Game.objects.get())
    assert Stash.objects.get(campaign=home.campaign).coins == 0
    assert StashedItem.objects.get().campaign == gm.campaign


def test_a_home_that_becomes_plain_keeps_no_rule_that_it_could_not_lift(cast):
    home = make_home(cast, players_edit_sheets=False, needs_approval=True, ud10=True)
    home.character(home.player, "Kaisa")
    homes.set_home(by(home.gm), is_home=False)
    assert (fresh(home.campaign).changed_rules, Review.objects.count()) == ({"ud10": True}, 0)
