"""What each of Discord's answers leads to."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.models import Entry
from herald.models import Outgoing, Webhook
from tests.cast import Visitor, told
from tests.herald.stand_in import THREAD, TOKEN, WEBHOOK
from tests.herald.test_discord import deliver, hook_up, roll, skip_the_wait


def status(cast):
    return Visitor(cast.gm).text("herald:channel", cast.campaign)


def reports():
    return [told(entry) for entry in Entry.objects.filter(lines__tag="trouble")]


@pytest.mark.parametrize("api", ["/api/", "/api/v6/", "/api/v10/"])
def test_whatever_version_was_pasted_a_wait_is_in_seconds(cast, discord, api):
    hook_up(cast, url=WEBHOOK.replace("/api/", api))
    discord.allowance, discord.wait = 0, 45
    roll(cast)
    deliver()
    assert 15 < skip_the_wait() <= 45


@pytest.mark.parametrize(
    ("url", "script", "cause"),
    [
        (WEBHOOK.replace("123456", "654321"), [], "may have been deleted"),
        (f"{WEBHOOK}x", [], "token"),
        (WEBHOOK, [(401, {}, "")], "token"),
        (WEBHOOK, [(403, {}, '{"code": 50027}')], "token"),
    ],
)
def test_a_dead_webhook_is_disabled_and_reported(cast, discord, url, script, cause):
    hook_up(cast, url=url)
    discord.script = list(script)
    for _ in range(2):
        roll(cast)
        deliver()
    report = Entry.objects.get(lines__tag="trouble")
    assert (discord.requests, Webhook.objects.get().stopped) == (1, True)
    assert ("posting has stopped" in told(report), told(report, cast.player)) == (True, "")
    assert f"{cause}: posting has stopped" in status(cast)


@pytest.mark.parametrize("code", [403, 404, 307])
def test_an_answer_that_is_not_discords_own_is_tried_again(cast, discord, code):
    hook_up(cast)
    moved = {"Location": f"http://127.0.0.1:{discord.port}/moved"}
    discord.cloudflare_blocks = code == 403
    discord.script = [] if code == 403 else [(code, moved, "<html></html>")]
    roll(cast, "patient")
    deliver()
    assert discord.requests == 1
    assert ("Cloudflare" if code == 403 else f"({code}). Trying again") in status(cast)
    discord.cloudflare_blocks = False
    skip_the_wait()
    deliver()
    assert ("patient" in discord.text, Webhook.objects.get().trouble, reports()) == (True, "", [])


@pytest.mark.parametrize(
    ("rule", "cause"), [("banned_word", "AutoMod"), ("banned_link", "blocked a link")]
)
def test_a_refused_post_is_named_and_takes_no_other_with_it(cast, discord, rule, cause):
    hook_up(cast)
    setattr(discord, rule, "bad-place.example")
    for n in range(12):
        roll(cast, "bad-place.example" if n in (0, 7) else f"roll{n}.")
    deliver()
    assert re.findall(r"roll(\d+)\.", discord.text) == [
        str(n) for n in range(12) if n not in (0, 7)
    ]
    assert [cause in report for report in reports()] == [True, True]
    assert not Outgoing.objects.filter(waiting=True).exists()


@pytest.mark.parametrize(("thread", "cause"), [(THREAD, "is locked"), ("6" * 18, "no such thread")])
def test_posts_are_kept_while_their_thread_takes_none(cast, discord, thread, cause):
    hook_up(cast, thread=thread)
    discord.thread_is_locked = True
    for n in range(3):
        roll(cast, f"roll{n}.")
        deliver()
        assert skip_the_wait() > 30
    assert ([cause in report for report in reports()], cause in status(cast)) == ([True], True)
    discord.thread_is_locked = False
    hook_up(cast, url="", thread=THREAD)
    deliver()
    assert len(re.findall(r"roll\d+\.", discord.text)) == 3


def test_a_post_goes_to_an_archived_thread_and_the_form_says_that_it_reopens(cast, discord):
    hook_up(cast, thread=THREAD)
    discord.thread_is_archived = True
    roll(cast)
    deliver()
    assert (len(discord.messages), discord.thread_is_archived) == (1, False)
    assert "reopens an archived" in status(cast)


@pytest.mark.parametrize("gateway", [None, 504, 524])
def test_a_message_that_may_have_been_posted_is_not_sent_again(cast, discord, monkeypatch, gateway):
    hook_up(cast)
    if gateway:
        discord.script = [(gateway, {}, "Time-out")]
    else:
        monkeypatch.setattr("herald.discord.TIMEOUT_SECONDS", 0.5)
        discord.falls_silent = True
    roll(cast)
    for _ in range(3):
        deliver()
        skip_the_wait()
    assert discord.requests == 1
    assert ["may not have arrived" in report for report in reports()] == [True]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("https_proxy", "htp://127.0.0.1:1"),
        ("https_proxy", "http://127.0.0.1:port"),
        ("SSL_CERT_FILE", "no-such-file.pem"),
    ],
)
def test_a_bad_proxy_setting_shows_as_trouble(cast, discord, monkeypatch, variable, value):
    hook_up(cast)
    monkeypatch.setenv(variable, value)
    roll(cast)
    deliver()
    page = status(cast)
    assert ("Check its proxy and SSL settings" in page, TOKEN in page) == (True, False)
    assert Outgoing.objects.get().waiting


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((429, {}, '{"retry_after": 1337.5}'), 1337.5),
        ((429, {"Retry-After": "600"}, "<html>Banned for now</html>"), 600),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90.5"}, "{}"), 90.5),
    ],
)
def test_it_waits_as_long_as_discord_says(cast, discord, answer, seconds):
    hook_up(cast)
    discord.script = [answer]
    for label in ("first", "second"):
        roll(cast, label)
        deliver()
    assert discord.requests == 1
    assert seconds - 30 < skip_the_wait() <= seconds
    deliver()
    assert ("first" in discord.text, "second" in discord.text) == (answer[0] == 429, True)


def test_messages_are_kept_through_an_outage_for_a_day(cast, discord):
    hook_up(cast)
    discord.script = [(502, {}, "Bad gateway")] * 21
    for label, hours in (("stale", 2), ("patient", 21)):
        roll(cast, label)
        Outgoing.objects.update(queued_at=F("queued_at") - timedelta(hours=hours))
    for _ in range(20):
        deliver()
        assert skip_the_wait() <= 60
    assert (Outgoing.objects.filter(waiting=True).count(), reports()) == (2, [])
    Outgoing.objects.update(queued_at=F("queued_at") - timedelta(hours=2))
    for _ in range(2):
        deliver()
        skip_the_wait()
    assert ("stale" in discord.text, "patient" in discord.text) == (False, True)
    assert ["was dropped" in report for report in reports()] == [True]


def test_a_post_waits_while_discord_cannot_be_reached(cast):
    hook_up(cast)
    roll(cast)
    deliver()
    assert (Outgoing.objects.get().waiting, Webhook.objects.get().failures) == (True, 1)
    assert "cannot be reached" in status(cast)
