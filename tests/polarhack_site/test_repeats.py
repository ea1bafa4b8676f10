"""Sending a request again acts once, and gets the first answer."""

import re
from datetime import timedelta

import pytest
from django.core.files import File
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.forms import NAME_TAKEN
from accounts.models import User
from campaigns.actions import membership
from campaigns.models import Receipt
from engine.web.shortcuts import done
from tests.cast import PASSWORD, Visitor, by, change, url
from tests.polarhack_site.scenes import SCENES
from tests.polarhack_site.test_every_url import filled_in, rolled_back
from tests.polarhack_site.world import ROUTES, World

HEADERS = {"HX-Request": "true", "Idempotency-Key": "once"}


def answer(response):
    headers = [response.get(name) for name in ("Location", "HX-Redirect", "Polarhack-Done")]
    return response.status_code, headers, re.findall(r'data-entry="(.+?)"', response.text)


def post(visitor, path, data):
    """The answer, and the SQL that wrote anything but receipts."""
    for file in data.values():
        if isinstance(file, File):
            file.seek(0)
    with CaptureQueriesContext(connection) as queries:
        response = visitor.post(path, data | {"roll-anyway": "on"}, headers=HEADERS)
    writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    return answer(response), [sql for sql in writes if "campaigns_receipt" not in sql]


@pytest.mark.slow
@pytest.mark.both_databases
def test_every_route_answers_a_repeat_as_it_did_at_first(cast):
    world, gm = World(cast), Visitor(cast.gm)
    refused, acted = set(), 0
    # These are about signing in, or come from Discord, and are sent without a key.
    keyless = ("accounts:", "bot:interactions")
    for name in sorted(name for name in ROUTES if not name.startswith(keyless)):
        path = world.url(name)
        with rolled_back():
            scene = SCENES[name](world) if name in SCENES else None
            data = filled_in(gm, path, scene)
            first, writes = post(gm, path, data)
            if name == "herald:test":
                # Its first answer is the channel's status, which a repeat leaves as it is.
                assert post(gm, path, data) == (answer(done()), [])
            elif first[0] != 405:
                assert post(gm, path, data) == (first, []), name
            if first[0] >= 400 and first[0] != 405:
                refused.add(name)
            acted += bool(writes)
    assert refused == set(), "Give each of these a scene."
    assert acted > 130


def test_roll_for_all_sent_again_leaves_a_later_attack_waiting(cast):
    fight, gm = World(cast).fight, Visitor(cast.gm)
    gm.send("encounters:defend_all", fight.encounter, key="k")
    fight.attack("Husk", "Ansa", anyway=True)
    gm.send("encounters:defend_all", fight.encounter, key="k")
    assert len(fight.waiting()) == 1


def test_a_key_belongs_to_whoever_sent_it(cast):
    rope = cast.item(cast.veikko, "Rope")
    assert Visitor(cast.player).send("sheets:drop", rope, key="k").status_code == 200
    assert Visitor(cast.second).send("sheets:drop", rope, key="k").status_code == 404


def test_someone_who_was_removed_since_learns_only_that_it_was_done(cast):
    rope, player = cast.item(cast.veikko, "Rope"), Visitor(cast.player)
    player.send("sheets:drop", rope, key="k")
    membership.remove_member(by(cast.gm), cast.player.pk)
    repeat = player.send("sheets:drop", rope, key="k")
    assert (repeat.status_code, repeat.text) == (200, "")


def test_old_receipts_are_cleared_away(cast):
    gm = Visitor(cast.gm)
    gm.send("campaigns:rename", cast.campaign, name="One", key="1")
    change(Receipt.objects.get(), at=timezone.now() - timedelta(days=2))
    gm.send("campaigns:rename", cast.campaign, name="Two", key="2")
    assert Receipt.objects.count() == 1


def test_keep_a_sheet_and_back_and_again_makes_one_campaign(cast):
    visitor = Visitor(cast.outsider)
    first, second = (visitor.send("sheets:keep_alone", key=key)["HX-Redirect"] for key in "12")
    assert first == second
    cast.character(cast.outsider.seats.get(), "Runa")
    assert visitor.send("sheets:keep_alone", key="3")["HX-Redirect"] != first


@pytest.mark.parametrize("by_invite", [False, True])
def test_a_double_tap_on_sign_up_signs_in(cast, by_invite):
    path = url("campaigns:join", cast.campaign.invite) if by_invite else url("accounts:signup")
    # The browser drops the first answer, and its cookie with it.
    for visitor in (Visitor(), Visitor()):
        assert visitor.post(path, {"username": "Runa", "password": PASSWORD}).status_code == 302
        assert visitor.session["_auth_user_id"] == str(User.objects.get(username="Runa").pk)


def test_signing_up_is_no_other_way_into_an_account(db):
    def sign_up(password):
        return Visitor().post(url("accounts:signup"), {"username": "Runa", "password": password})

    sign_up(PASSWORD)
    assert NAME_TAKEN in sign_up("a guess, and a wrong one").text
    change(User.objects.get(), signed_up_at=timezone.now() - timedelta(hours=1))
    assert NAME_TAKEN in sign_up(PASSWORD).text
