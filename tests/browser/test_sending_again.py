"""Lost answers, double taps and dropped text."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import campaign
from campaigns.models import Entry
from tests.browser.conftest import PHONE
from tests.browser.hands import button, dialog, press, tab
from tests.cast import by, fresh

pytestmark = pytest.mark.requests_fail(404, 429, 530, "offline")


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_an_action_whose_answer_is_lost_is_sent_again_by_itself_and_acts_once(phone, cast):
    phone.route("**/hp/", lose_the_answer, times=1)
    phone.locator("#vitals .counter input").fill("4")
    press(phone, "Take damage")
    expect(phone.get_by_role("alert")).to_contain_text("keeps sending it")
    expect(phone.get_by_role("alert")).to_be_hidden(timeout=15_000)
    assert fresh(cast.veikko).hp == 8


def test_trying_again_after_a_lost_answer_acts_once(phone, cast):
    before = Entry.objects.count()
    phone.route("**/test/STR/", lose_the_answer, times=1)
    press(phone, "Test STR")
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    press(phone, "Test STR")
    expect(phone.get_by_role("alert")).to_be_hidden()
    assert Entry.objects.count() == before + 1


def test_taps_made_while_cut_off_all_count_and_a_waiting_dialog_closes(phone, cast):
    tab(phone, "Gear")
    press(phone, "More ways to add")
    press(phone, "New gear")
    dialog(phone).get_by_label("Name").first.fill("Rope")
    phone.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    press(dialog(phone), "Add")
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    phone.locator("[aria-label^='Gain coins']").evaluate(
        "b => { b.click(); b.click(); b.click(); }"
    )
    phone.unroute("**/*")
    expect(dialog(phone)).to_be_hidden(timeout=15_000)
    expect(phone.locator("#coins .purse")).to_have_text("3 coins")
    assert cast.veikko.items.get().name == "Rope"


@pytest.mark.parametrize("status", [429, 530])
def test_two_meals_eaten_while_a_tunnel_is_down_both_count(phone, cast, status):
    rations = cast.item(cast.veikko, "Rations", usage_die=20)
    tab(phone, "Gear")
    before = Entry.objects.count()
    phone.route("**/use/", lambda route: route.fulfill(status=status, body="<html></html>"))
    for _ in range(2):
        phone.locator(f"#item-{rations.pk} .item__use button").click()
        expect(phone.get_by_role("alert")).to_contain_text("keeps sending it")
        # Any quicker would be a double tap.
        phone.wait_for_timeout(400)
    phone.unroute("**/use/")
    # The first is for getting the Rations.
    expect(phone.locator(".entry--new")).to_have_count(3)
    assert Entry.objects.count() == before + 2


def test_open_tabs_come_back_when_their_campaign_is_restored(phone, visit, cast):
    typing = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
    tab(typing, "Sheet")
    press(typing, "Edit notes")
    typing.get_by_role("textbox", name="Notes").fill("The map shows")
    campaign.delete_campaign(by(cast.gm))
    expect(phone.locator("h1")).to_have_text("Lost in the snow")
    expect(typing.locator("#live")).to_have_text("Offline")
    campaign.restore_campaign(by(cast.gm))
    for page in (phone, typing):
        expect(page.locator("#live")).to_have_text("Live")
    expect(typing.get_by_role("textbox", name="Notes")).to_have_value("The map shows")


def test_two_plain_clicks_as_an_iphone_reports_a_double_tap_roll_once(phone, cast):
    # The second comes once the first is answered, but bears the time of a double tap.
    clicks = button(phone, "Test STR").evaluate_handle(
        """b => [1, 2].map(() => new MouseEvent("click", { bubbles: true, cancelable: true }))"""
    )
    before = Entry.objects.count()
    for tap in (0, 1):
        button(phone, "Test STR").evaluate(f"(b, clicks) => b.dispatchEvent(clicks[{tap}])", clicks)
        expect(phone.locator(".entry--new")).to_have_count(1)
        expect(phone.locator("[data-pressed]")).to_have_count(0)
    assert Entry.objects.count() == before + 1


@pytest.mark.parametrize(("between", "rolls"), [(100, 1), (300, 2)], ids=["there", "elsewhere"])
def test_only_a_tap_elsewhere_ends_a_double_tap(phone, between, rolls):
    # All three are made at once, so they bear one time however slow the machine is.
    taps = phone.evaluate_handle(
        """places => places.map((clientY) =>
          new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientY }))""",
        [100, between, 100],
    )
    before = Entry.objects.count()
    targets = [button(phone, "Test STR"), phone.locator("h1"), button(phone, "Test DEX")]
    for index, target in enumerate(targets):
        target.evaluate(f"(target, taps) => target.dispatchEvent(taps[{index}])", taps)
        expect(phone.locator("[data-pressed]")).to_have_count(0)
    assert Entry.objects.count() == before + rolls


def test_cancel_on_a_note_asks_before_it_drops_what_was_typed(phone):
    tab(phone, "Sheet")
    press(phone, "Edit notes")
    text, question = phone.get_by_role("textbox", name="Notes"), phone.locator("#question")
    text.fill("The map shows")
    press(phone.locator("[data-editor]"), "Cancel")
    press(question, "Cancel")
    expect(text).to_have_value("The map shows")
    press(phone.locator("[data-editor]"), "Cancel")
    press(question, "Discard them")
    expect(text).to_have_count(0)
