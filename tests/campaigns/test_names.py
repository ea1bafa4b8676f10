"""Names match and sort as people type them."""

import re

from accounts.forms import NAME_TAKEN
from accounts.models import User
from campaigns.actions import campaign
from campaigns.text.names import by_name, find_named
from encounters.actions import bestiary
from rules.attacks import Attack
from sheets.actions import companions, stash
from tests.cast import PASSWORD, Visitor, by, url
from tests.encounters.fight import Fight


def test_names_sort_without_regard_to_case_or_accents():
    assert by_name(["Bow", "Zither", "axe", "Épée"]) == ["axe", "Bow", "Épée", "Zither"]


def test_accents_only_decide_between_two_names_that_match():
    names = ["Épée", "Sääri", "Saari", "Healer’s kit"]
    typed = ["epee", "SÄÄRI", "saari", " healer's  kit", "healer"]
    assert [find_named(names, each) for each in typed] == [*names, None]


def signed_in_as(name):
    visitor = Visitor()
    visitor.post(url("accounts:login"), {"username": name, "password": PASSWORD})
    return int(visitor.session["_auth_user_id"])


def test_an_account_is_found_with_either_apostrophe(db):
    curly = User.objects.create_user("O’Hara", PASSWORD)
    assert signed_in_as("o'hara") == curly.pk
    data = {"username": "O'Hara", "password": "another long one"}
    assert NAME_TAKEN in Visitor().post(url("accounts:signup"), data).text


def test_older_accounts_that_differ_only_in_an_apostrophe_both_sign_in(db):
    users = [User.objects.create_user(name, PASSWORD) for name in ("O’Hara", "O'Hara")]
    assert [signed_in_as(user.username) for user in users] == [user.pk for user in users]


def test_lists_on_pages_are_in_that_order(cast):
    for name in ("Bow", "Zither", "axe", "Épée"):
        stash.add_to_stash(by(cast.gm), f"{name} q", None)
        campaign.found(cast.gm.user, f"{name} q")
        bestiary.add_creature(by(cast.gm), {"name": f"{name} q", "hp": "1"}, Attack("Bite"))
        companions.add_companion(by(cast.gm), cast.veikko, {"name": f"{name} q", "max_hp": 1})
        cast.seat(f"{name} q")
    for page in [
        ("sheets:sheet", cast.veikko),
        ("campaigns:home",),
        ("encounters:add_foes", Fight(cast).encounter),
        ("sheets:print", cast.veikko),
        ("campaigns:table", cast.campaign),
    ]:
        shown = re.findall(r"(\w+) q\b", Visitor(cast.gm).text(*page))
        assert list(dict.fromkeys(shown)) == ["axe", "Bow", "Épée", "Zither"], page


def test_gear_is_found_with_either_apostrophe(cast):
    player = Visitor(cast.player)
    assert "tools" in player.text("sheets:suggest", cast.campaign, name="wright’s")
    player.send("sheets:quick_add", cast.veikko, name="wright’s tools")
    assert cast.veikko.items.get().usage_die == 12
