"""A character moves while their player's phone has no signal."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import campaign, membership
from sheets.actions import harm
from tests.browser.hands import dialog, press
from tests.cast import by, fresh


@pytest.mark.requests_fail("offline")
def test_open_tabs_follow_the_character_and_a_waiting_tap_is_listed_as_not_done(visit, cast, phone):
    there = campaign.found(cast.gm.user, "The Long Night")
    membership.join(cast.player.user, there.campaign)
    harm.change_hp(by(cast.gm), cast.veikko, -2)
    left_behind = visit(cast.second, "sheets:sheet", cast.veikko)
    phone.route("**/hp/", lambda route: route.abort())
    press(phone, "Take damage")
    expect(phone.locator("#unsent")).to_contain_text("1 tap waits")

    gm = visit(cast.gm, "sheets:sheet", cast.veikko)
    press(gm, "Menu")
    press(gm, "Move to another campaign")
    dialog(gm).get_by_label("The Long Night").check()
    dialog(gm).get_by_role("button", name="Move", exact=True).click()

    expect(gm.get_by_role("log")).to_contain_text("Veikko arrives from The Thaw")
    expect(left_behind.get_by_role("link", name="Veikko moves to The Long Night")).to_be_visible()
    expect(phone.locator(".bar__name")).to_have_text("The Long Night")
    phone.unroute("**/hp/")
    expect(phone.locator("#unsent")).to_contain_text("Not done: Take damage")
    expect(phone.locator("#unsent")).to_contain_text("has moved to another campaign")
    assert fresh(cast.veikko).hp == 10
