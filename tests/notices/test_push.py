"""Web Push, against a stand-in that decrypts each message and checks its token."""

import re
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import connection
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.models import User
from campaigns.actions import campaign, corrections, membership, talk
from campaigns.models import NARRATOR
from notices import inbox, push_services, senders
from notices.models import Device, Kind, Notice, Preferences
from tests.campaigns.test_stream import connect
from tests.cast import PASSWORD, Visitor, by, change, url
from tests.herald.test_discord import until
from tests.notices.lists import listed, send_notices
from tests.notices.stand_in import Phone
from tests.notices.test_list import CALLED, WHISPERED, call, choose, whisper
from tests.server import Server

KEY = re.compile(r'data-key="(.+?)"')


def turn_on(service, who, **options):
    visitor = Visitor(who)
    phone = service.subscribe(KEY.search(visitor.text("notices:index"))[1], **options)
    assert visitor.send("notices:subscribe", **phone.subscription).status_code == 200
    phone.visitor = visitor
    return phone


@pytest.fixture
def phone(service, cast):
    return turn_on(service, cast.player)


def test_it_encrypts_the_example_of_rfc_8291_byte_for_byte(monkeypatch):
    """The values are from the RFC's appendix, which fixes the salt and the sender's key."""
    device = Device(
        endpoint="https://push.example.net/push/1",
        p256dh="BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        auth="BTBZMqHH6r4Tts7J_aSIgg",
    )
    number = int.from_bytes(urlsafe_base64_decode("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    push_services.seal(device, b"This loads the libraries, which may want random bytes.")
    monkeypatch.setattr(ec, "generate_private_key", lambda c, *_: ec.derive_private_key(number, c))
    monkeypatch.setattr("os.urandom", lambda _: urlsafe_base64_decode("DGv6ra1nlYgDCS1FRnbzlw"))
    sealed = push_services.seal(device, b"When I grow up, I want to be a watermelon")
    assert urlsafe_base64_encode(sealed.encrypted) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )


def test_each_device_is_told_once_after_the_action_and_a_tap_leads_to_the_prompt(cast, service):
    hosts = ("fcm.googleapis.com", "updates.push.services.mozilla.com", "db5p.notify.windows.com")
    phones = [turn_on(service, cast.player, host=host) for host in hosts]
    other = turn_on(service, cast.second)
    call(cast)
    senders.find_what_waits()
    senders.send_due()
    assert service.requests == []
    send_notices()
    talk.roll_dice(by(cast.gm, 1), "d6")
    send_notices()
    prompt = f"{cast.veikko.get_absolute_url()}#call-{cast.veikko.calls.get().pk}"
    shown = [{"title": CALLED, "body": "The Thaw", "navigate": prompt}]
    assert ([phone.shown for phone in phones], other.shown) == ([shown] * 3, [])


@pytest.mark.both_databases
def test_a_burst_is_one_message_and_posts_are_told_once_until_read(cast, service, phone):
    for text in ("One", "Two"):
        talk.tell_table(by(cast.gm), text, NARRATOR)
    call(cast)
    send_notices()
    talk.tell_table(by(cast.gm), "Three", NARRATOR)
    send_notices()
    assert [(each["title"], each["body"]) for each in phone.shown] == [
        (CALLED, "The Thaw\n2 new posts")
    ]
    phone.visitor.send("notices:clear")
    talk.tell_table(by(cast.gm), "Four", NARRATOR)
    send_notices()
    assert phone.titles[1:] == ["Narrator has posted"]
    assert len({headers["Authorization"] for headers in service.requests}) == 1


def test_the_longest_burst_fits_in_a_message(cast, phone):
    campaign.rename_campaign(by(cast.gm), "🐺" * 80)
    for n in range(12):
        inbox.tell([cast.player], Kind.SEAT, "\x01" * 500, "/", key=str(n))
    send_notices()
    assert len(phone.shown) == 1


@pytest.mark.parametrize("since", ["undone", "removed", "signed out", "new password", "turned off"])
def test_it_is_checked_when_it_is_sent(cast, service, phone, since):
    entries = [call(cast), whisper(cast)]
    senders.find_what_waits()
    assert Notice.objects.exclude(due_at=None).count() == 2
    match since:
        case "undone":
            for entry in entries:
                corrections.undo(by(cast.gm), entry)
        case "removed":
            membership.remove_member(by(cast.gm), cast.player.pk)
        case "signed out":
            phone.visitor.post(url("accounts:logout"))
        case "new password":
            cast.player.user.set_password(PASSWORD * 2)
            cast.player.user.save()
        case "turned off":
            phone.visitor.send("notices:unsubscribe")
    send_notices()
    assert (service.requests, Notice.objects.exclude(due_at=None).count()) == ([], 0)
    assert Device.objects.exists() == (since in ("undone", "removed"))


def test_signing_out_leaves_other_devices_on(cast, service, phone):
    tablet = turn_on(service, cast.player)
    phone.visitor.post(url("accounts:logout"))
    call(cast)
    send_notices()
    assert (phone.titles, tablet.titles) == ([], [CALLED])


def test_a_shared_device_hears_only_for_whoever_subscribed_last(cast, phone):
    Visitor(cast.second).send("notices:subscribe", **phone.subscription)
    whisper(cast)
    send_notices()
    assert (phone.shown, Device.objects.get().user) == ([], cast.second.user)


@pytest.mark.parametrize(
    ("then", "is_pushed"),
    [
        ({"hidden": "false"}, False),
        ({"hidden": "true", "on": "visibilitychange", "campaign": "this"}, False),
        ({"hidden": "true", "on": "visibilitychange"}, True),
    ],
    ids=["it is shown", "its own table is put away", "another page is put away"],
)
def test_nothing_goes_to_someone_who_is_looking(cast, phone, then, is_pushed):
    laptop = Visitor(cast.player)
    laptop.open("notices:count", hidden="false")
    # A tab in the background does not speak for the one in sight.
    laptop.open("notices:count", hidden="true")
    call(cast)
    send_notices()
    assert phone.shown == []
    laptop.open("notices:count", **then | {"campaign": "campaign" in then and cast.campaign.pk})
    if not is_pushed:
        Preferences.objects.update(looking_until=timezone.now())
    send_notices()
    assert (bool(phone.shown), listed(cast.player)) == (is_pushed, [CALLED])


@pytest.mark.parametrize("muted", [{"kinds": ["whisper"]}, {"campaigns": []}])
def test_what_is_muted_is_not_sent(cast, phone, muted):
    choose(cast.player, **muted)
    call(cast)
    whisper(cast)
    send_notices()
    assert [(each["title"], each["body"]) for each in phone.shown] == (
        [(WHISPERED, "The Thaw")] if "kinds" in muted else []
    )


@pytest.mark.parametrize(
    ("start", "end", "is_quiet"),
    [(-1, 1, True), (-22, 1, True), (-1, 22, True), (1, -1, False), (1, 2, False)],
)
def test_quiet_hours_hold_it_by_the_readers_own_clock(cast, phone, start, end, is_quiet):
    User.objects.update(time_zone="Pacific/Auckland")
    now = timezone.localtime(timezone=ZoneInfo("Pacific/Auckland"))
    start, end = (f"{now + timedelta(hours=hours):%H:%M}" for hours in (start, end))
    choose(cast.player, quiet_from=start, quiet_until=end)
    call(cast)
    send_notices()
    assert phone.titles == ([] if is_quiet else [CALLED])
    choose(cast.player, quiet_from="", quiet_until="")
    send_notices()
    assert phone.titles == [CALLED]


@pytest.mark.parametrize(
    ("answer", "wait", "trouble"),
    [
        ((429, {"Retry-After": "600"}, ""), 600, "busy (429)"),
        ((503, {"Retry-After": "soon"}, ""), 60, "busy (503)"),
        ((400, {}, '{"reason": "BadTtl"}'), 0, "refused a message (400 BadTtl)"),
        ((403, {}, ""), 0, "token (403)"),
        ((307, {"Location": "/push/elsewhere"}, ""), 0, "refused a message (307)"),
    ],
)
def test_a_refusal_is_shown_and_only_a_passing_one_is_tried_again(
    cast, service, phone, caplog, answer, wait, trouble
):
    service.script = [answer]
    tablet = turn_on(service, cast.player)
    call(cast)
    for _ in range(2):
        send_notices()
    device, page = Device.objects.earliest("pk"), phone.visitor.text("notices:index")
    assert (len(service.requests), trouble in page, trouble in caplog.text) == (2, True, True)
    assert phone.path not in page + caplog.text
    assert wait - 30 < (device.not_before - timezone.now()).total_seconds() <= wait
    change(device, not_before=timezone.now())
    send_notices()
    assert (phone.titles, tablet.titles) == ([CALLED] if wait else [], [CALLED])
    assert bool(Device.objects.earliest("pk").trouble) == (not wait)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_forgotten(cast, service, phone, status):
    service.script = [(status, {}, "")]
    call(cast)
    send_notices()
    assert not Device.objects.exists()


def test_a_service_that_cannot_be_reached_is_left_alone_for_a_while(cast, service, phone, settings):
    turn_on(service, cast.second)
    settings.PUSH_STAND_IN = "http://127.0.0.1:1"
    call(cast)
    send_notices()
    assert Device.objects.filter(not_before__gt=timezone.now()).count() == 2
    assert "cannot reach the push service" in phone.visitor.text("notices:index")


@pytest.mark.parametrize(
    "bad",
    [
        {"endpoint": "http://fcm.googleapis.com/a"},
        {"endpoint": "https://push.example/a"},
        {"endpoint": "https://fcm.googleapis.com.elsewhere.example/a"},
        {"endpoint": "https://fcm.googleapis.com@elsewhere.example/a"},
        {"endpoint": "https://elsewhere.example/.push.apple.com/a"},
        {"endpoint": "https://web.push.apple.com:8443/a"},
        {"p256dh": "B" + "A" * 86},
        {"auth": "short"},
    ],
)
def test_only_a_sound_subscription_to_a_known_service_is_taken(cast, bad):
    subscription = Phone("", "fcm.googleapis.com").subscription | bad
    assert Visitor(cast.player).send("notices:subscribe", **subscription).status_code == 409
    assert not Device.objects.exists()


def test_one_unusable_device_holds_up_no_other(cast, service, phone):
    other = turn_on(service, cast.second)
    Device.objects.filter(user=cast.second.user).update(p256dh="spoilt")
    talk.tell_table(by(cast.gm), "Dawn.", NARRATOR)
    send_notices()
    assert (phone.titles, other.titles) == (["Narrator has posted"], [])
    assert Device.objects.exclude(trouble="").get().user == cast.second.user


def test_what_waits_on_a_former_seat_is_sent_to_nobody(cast, service):
    turn_on(service, cast.second)
    change(cast.player, user=None)
    call(cast)
    send_notices()
    assert (service.requests, Notice.objects.get().due_at) == ([], None)


def test_a_stored_address_is_checked_again(cast, service, phone):
    Device.objects.update(endpoint="https://push.example/a")
    call(cast)
    send_notices()
    assert (service.requests, Device.objects.exists()) == ([], False)


@pytest.mark.slow
def test_a_running_server_pushes_by_itself_and_once_however_many_workers(shared_cast, service):
    workers = ["--workers", "2"] if connection.vendor == "postgresql" else []
    with (
        Server(*workers, POLARHACK_TEST_PUSH_PORT=str(service.port)) as server,
        connect(server, shared_cast.player) as player,
    ):
        phone = service.subscribe(KEY.search(player.get(url("notices:index")).text)[1])
        player.post(url("notices:subscribe"), data=phone.subscription)
        call(shared_cast)
        until(lambda: Notice.objects.filter(due_at=None).exists())
    assert phone.titles == [CALLED]
