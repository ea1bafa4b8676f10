import pytest

from campaigns.refusals import AgainstTheRules, Refused
from sheets.actions import gear, stash, using
from sheets.models import Stash, StashedItem
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.forms import submitted
from tests.live.pages import Page, listen


def test_typing_a_usage_die_makes_one_that_steps_down_and_refills(cast):
    player = Visitor(cast.player)
    player.send("sheets:quick_add", cast.veikko, name="Candles Ud6")
    candles = cast.veikko.items.get(name="Candles")
    assert "About 5 uses left" in player.text("sheets:sheet", cast.veikko)
    sizes = [
        (using.use_item(by(cast.player, face), candles), fresh(candles).usage_die)[1]
        for face in (3, 2, 1)
    ]
    assert sizes == [6, 4, 0]
    assert "Refill Candles" in player.text("sheets:sheet", cast.veikko)
    with pytest.raises(AgainstTheRules, match="used up"):
        using.use_item(by(cast.player), candles)
    gear.refill(by(cast.player), candles)
    assert fresh(candles).usage_die == 6


def test_a_bad_usage_die_gets_a_message(cast):
    response = Visitor(cast.player).send("sheets:quick_add", cast.veikko, name="Candles Ud7")
    assert (response.status_code, cast.veikko.items.count()) == (422, 0)
    assert "Ud4, Ud6" in response.text


def test_casting_a_spell_resolves_everything_in_one_entry(cast):
    spell = cast.item(
        cast.veikko, "Lance", kind="feature", ability="CHA", damage="d8", cost="d4", uses_per_rest=1
    )
    change(cast.veikko, temporary=3)
    text = told(using.use_item(by(cast.player, 1, 3, 4, 20), spell))
    for part in (
        "critical",
        "deals 11 damage",
        "0 of 1 uses left",
        "reaches the threshold",
        "Half Gone",
    ):
        assert part in text
    with pytest.raises(AgainstTheRules, match="no uses"):
        using.use_item(by(cast.player), spell)


def test_a_failed_spell_still_costs(cast):
    spell = cast.item(cast.veikko, "Mend", kind="feature", ability="CHA", healing="d8", cost="2")
    using.use_item(by(cast.player, 19), spell, [change(cast.ansa, hp=1)])
    assert (fresh(cast.ansa).hp, fresh(cast.veikko).temporary) == (1, 2)


def test_the_use_that_empties_a_supply_still_heals(cast):
    bandages = cast.item(cast.veikko, "Bandages", usage_die=4, healing="d4")
    using.use_item(by(cast.player, 3, 1), bandages, [change(cast.ansa, hp=1)])
    assert (fresh(cast.ansa).hp, fresh(bandages).usage_die) == (4, 0)


def test_binding_costs_permanent_corruption_once(cast):
    tooth = cast.item(cast.veikko, "Tooth", binding_cost="2")
    using.bind(by(cast.player), tooth)
    with pytest.raises(Refused):
        using.bind(by(cast.player), tooth)
    assert corruption_of(cast.veikko) == (0, 2, 0)


def test_outside_a_fight_a_shot_marks_ammunition_for_one_roll(cast):
    gear.add_by_name(by(cast.player), cast.veikko, "hunting BOW", None)
    gear.add_by_name(by(cast.player), cast.veikko, "Arrows", 12)
    bow, arrows = cast.veikko.items.all()
    assert "hits with Hunting bow 10 against DEX 10" in told(
        using.use_item(by(cast.player, 10, 4), bow)
    )
    using.use_item(by(cast.player, 11), bow)
    assert (fresh(arrows).fired, fresh(arrows).usage_die) == (True, 12)
    using.roll_ammunition(by(cast.player, 2), arrows)
    assert (fresh(arrows).fired, fresh(arrows).usage_die) == (False, 8)


def test_giving_an_item_refreshes_both_sheets_and_unlinks_it(cast):
    arrows = cast.item(cast.veikko, "Arrows", usage_die=8)
    bow = cast.item(cast.veikko, "Bow", ammunition=arrows)
    sheets = [Page(cast.gm, "sheets:sheet", each) for each in (cast.veikko, cast.ansa)]
    gear.give_item(by(cast.player), arrows, cast.ansa)
    assert (fresh(arrows).character, fresh(bow).ammunition) == (cast.ansa, None)
    listen(sheets)
    assert [f"item-{arrows.pk}" in sheet.html for sheet in sheets] == [False, True]


def test_items_keep_the_players_order(cast):
    *_, last = (cast.item(cast.veikko, name) for name in "CAB")
    gear.move_item(by(cast.player), last, up=True)
    assert [item.name for item in cast.veikko.items.all()] == list("CBA")


def test_saving_an_open_form_does_not_undo_a_roll_made_meanwhile(cast):
    torches, player = cast.item(cast.veikko, "Torches", usage_die=8), Visitor(cast.player)
    opened = player.text("sheets:edit_item", torches)
    using.use_item(by(cast.gm, 1), torches)
    player.send("sheets:edit_item", torches, **submitted(opened, notes="Pitch pine"))
    assert (fresh(torches).notes, fresh(torches).usage_die) == ("Pitch pine", 6)


def test_the_stash_passes_things_and_coins_between_characters(cast):
    torches = cast.item(cast.veikko, "Torches", usage_die=4, full_usage_die=8, notes="Damp")
    stash.put_in_stash(by(cast.player), torches)
    stash.take_from_stash(by(cast.second), cast.ansa, StashedItem.objects.get())
    assert cast.ansa.items.values_list("usage_die", "full_usage_die", "notes").get() == (
        4,
        8,
        "Damp",
    )
    purse = Stash.objects.get()
    stash.move_coins(by(cast.player), change(cast.veikko, coins=10), purse, 7)
    with pytest.raises(Refused, match="has 7 coins"):
        stash.move_coins(by(cast.second), cast.ansa, purse, -8)
    assert [row.coins for row in map(fresh, (cast.veikko, purse, cast.ansa))] == [3, 7, 0]


def test_a_bow_takes_up_new_arrows_of_the_same_name(cast):
    old = cast.item(cast.veikko, "Arrows", usage_die=0)
    bow = cast.item(cast.veikko, "Bow", ammunition=old)
    gear.add_by_name(by(cast.player), cast.veikko, "Arrows", 8)
    assert fresh(bow).supply_among(cast.veikko.items.all()).usage_die == 8
