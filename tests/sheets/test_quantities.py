import re

import pytest

from campaigns.actions import corrections
from sheets.actions import gear, stash, using
from sheets.models import StashedItem
from tests.cast import Visitor, by, fresh, told
from tests.forms import submitted
from tests.world.things import place


def carried(character):
    return [item.full_name for item in character.items.all()]


@pytest.mark.parametrize(
    ("typed", "name", "quantity"),
    [
        ("3 x Rime shard", "Rime shard", 3),
        ("3x Rime shard", "Rime shard", 3),
        ("3×Rime shard", "Rime shard", 3),
        ("Rime shard x3", "Rime shard", 3),
        ("Rime shard (× 12)", "Rime shard", 12),
        ("2 x torches", "Torches", 2),
        ("2 seal knife", "Seal knife", 2),
        ("1 torch", "Torches", 1),
        ("2 ropes", "Rope", 2),
        ("50 feet of rope", "50 feet of rope", 1),
        ("2 xorn hides", "2 xorn hides", 1),
        ("2x4 plank", "2x4 plank", 1),
        ("Tinder box 2", "Tinder box 2", 1),
    ],
)
def test_a_quantity_is_read_as_people_type_it(cast, typed, name, quantity):
    Visitor(cast.player).send("sheets:quick_add", cast.veikko, name=typed)
    assert [(item.name, item.quantity) for item in cast.veikko.items.all()] == [(name, quantity)]


@pytest.mark.parametrize("typed", ["0 x Rope", "1000 x Rope"])
def test_an_impossible_quantity_gets_a_message(cast, typed):
    answer = Visitor(cast.player).send("sheets:quick_add", cast.veikko, name=typed)
    assert ("from 1 to 999 of Rope" in answer.text, carried(cast.veikko)) == (True, [])


def test_the_form_takes_a_quantity_in_the_name_and_a_price(cast):
    shard, player = cast.item(cast.veikko, "Shard"), Visitor(cast.player)
    form = submitted(player.text("sheets:edit_item", shard), name="3 x Rime shard", price="12")
    player.send("sheets:edit_item", shard, **form)
    assert carried(cast.veikko) == ["3 × Rime shard"]
    assert "orth 12 coins each" in player.text("sheets:sheet", cast.veikko)


def test_the_next_bundle_opens_when_one_is_used_up(cast):
    torches = cast.item(cast.veikko, "Torches", usage_die=4, full_usage_die=6, quantity=2)
    assert (torches.expected_uses, torches.is_running_out) == (2 + 5, False)
    assert "opens more Torches" in told(using.use_item(by(cast.player, 1), torches))
    assert carried(cast.veikko) == ["Torches Ud6"]


def test_one_more_and_one_fewer_stop_at_one(cast):
    shard, player = cast.item(cast.veikko, "Shard", quantity=2), Visitor(cast.player)
    player.send("sheets:quantity", shard, sign=-1)
    assert "Drop Shard to have none" in player.send("sheets:quantity", shard, sign=-1).text
    player.send("sheets:quantity", shard, sign=1, amount=4)
    assert fresh(shard).quantity == 5


def test_some_of_a_stack_are_given_unopened_and_join_their_like(cast):
    torches = cast.item(cast.veikko, "Torches", usage_die=4, full_usage_die=6, quantity=4)
    before = cast.state()
    first = gear.give_item(by(cast.player), torches, cast.ansa, 2)
    second = gear.give_item(by(cast.player), torches, cast.ansa, 1)
    assert "gives 2 × Torches Ud6 to Ansa" in told(first)
    assert (carried(cast.veikko), carried(cast.ansa)) == (["Torches Ud4"], ["3 × Torches Ud6"])
    for entry in (second, first):
        corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


def test_twenty_arrows_are_asked_about_wherever_they_are_typed(cast):
    player = Visitor(cast.player)
    asked = player.send("sheets:quick_add", cast.veikko, name="20 arrows").text
    assert re.findall(r'name="picked" value="(.+?)"', asked) == ["Arrows", "20 x Arrows"]
    assert "one bundle" in player.send("sheets:stash_add", cast.campaign, name="20 arrows").text
    loot = Visitor(cast.gm).send("world:page_loot", place(cast), things="20 arrows")
    assert ("one bundle" in loot.text, carried(cast.veikko)) == (True, [])
    player.send("sheets:quick_add", cast.veikko, name="20 arrows", picked="Arrows")
    assert carried(cast.veikko) == ["Arrows Ud8"]


def test_a_stack_that_was_split_joins_again(cast):
    torches = cast.item(cast.veikko, "Torches", usage_die=4, full_usage_die=6, quantity=4)
    player, before, entries = Visitor(cast.player), cast.state(), []
    assert "How many" in player.text("sheets:put_in_stash", torches)
    for quantity in (2, 1):
        player.send("sheets:put_in_stash", torches, quantity=quantity)
        entries.append(cast.last_entry())
    stashed = StashedItem.objects.get()
    assert (stashed.full_name, carried(cast.veikko)) == ("3 × Torches Ud6", ["Torches Ud4"])
    entries.append(stash.take_from_stash(by(cast.second), cast.ansa, stashed, 1))
    entries.append(gear.give_item(by(cast.player), torches, cast.ansa))
    entries.append(stash.take_from_stash(by(cast.second), cast.ansa, stashed))
    assert "takes 2 × Torches Ud6 from" in told(entries[-1])
    assert (carried(cast.veikko), carried(cast.ansa)) == ([], ["4 × Torches Ud4"])
    for entry in reversed(entries):
        corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


@pytest.mark.parametrize(
    ("one", "other"), [({"price": 10}, {"price": 90}), [{"usage_die": 4, "full_usage_die": 8}] * 2]
)
def test_things_of_different_worth_or_two_open_bundles_stay_apart(cast, one, other):
    cast.item(cast.ansa, "Amber", **one)
    gear.give_item(by(cast.player), cast.item(cast.veikko, "Amber", **other), cast.ansa)
    assert cast.ansa.items.count() == 2


def test_a_stack_goes_through_the_stash_whole(cast):
    stash.put_in_stash(by(cast.player), cast.item(cast.veikko, "Shard", quantity=3, price=12))
    stash.take_from_stash(by(cast.second), cast.ansa, StashedItem.objects.get())
    assert [(item.quantity, item.price) for item in cast.ansa.items.all()] == [(3, 12)]
