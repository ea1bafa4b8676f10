"""A player's undo goes the same way whatever a GM has done out of their sight."""

import pytest

from campaigns.actions import corrections
from campaigns.models.notes import version_of
from encounters.actions import bestiary
from engine.log.reversal import InTheWay
from rules.abilities import Ability
from sheets.actions import ability_tests, gear, stash, using, whispers
from sheets.models import Character, Item, StashedItem
from tests.cast import by, fresh, told
from tests.encounters.fight import Fight
from tests.world.things import bell, clock, hide, place, sell
from world.actions import pages, pictures, shop, showing
from world.models import Page, Pin

SECRET = "zanzibar"


def undone(cast, entry):
    """What the GMs read of the player's undo. The player reads one line."""
    undo = corrections.undo(by(cast.player), entry)
    (line,) = told(undo, cast.player).splitlines()
    assert line.startswith("player undoes: ")
    assert SECRET not in line
    assert list(undo.undoes.all()) == [entry]
    return told(undo)


def own_page(cast):
    entry = pages.write_page(by(cast.player), "Diary", text="Day one")
    return Page.objects.get(title="Diary"), entry


def test_a_new_item_goes_and_the_gms_are_given_back_their_note(cast):
    rope, added = cast.item(cast.veikko, "Rope"), cast.last_entry()
    gear.edit_item(by(cast.gm), rope, {"gm_note": SECRET})
    assert SECRET in undone(cast, added)
    assert not Item.objects.filter(pk=rope.pk).exists()


def test_a_thing_goes_back_to_the_stash_after_its_nature_was_edited(cast):
    stash.put_in_stash(by(cast.player), bell(cast, cost="d4"))
    taken = stash.take_from_stash(by(cast.player), cast.veikko, StashedItem.objects.get())
    gear.edit_item(by(cast.gm), cast.veikko.items.get(), {"notes": SECRET})
    assert SECRET in undone(cast, taken)
    assert StashedItem.objects.get().truth.cost == "d4"


@pytest.mark.parametrize("also", [{}, {"price": 7}])
def test_a_purchase_leaves_its_stack_and_the_note_stays(cast, also):
    ware = sell(cast, Rope=0)["Rope"]
    shop.buy(by(cast.player), cast.veikko, ware)
    bought, rope = shop.buy(by(cast.player), cast.veikko, ware), cast.veikko.items.get()
    gear.edit_item(by(cast.gm), rope, {"gm_note": SECRET, **also})
    undone(cast, bought)
    assert (fresh(rope).quantity, fresh(rope).gm_note) == (1, SECRET)


def test_a_use_is_taken_back_and_the_new_nature_stays(cast):
    cast.house_rules(players_undo_rolls=True)
    item = bell(cast, usage_die=6, cost="1")
    used = using.use_item(by(cast.player, 1), item)
    gear.edit_item(by(cast.gm), item, {"notes": SECRET})
    assert "A black bell stays as a GM set it" in undone(cast, used)
    assert (fresh(item).truth.notes, fresh(cast.veikko).temporary) == (SECRET, 0)


def test_a_new_page_goes_with_all_that_a_gm_hid_on_it(cast):
    page, written = own_page(cast)
    gm, long = by(cast.gm), f"{SECRET} " * 5000
    pages.edit_page(gm, page, {"gm_text": long}, {"gm_text": version_of("")})
    pages.pin_page(by(cast.gm), page, is_pinned=True)
    pictures.add_pin(by(cast.gm), place(cast), page, 1, 1)
    showing.show_to_players(by(cast.gm), page, [cast.second])
    clock(cast, page, "The debt", is_shown=False)
    hide(cast, page, "Crossbow")
    gms_read = undone(cast, written)
    assert gms_read.count(SECRET) >= 4998
    assert all(each in gms_read for each in ("The debt", "the loot of Diary"))
    assert not Page.objects.filter(pk=page.pk).exists()


def test_a_deleted_page_comes_back_though_a_hidden_map_of_it_has_gone(cast):
    (page, _), chart = own_page(cast), place(cast)
    pictures.add_pin(by(cast.gm), chart, page, 1, 1)
    deleted = pages.delete_page(by(cast.player), page)
    pages.delete_page(by(cast.gm), chart)
    undone(cast, deleted)
    assert (fresh(page).text, Pin.objects.count()) == ("Day one", 0)


def test_a_new_character_is_unmade_after_secret_rolls_and_clocks(cast):
    tove, made = cast.character(cast.player, "Tove"), cast.last_entry()
    ability_tests.roll_test(by(cast.gm, 4, secret=True), tove, Ability.WIS)
    clock(cast, tove, SECRET, is_shown=False)
    undone(cast, made)
    assert not Character.objects.filter(pk=tove.pk).exists()


def test_a_hit_is_taken_back_and_a_foe_keeps_the_hp_that_the_gm_set(cast):
    cast.house_rules(players_undo_rolls=True)
    fight = Fight.begun(cast)
    hit = fight.attack("Veikko", "Husk", 5, 3)
    bestiary.edit_foe(by(cast.gm), fight["Husk"].foe, {"max_hp": 18})
    assert "Husk stays as a GM set it" in undone(cast, hit)
    assert (fight.hp("Husk"), fight["Veikko"].actions) == (17, 0)


def test_what_the_player_can_see_is_still_in_the_way(cast):
    cast.house_rules(players_undo_rolls=True)
    page, written = own_page(cast)
    pages.edit_page(by(cast.gm), page, {"title": "Journal"}, {})
    loner = cast.seat("loner")
    cast.character(loner, "Tove")
    made = cast.last_entry()
    whispers.whisper(by(cast.gm), loner.pk, "Welcome")
    fight = Fight.begun(cast)
    hit = fight.attack("Veikko", "Husk", 5, 3)
    fight.attack("Ansa", "Husk", 5, using="unarmed", anyway=True)
    for entry in (written, made, hit):
        with pytest.raises(InTheWay):
            corrections.undo(by(entry.actor), entry)


def test_a_gm_is_still_asked_about_their_own_secret_edit(cast):
    rope, added = cast.item(cast.veikko, "Rope"), cast.last_entry()
    gear.edit_item(by(cast.gm), rope, {"gm_note": SECRET})
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), added)
