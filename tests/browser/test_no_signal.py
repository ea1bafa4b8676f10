"""A sheet in a cellar."""

import re
import shutil

import pytest
from django.conf import settings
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


def test_typed_gear_that_waited_is_refused_with_the_reason(phone):
    tab(phone, "Gear")
    set_signal(phone, on=False)
    phone.get_by_label("Gear to add").fill("20 arrows")
    phone.keyboard.press("Enter")
    expect(phone.locator("#unsent")).to_contain_text("1 tap waits")
    set_signal(phone, on=True)
    expect(phone.locator("#unsent")).to_contain_text("Not done: Add · 20 arrowsA usage die stands")


@pytest.fixture
def upgraded(server, tmp_path):
    """Starts the stopped server from a copy of the source, whose every page has another script."""
    ignored = shutil.ignore_patterns(".*", "data", "fixtures")
    server.folder = shutil.copytree(settings.BASE_DIR, tmp_path / "next", ignore=ignored)
    with (server.folder / "static/js/requests.js").open("a") as script:
        script.write("window.isUpgraded = true;\n")
    yield server.start
    server.stop()
    del server.folder
    server.start()


@pytest.mark.requests_fail(404)
def test_an_upgrade_leaves_no_stale_script_and_earlier_taps_count_once(
    upgraded, visit, gm, cast, server
):
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE, service_workers="allow")
    until(phone, KEPT, lambda html: "Veikko" in html)
    old_script = phone.locator("script[src*='/sheet.']").get_attribute("src")
    before = cast.last_entry()

    server.stop()
    press(phone, "Take damage")
    phone.reload()
    expect(phone.locator("body[data-kept-at]")).to_be_attached()
    press(phone, "Take damage")
    expect(phone.locator("#unsent")).to_contain_text("2 taps wait")
    # The GM screen has no copy, and holds its tap only while it stays open.
    gm.locator("input[name=dice]").fill("d6 across the upgrade")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("alert")).to_contain_text("keeps sending")

    upgraded()
    for page in (phone, gm):
        page.wait_for_function("() => window.isUpgraded")
        expect(page.locator("#live")).to_have_text("Live")
    expect(phone.locator("#unsent")).to_be_empty()
    expect(gm.get_by_role("log")).to_contain_text("across the upgrade")
    assert (Entry.objects.filter(pk__gt=before.pk).count(), fresh(cast.veikko).hp) == (3, 10)
    until(phone, f"async () => !await caches.match('{old_script}', {{ignoreVary: true}})", bool)
    assert old_script not in phone.evaluate(KEPT)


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
