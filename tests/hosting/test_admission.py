import io
import re
from datetime import timedelta

import httpx
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from accounts import rates
from accounts.models import Attempt, User
from polarhack_site import configuration
from tests.cast import PASSWORD, url
from tests.server import Server

NEWCOMER = {"username": "Aino", "password": PASSWORD}


def test_with_sign_up_closed_only_an_invite_admits(cast, settings):
    settings.SIGN_UP_IS_OPEN = False
    refusal = Client().post(url("accounts:signup"), NEWCOMER)
    assert (refusal.status_code, "invite" in refusal.text) == (403, True)
    assert not User.objects.filter(username="Aino").exists()
    Client().post(url("campaigns:join", cast.campaign.invite), NEWCOMER)
    assert cast.campaign.members.filter(user__username="Aino").exists()


def test_a_public_server_admits_only_the_first_account_and_by_its_console(transactional_db):
    with (
        Server(POLARHACK_URL="http://table.example.org") as server,
        httpx.Client(base_url=server.url, trust_env=False) as browser,
    ):
        link = re.search(r"first account at http://table.example.org(\S+)", server.output())[1]
        assert browser.get(url("accounts:signup")).status_code == 403
        assert browser.get(link[:-1]).status_code == 403
        assert browser.get(link).status_code == 200
        browser.post(link, data=NEWCOMER | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert User.objects.update(signed_up_at=F("signed_up_at") - timedelta(hours=1)) == 1
        browser.cookies.clear()
        assert browser.get(link).status_code == 403


def test_the_host_can_open_sign_up_on_a_public_address(monkeypatch):
    assert configuration.sign_up_is_open()
    monkeypatch.setenv("POLARHACK_URL", "https://table.example.org")
    assert not configuration.sign_up_is_open()
    monkeypatch.setenv("POLARHACK_SIGNUP", "open")
    assert configuration.sign_up_is_open()


def test_the_host_makes_the_first_account_from_a_shell(db, settings):
    settings.SIGN_UP_IS_OPEN = False
    output, client = io.StringIO(), Client()
    call_command("reset_link", "Marit", "--new", stdout=output)
    link = next(word for word in output.getvalue().split() if word.startswith("http"))
    assert client.get(link, follow=True).context["validlink"]


def test_sign_ups_are_limited_for_one_address_and_for_a_while(db):
    def sign_up(address):
        data = {"username": f"n{User.objects.count()}", "password": PASSWORD}
        return Client(REMOTE_ADDR=address).post(url("accounts:signup"), data).status_code

    assert {sign_up(f"2001:db8::{n}") for n in range(rates.SIGN_UPS.limit)} == {302}
    assert (sign_up("2001:db8::ffff"), sign_up("2001:db8:1::1")) == (429, 302)
    Attempt.objects.update(at=F("at") - rates.WINDOW - timedelta(seconds=1))
    assert sign_up("2001:db8::ffff") == 302


def test_guessing_at_invites_is_limited_and_using_one_is_not(cast):
    def follow(invite, address="192.0.2.1"):
        return Client(REMOTE_ADDR=address).get(url("campaigns:join", invite)).status_code

    tries, real = range(rates.UNKNOWN_INVITES.limit), cast.campaign.invite
    assert {follow(real) for _ in tries} == {200}
    assert {follow(f"guess{n}") for n in tries} == {404}
    assert (follow("guess"), follow(real), follow(real, "192.0.2.2")) == (429, 429, 200)
