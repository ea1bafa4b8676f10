import re

import pytest
from playwright.sync_api import expect

from rules.abilities import Ability
from sheets.actions import ability_tests
from tests.browser.hands import dialog, from_the_menu, newest, press
from tests.browser.network import holding
from tests.cast import by, fresh
from tests.encounters.fight import Fight

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.requests_fail(404)
def test_the_room_follows_the_game_until_its_link_is_revoked(gm, phone, visit, cast):
    from_the_menu(gm, "Room screen")
    press(dialog(gm), "Make a link")
    expect(dialog(gm).get_by_role("link")).to_be_visible()
    room = visit(None, "encounters:room", fresh(cast.campaign).room_link)
    press(phone, "Test WIS")
    expect(room.get_by_role("region", name="Latest rolls")).to_contain_text("WIS 10")
    press(dialog(gm), "Revoke the link")
    expect(room.get_by_role("heading", name="This screen is closed")).to_be_visible()


def test_the_title_shows_what_waits_in_a_background_tab_too(phone, cast):
    phone.clock.install()
    phone.reload()
    with phone.expect_response(re.compile("/notices/count/")):
        phone.evaluate(HIDE)
    phone.clock.run_for(5_000)
    phone.wait_for_timeout(300)
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)
    assert phone.title().startswith("Veikko")
    phone.clock.run_for(60_000)
    expect(phone).to_have_title(re.compile(r"^\(1\) Waiting on you"))


def test_the_title_shows_what_already_waits_as_a_sheet_opens(visit, cast):
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)
    sheet = visit(cast.player, "sheets:sheet", cast.veikko)
    assert sheet.title().startswith("(1) Waiting on you")


def test_an_entry_copies_as_text_and_has_a_permanent_link(visit, cast):
    ability_tests.roll_test(by(cast.player, 4, narration="Heave"), cast.veikko, Ability.STR)
    gm = visit(cast.gm, "encounters:screen", cast.campaign, permissions=["clipboard-read"])
    press(newest(gm), "Details")
    press(newest(gm), "Copy as text")
    assert gm.evaluate("navigator.clipboard.readText()") == "Veikko passes STR 12 · d20: 4\nHeave"
    newest(gm).get_by_role("link", name="Link").click()
    expect(gm.locator(":target")).to_contain_text("Heave")


def test_shortcuts_are_listed_and_never_fire_while_typing(visit, cast):
    fight = Fight.begun(cast)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    gm.keyboard.press("?")
    expect(gm.get_by_role("dialog")).to_contain_text("Next phase")
    gm.keyboard.press("n")
    gm.keyboard.press("Escape")
    gm.keyboard.press("d")
    gm.keyboard.type("d6 north")
    gm.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text("north")
    assert fight.clock == (1, "before")
    gm.get_by_label("Dice to roll").blur()
    gm.keyboard.press("n")
    expect(newest(gm)).to_contain_text("Opposition")
    gm.keyboard.press("u")
    expect(newest(gm)).to_contain_text("undoes")
    gm.keyboard.press("i")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()


def test_no_shortcut_works_before_the_finder_does(gm):
    """Or the letters of "/new encounter", typed into a page that is loading, would each act."""
    with holding(gm, "**/finder*.js"):
        gm.reload(wait_until="commit")
        expect(gm.locator("#live")).to_have_text("Live")
        gm.keyboard.type("/d")
        expect(gm.get_by_label("Dice to roll")).not_to_be_focused()
    gm.wait_for_load_state()
    gm.keyboard.type("d")
    expect(gm.get_by_label("Dice to roll")).to_be_focused()


def test_the_browser_reads_a_sheets_manifest_for_the_home_screen(phone, cast):
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert found["errors"] == []
    assert f'"start_url": "{cast.veikko.get_absolute_url()}"' in found["data"]
    for icon in re.findall(r'"src": "([^"]+)"', found["data"]):
        assert phone.request.get(icon).headers["content-type"] == "image/png"
