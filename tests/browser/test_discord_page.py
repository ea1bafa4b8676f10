from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from herald import actions
from herald.models import Outgoing, Webhook
from tests.browser.hands import button
from tests.cast import by
from tests.herald.stand_in import WEBHOOK

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_status_is_live_survives_its_polls_and_rests_in_a_hidden_tab(visit, cast):
    page = visit(cast.gm, "herald:channel", cast.campaign)
    status = page.locator("#status")
    expect(status).to_have_text("Not connected.")
    # Nothing is due for a day, so nothing is sent anywhere.
    later = timezone.now() + timedelta(days=1)
    hook = Webhook.objects.create(campaign=cast.campaign, url=WEBHOOK, not_before=later)
    actions.connect_discord(by(cast.gm), {"recaps": False})
    expect(button(page, "Disconnect")).to_be_visible()
    for count in (1, 2):
        Outgoing.objects.create(webhook=hook, content="Hello")
        words = f"Connected. Nothing has been delivered yet. {count} waiting to go."
        expect(status).to_have_text(words, use_inner_text=True)

    page.clock.install()
    page.reload()
    page.evaluate(SET_HIDDEN, True)
    page.evaluate("polls = 0; document.addEventListener('poll', () => { polls += 1; })")
    page.clock.run_for(10_000)
    assert page.evaluate("polls") == 0
    with page.expect_response("**/status/"):
        page.evaluate(SET_HIDDEN, False)
    expect(status).to_have_text(words, use_inner_text=True)

    actions.disconnect_discord(by(cast.gm))
    expect(status).to_have_text("Not connected.")
    expect(button(page, "Disconnect")).to_be_hidden()
