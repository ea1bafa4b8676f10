"""The count in the bar, the list, and turning on pushes."""

import json
import re

from playwright.sync_api import expect

from notices.models import Device, Notice
from sheets.actions import ability_tests
from tests.browser.conftest import PHONE
from tests.browser.hands import button, press
from tests.browser.test_every_screen import THEMES, faults
from tests.cast import by, url
from tests.herald.test_discord import until
from tests.notices.stand_in import Phone
from tests.notices.test_list import CALLED, WHISPERED, call, whisper

# The browser would ask its maker's push service, so that one step has a stand-in.
SUBSCRIBING = """{
    const made = { toJSON: () => (%s), unsubscribe: async () => localStorage.removeItem("given") };
    PushManager.prototype.getSubscription = async () => localStorage.given ? made : null;
    PushManager.prototype.subscribe = async (options) => {
        localStorage.given = options.userVisibleOnly && options.applicationServerKey;
        return made;
    };
    Object.defineProperty(Notification, "permission", { get: () => "default" });
}"""
PUSHED = """data => new Promise((resolve) => {
    registration.showNotification = async (...shown) => resolve(shown);
    dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
})"""
OBSTACLES = {
    "only over HTTPS": "Object.defineProperty(window, 'isSecureContext', { value: false })",
    "Add to Home Screen": "delete window.PushManager; navigator.standalone = false",
}


def assert_the_worker_shows_a_push(page):
    (worker,) = page.context.service_workers
    message = {"notification": {"title": "Your turn", "body": "The Thaw", "navigate": "/a#b"}}
    title, options = worker.evaluate(PUSHED, json.dumps(message))
    assert (title, options["body"], options["data"]) == ("Your turn", "The Thaw", "/a#b")


def test_a_notice_is_counted_opened_and_cleared_while_its_reader_looks_on(visit, cast):
    page = visit(cast.player, "campaigns:table", cast.campaign, device=PHONE)
    call(cast)
    badge = page.get_by_role("link", name="Notices: 1")
    expect(badge).to_be_visible()
    expect(page).to_have_title(re.compile(r"^\(1\) Waiting on you"))
    assert Notice.objects.get().due_at is None
    badge.click()
    expect(page.locator(f"#call-{cast.veikko.calls.get().pk}")).to_be_in_viewport()
    page.goto(url("notices:index"))
    whisper(cast)
    ability_tests.answer_tests(by(cast.player, 3), [cast.veikko.calls.get()])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    items = page.get_by_role("region", name="Waiting on you")
    expect(items).to_contain_text(WHISPERED)
    expect(items).not_to_contain_text(CALLED)
    assert faults(page, THEMES) == []
    press(page, "Mark the news as read")
    expect(page.get_by_text("Nothing waits on you.")).to_be_visible()


def test_pushes_turn_on_in_one_tap_or_the_page_says_why_not(visit, cast):
    page = visit(cast.player, "campaigns:home", device=PHONE, service_workers="allow")
    endpoint, *keys = Phone("", "fcm.googleapis.com").subscription.items()
    page.add_init_script(SUBSCRIBING % json.dumps(dict([endpoint], keys=dict(keys))))
    page.goto(url("notices:index"))
    press(page, "Turn on")
    expect(button(page, "Turn off")).to_be_visible()
    assert Device.objects.get().endpoint == endpoint[1]
    assert page.evaluate("localStorage.given") == page.locator("#push").get_attribute("data-key")
    assert_the_worker_shows_a_push(page)
    # Any page sends the subscription again.
    Device.objects.all().delete()
    page.goto(url("campaigns:home"))
    until(Device.objects.exists)
    page.goto(url("notices:index"))
    press(page, "Turn off")
    expect(button(page, "Turn on")).to_be_visible()
    assert not Device.objects.exists()
    for words, obstacle in OBSTACLES.items():
        other = page.context.new_page()
        other.add_init_script(obstacle)
        other.goto(url("notices:index"))
        expect(other.get_by_text(words)).to_be_visible()
        expect(button(other, "Turn on")).to_be_hidden()
