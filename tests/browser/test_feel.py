"""What moves, what stays put, and what answers at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import button, card, dialog, newest, press
from tests.browser.network import holding
from tests.cast import fresh
from tests.encounters.fight import Fight

CORNERS = "all => all.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x, y])"
ANIMATIONS = "each => each.getAnimations({ subtree: true }).map((one) => one.animationName)"


def places(locator):
    expect(locator.first).to_be_visible()
    return locator.evaluate_all(CORNERS)


def set_animation_speed(page, rate):
    """At 0 a moment lasts as long as the test needs, however slow the machine."""
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": rate})


def call_a_test(gm, ability):
    press(gm, "Call a test")
    dialog(gm).get_by_label(ability).check()
    press(dialog(gm), "Call the test")


def husk_attacks(gm, name):
    press(gm.get_by_role("group", name="Husk"), "Claws")
    press(dialog(gm), name)


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_nothing_that_lands_on_a_sheet_moves_its_main_buttons(visit, cast, device):
    Fight.begun(cast).next()
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    ansa = visit(cast.second, "sheets:sheet", cast.ansa, device=device)
    main = ansa.locator(".ability, #vitals button, #roll-options label")
    before = places(main)

    def lands(text):
        expect(
            ansa.locator("#sheet").get_by_text(text).filter(visible=True).first
        ).to_be_in_viewport()
        assert places(main) == before, text

    husk_attacks(gm, "Ansa")
    lands("attacks you")
    dodge = places(button(ansa, "Dodge"))
    call_a_test(gm, "WIS")
    lands("The GM calls for")
    assert places(button(ansa, "Dodge")) == dodge
    press(gm, "More for this test")
    press(gm, "Cancel the test")
    press(gm, "More for the waiting defences")
    press(gm, "Cancel the attack")
    expect(gm.locator("#awaited .prompt")).to_have_count(0)
    press(gm, "Next phase")
    lands("Your turn")
    press(gm, "Hindrance or effect for Ansa")
    press(dialog(gm), "Add Prone")
    lands("Prone")
    expect(gm.locator("#dialog[open]")).to_have_count(0)
    card(gm, "Ansa").get_by_label("Amount").fill("12")
    press(card(gm, "Ansa"), "Take damage")
    lands("Out of Action.")


def test_a_players_answer_moves_nothing_in_the_gms_fight(visit, cast):
    fight = Fight.begun(cast)
    fight.next()
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    ansa = visit(cast.second, "sheets:sheet", cast.ansa, device=PHONE)
    husk_attacks(gm, "Ansa")
    call_a_test(gm, "WIS")
    for waiting in ("Ansa must defend", "Waiting for a WIS test"):
        expect(gm.get_by_text(waiting)).to_be_in_viewport()
    controls = gm.locator("#fight-head > .button, .foe button, .lane button")
    before = places(controls)
    press(ansa, "Dodge")
    press(gm.locator("#calls"), "Roll for them")
    expect(gm.locator("#awaited .prompt, #calls .prompt")).to_have_count(0)
    assert places(controls) == before


def test_an_undo_that_has_just_slid_under_the_pointer_takes_no_click(gm, phone, cast):
    press(card(gm, "Ansa"), "Take damage")
    undo = button(newest(gm), "Undo")
    expect(newest(gm)).to_contain_text("Ansa takes 1 damage")
    undo.hover()
    set_animation_speed(gm, 0)
    press(phone, "Take damage")
    expect(card(gm, "Veikko")).to_contain_text("11 / 12")
    expect(undo).to_have_css("pointer-events", "none")
    gm.mouse.down()
    gm.mouse.up()
    set_animation_speed(gm, 1)
    press(card(gm, "Veikko"), "Take damage")
    expect(card(gm, "Veikko")).to_contain_text("10 / 12")
    assert gm.locator(".entry--undone").count() == 0
    undo.click()
    expect(card(gm, "Veikko")).to_contain_text("11 / 12")
    assert fresh(cast.ansa).hp == 11


@pytest.mark.parametrize(
    ("motion", "expected"), [("no-preference", ["arrive", "land"]), ("reduce", [])]
)
def test_a_new_roll_stands_out_and_moves_only_for_those_who_allow_it(gm, phone, motion, expected):
    gm.emulate_media(reduced_motion=motion)
    set_animation_speed(gm, 0)
    for ability in ("STR", "DEX"):
        press(phone, f"Test {ability}")
        expect(newest(gm)).to_contain_text(ability)
    assert [name for name in newest(gm).evaluate(ANIMATIONS) if name] == expected
    expect(newest(gm)).not_to_have_css("box-shadow", "none")
    expect(gm.locator(".entry").nth(1)).to_have_css("box-shadow", "none")


def test_every_kind_of_button_shows_its_press_before_the_server_answers(visit, cast):
    page = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)

    def shows_at_once(target, path):
        expect(target).to_have_css("opacity", "1")
        with holding(page, path):
            target.tap()
            # Safari gives a tapped button no focus, so the sign must not depend on it.
            target.blur()
            expect(target).to_have_css("opacity", "0.6")

    shows_at_once(button(page, "Test STR"), "**/test/STR/")
    expect(button(page, "Test STR")).to_have_css("opacity", "1")
    shows_at_once(button(page, "Take damage"), "**/hp/")
    shows_at_once(button(page, "Gain").first, "**/corruption/*")
    shows_at_once(button(dialog(page), "Gain it"), "**/corruption/*")
    expect(page.locator("#corruption")).to_contain_text("1 temporary")


def test_a_press_stays_shown_through_a_live_update(gm, phone):
    with holding(phone, "**/test/STR/"):
        press(phone, "Test STR")
        press(card(gm, "Veikko"), "Take damage")
        expect(phone.locator("#vitals")).to_contain_text("11 / 12")
        expect(button(phone, "Test STR")).to_have_css("opacity", "0.6")
    expect(button(phone, "Test STR")).to_have_css("opacity", "1")
