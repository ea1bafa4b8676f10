"""A sheet in a cellar."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from sheets.actions import characters, gear
from tests.browser.conftest import PHONE
from tests.browser.hands import button, press, tab
from tests.cast import Visitor, by, change, fresh, told, url

pytestmark = pytest.mark.requests_fail(401, "offline")

KEPT = """async () => {
  const kept = await caches.match(location.pathname);
  return kept ? kept.text() : "";
}"""
ON_THE_DEVICE = """async () => [
  ...Object.keys(localStorage), ...await caches.keys(), ...await navigator.serviceWorker.getRegistrations(),
].length"""  # noqa: E501


def until(page, script, holds):
    for _ in range(300):
        if holds(page.evaluate(script)):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"Still {page.evaluate(script)!r:.300}")


def set_signal(page, *, on):
    """Playwright's offline mode leaves out the service worker's own requests."""
    page.context.set_offline(not on)
    if on:
        page.context.unroute("**/characters/*/")
    else:
        page.context.route("**/characters/*/", lambda route: route.abort())
        expect(page.locator("#live")).to_have_text("Offline")


def test_taps_with_no_signal_outlive_a_reload_and_each_counts_once(visit, cast):
    change(cast.veikko, coins=1)
    gear.add_by_name(by(cast.player), cast.veikko, "Fur parka", None)
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE, service_workers="allow")
    unsent = phone.locator("#unsent")
    press(phone, "Take damage")
    until(phone, KEPT, lambda html: "Fur parka" in html and "takes 1 damage" in html)
    hp = fresh(cast.veikko).hp

    set_signal(phone, on=False)
    for name in ("Take damage", "Regain HP", "Test STR"):
        press(phone, name)
    phone.reload()
    expect(unsent).to_contain_text("This is the sheet as it stood")
    expect(unsent).to_contain_text("3 taps wait")
    press(phone, "Take damage")
    shown = re.search(r"(Passes|Fails) STR 12 with (\d+)", unsent.inner_text())
    tab(phone, "World")
    tab(phone, "Gear")
    press(phone, "Spend coins")
    press(phone, "Take off Fur parka")
    expect(unsent).to_contain_text("6 taps wait")

    characters.change_coins(by(cast.gm), cast.veikko, -1)
    change(cast.veikko, strength=3)
    before = cast.last_entry()
    set_signal(phone, on=True)
    # The copy gives way to the real sheet, and the refusal outlives that too.
    expect(phone.locator("body:not([data-kept-at])")).to_be_attached()
    expect(unsent).to_have_text(re.compile(r"^Not done: Spend coins · 1Veikko has no coins.✕$"))
    expect(button(phone, "Wear Fur parka")).to_be_visible()
    entries = list(Entry.objects.filter(pk__gt=before.pk).order_by("pk"))
    assert (len(entries), fresh(cast.veikko).hp) == (5, hp - 1)
    assert f"{shown[1].lower()} STR 12" in told(entries[2])
    assert entries[2].lines.get().dice[0]["face"] == int(shown[2])
    assert "it is now STR 3" in told(entries[2])

    until(phone, KEPT, lambda html: "Wear Fur parka" in html)
    press(phone, "Menu")
    press(phone, "Sign out")
    phone.wait_for_url("**/login/")
    until(phone, ON_THE_DEVICE, lambda count: count == 0)


def test_another_account_on_the_device_neither_sends_nor_sees_what_waits(phone, cast, server):
    def sign_in(who):
        session = Visitor(who).cookies["sessionid"].value
        phone.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])

    phone.route("**/hp/", lambda route: route.abort())
    press(phone, "Take damage")
    expect(phone.locator("#unsent")).to_contain_text("1 tap waits")
    sign_in(cast.gm)
    phone.unroute("**/hp/")
    expect(phone.get_by_role("alert")).to_contain_text("signed out")
    phone.goto(url("sheets:sheet", cast.veikko))
    expect(phone.locator("#dock > #unsent")).to_be_empty()
    assert fresh(cast.veikko).hp == 12

    sign_in(cast.player)
    phone.reload()
    expect(phone.locator("#vitals")).to_contain_text("11 / 12")
