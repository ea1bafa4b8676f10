"""The sheet in a hand: its first screen, my own result, and the cards of the great moments."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import campaign, corrections
from rules.abilities import Ability
from sheets.actions import ability_tests, characters, companions, corruption, gear, harm
from tests.browser.conftest import PHONE
from tests.browser.hands import (
    button,
    dialog,
    from_the_menu,
    more_roll_options,
    press,
    tab,
    throw,
    use_own_dice,
)
from tests.cast import by, change, fresh
from tests.encounters.fight import Fight

SLOW_HEART = {"name": "Slow Heart", "signs": "Frost stays on you.", "effect": "Dogs shy away."}
IS_ON_TOP = """all => all.map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(x + width / 2, y + height - 2));
})"""


@pytest.fixture
def veikko(visit, cast):
    return visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE, moments=True)


def test_the_first_screen_holds_what_is_used_most_and_other_tabs_keep_the_gauges(visit, cast):
    corruption.write_stigma(by(cast.player), cast.veikko, SLOW_HEART)
    for name in ("Rations", "Torches", "Lamp oil"):
        cast.item(cast.veikko, name, usage_die=8)
    page = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
    press(page, "Use Rations")
    expect(page.get_by_label("My result")).to_contain_text("Rations")
    parts = page.locator("#vitals .gauge, #stigmas button, .ability, .supply")
    assert parts.evaluate_all(IS_ON_TOP) == [True] * (2 + 1 + 6 + 3)
    for name in ("Gear", "Scene", "World", "Log"):
        tab(page, name)
        assert page.locator("#vitals .gauge").evaluate_all(IS_ON_TOP) == [True, True]
        expect(button(page, "Test STR")).to_be_hidden()


def test_my_result_lands_on_the_servers_face_and_outlasts_the_rolls_of_others(veikko, cast):
    veikko.emulate_media(reduced_motion="no-preference")
    result = veikko.get_by_label("My result")
    use_own_dice(veikko)
    press(veikko, "Test STR")
    throw(veikko, "the test", "7")
    expect(result).to_contain_text("Veikko passes STR 12")
    ability_tests.roll_test(by(cast.second, 19), cast.ansa, Ability.DEX)
    expect(veikko.locator("#news")).to_contain_text("Ansa fails DEX")
    veikko.wait_for_function("() => !document.querySelector('.result .die').getAnimations().length")
    expect(result.locator(".die text")).to_have_text("7")
    press(veikko, "Test DEX")
    throw(veikko, "the test", "15")
    expect(result).to_contain_text("Veikko fails DEX")
    expect(veikko.locator("#news")).to_be_empty()
    expect(result).to_contain_text("Veikko fails DEX 10")
    press(result, "Dismiss")
    expect(result).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_die_tumbles_and_a_card_rises_only_for_those_who_allow_it(veikko, cast, motion, moves):
    animated = "each => each.getAnimations().length > 0"
    veikko.emulate_media(reduced_motion=motion)
    veikko.context.new_cdp_session(veikko).send("Animation.setPlaybackRate", {"playbackRate": 0})
    press(veikko, "Test STR")
    assert veikko.locator(".result .die").evaluate(animated) == moves
    corruption.write_stigma(by(cast.gm), cast.veikko, SLOW_HEART)
    assert veikko.locator(".moment__sky > svg").evaluate(animated) == moves


def test_folded_options_show_that_they_are_set_on_every_tab_until_a_roll_spends_them(veikko, cast):
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8")
    veikko.reload()
    tab(veikko, "Gear")
    advantage = veikko.get_by_role("checkbox", name="Advantage", exact=True)
    advantage.check()
    with more_roll_options(veikko):
        press(veikko, "Harder")
    tab(veikko, "Sheet")
    expect(button(veikko, "More roll options")).to_contain_text("−1")
    press(veikko, "Test STR 12, 80%")
    expect(veikko.get_by_label("My result").locator(".die")).to_have_count(2)
    tab(veikko, "Gear")
    expect(advantage).not_to_be_checked()
    expect(button(veikko, "More roll options")).not_to_contain_text("−1")


def test_each_great_moment_gets_one_card_for_its_player_and_the_room(veikko, visit, cast):
    change(cast.campaign, room_link="the-room")
    room = visit(None, "encounters:room", "the-room", moments=True)
    watching = visit(cast.gm, "sheets:sheet", cast.veikko, moments=True)
    gm = cast.gm
    for happen, mine, theirs, answer in (
        (
            lambda: corruption.write_stigma(by(gm), cast.veikko, SLOW_HEART),
            "The Shade marks you Slow Heart Frost stays on you. Dogs shy away.",
            "The Shade marks Veikko Slow Heart",
            "Bear it",
        ),
        (
            lambda: corruption.shift_tarring(by(gm, 1), cast.veikko, up=True),
            "The tar takes hold of you",
            "The tar takes hold of Veikko",
            "Bear it",
        ),
        (
            lambda: characters.level_up(by(gm), cast.veikko, "3", {}),
            "You grow stronger Level 2",
            "Veikko grows stronger Level 2",
            "Walk on",
        ),
        (
            lambda: harm.change_hp(by(gm), cast.veikko, -99),
            "You fall Out of Action",
            "Veikko falls Out of Action",
            "Hold on",
        ),
    ):
        happen()
        expect(room.locator("#dialog[open]")).to_contain_text(theirs)
        room.keyboard.press("Escape")
        expect(veikko.locator("#dialog[open]")).to_contain_text(mine)
        press(dialog(veikko), answer)
    veikko.reload()
    veikko.wait_for_timeout(1500)
    assert [dialog(page).is_visible() for page in (veikko, watching)] == [False, False]


def test_a_card_that_was_missed_comes_on_return_and_an_undo_withdraws_it(veikko, cast):
    veikko.goto("/")
    entry = corruption.write_stigma(by(cast.gm), cast.veikko, SLOW_HEART)
    veikko.goto(cast.veikko.get_absolute_url())
    expect(button(dialog(veikko), "Propose my own")).to_be_visible()
    corrections.undo(by(cast.gm), entry)
    expect(dialog(veikko)).to_be_hidden()


def test_a_card_gives_way_to_a_defence_and_takes_no_tap_as_it_lands(visit, cast):
    fight = Fight.begun(cast)
    fight.next()
    ansa = visit(cast.second, "sheets:sheet", cast.ansa, device=PHONE, moments=True)
    devtools = ansa.context.new_cdp_session(ansa)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    corruption.write_stigma(by(cast.gm), cast.ansa, SLOW_HEART)
    expect(button(ansa, "Bear it")).to_have_css("pointer-events", "none")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    fight.attack("Husk", "Ansa")
    expect(dialog(ansa)).to_be_hidden()
    ansa.wait_for_timeout(1500)
    assert not dialog(ansa).is_visible()
    press(ansa, "Dodge")
    expect(button(ansa, "Bear it")).to_be_visible()


def test_several_prompts_show_their_count(veikko, cast):
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.CON)
    expect(veikko.get_by_text("2 things wait on you")).to_be_in_viewport()
    press(veikko, "Roll WIS")
    expect(veikko.locator("#waiting-count")).to_be_hidden()


def test_an_item_opens_as_a_card_from_which_it_is_used_edited_and_given(veikko, cast):
    tooth = cast.item(cast.veikko, "Black tooth", notes="It hums.", cost="1")
    veikko.reload()
    tab(veikko, "Gear")
    press(veikko, "Black tooth")
    expect(dialog(veikko)).to_contain_text("It hums.")
    expect(dialog(veikko).locator("input:visible")).to_have_count(0)
    press(dialog(veikko), "Use")
    expect(veikko.locator("#corruption")).to_contain_text("1 temporary")
    press(veikko, "Black tooth")
    press(dialog(veikko), "Edit")
    dialog(veikko).get_by_label("Name").first.fill("Black fang")
    press(dialog(veikko), "Save")
    press(veikko, "Black fang")
    press(dialog(veikko), "Give")
    expect(dialog(veikko).get_by_label("Ansa")).to_be_checked()
    press(dialog(veikko), "Give")
    expect(veikko.locator("#no-gear")).to_be_visible()
    assert cast.ansa.items.get().notes == tooth.notes


def test_an_item_moves_up_its_list_while_its_card_stays_open(veikko, cast):
    for name in ("Rope", "Pot", "Flint"):
        gear.add_by_name(by(cast.player), cast.veikko, name, None)
    tab(veikko, "Gear")
    press(veikko, "Flint")
    for _ in range(2):
        press(dialog(veikko), "Move up")
    expect(veikko.locator("#section-gear .item__name").first).to_contain_text("Flint")
    expect(dialog(veikko)).to_be_visible()


def test_a_tap_beside_the_menu_only_closes_it(veikko, cast):
    press(veikko, "Menu")
    veikko.locator("#menu").evaluate("menu => { menu.style.maxHeight = '30vh'; }")
    box = button(veikko, "Take damage").bounding_box()
    veikko.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(veikko.locator("#menu")).to_be_hidden()
    press(veikko, "Test STR")
    expect(veikko.get_by_label("My result")).to_be_visible()
    assert fresh(cast.veikko).hp == 12


def test_a_field_mentions_its_limit_only_near_it(veikko):
    from_the_menu(veikko, "Edit name")
    name, level = (dialog(veikko).get_by_label(label).first for label in ("Name", "Level"))
    expect(name).to_be_visible()
    assert "60" not in dialog(veikko).inner_text()
    for field, typed, said in (
        (name, "x" * 50, ["50 of 60 characters."]),
        (name, "x" * 61, ["61 of 60 characters: too long."]),
        (name, "Veikko", []),
        (level, "100", ["From 1 to 99."]),
    ):
        field.fill(typed)
        expect(dialog(veikko).locator(".limit")).to_have_text(said)


def test_what_befalls_me_or_my_companion_takes_the_card(phone, cast):
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(cast.player), cast.veikko, dog)
    card = phone.get_by_label("My result")
    press(phone, "Test STR")
    expect(card).to_contain_text("STR")
    harm.deal_damage(by(cast.gm), [cast.ansa, cast.veikko], "6")
    expect(card).to_contain_text("Veikko takes 6")
    expect(card).not_to_contain_text("Ansa")
    harm.change_hp(by(cast.gm), cast.veikko.companions.get(), -2)
    expect(card).to_contain_text("Sisu")


def test_the_crossed_eye_is_a_switch_that_keeps_a_roll_secret(phone, cast):
    tab(phone, "Log")
    phone.get_by_label("Secretly").check()
    phone.keyboard.type("2d6\n")
    expect(phone.get_by_role("log")).to_contain_text("Secret: only the roller")
    assert not cast.last_entry().is_seen_by(cast.second)


def test_stashing_a_thing_asks_no_more_for_its_card(phone, cast):
    cast.item(cast.veikko, "Rope")
    tab(phone, "Gear")
    press(phone, "Rope")

    def after_the_stream(route):
        reply = route.fetch()
        expect(phone.locator("#stash")).to_contain_text("Rope")
        route.fulfill(response=reply)

    phone.route("**/stash/", after_the_stream)
    press(dialog(phone), "Stash")
    expect(dialog(phone)).to_be_hidden()


def test_a_sheet_outlasts_its_campaign(phone, cast):
    campaign.set_finished(by(cast.gm), finished=True)
    expect(button(phone, "Test STR")).to_be_disabled()
    phone.reload()
    expect(phone.locator("#live")).to_have_text("Live")
