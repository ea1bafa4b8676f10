"""A home exports and imports with its games."""

import io
import json

import pytest

from archive.transfer import campaign as campaign_file
from archive.transfer.checks import InvalidExport
from campaigns.actions import corrections, membership, talk
from campaigns.models import Campaign, Post
from community import running
from community.models import Game
from rules.abilities import Ability
from sheets.actions import ability_tests, gear, harm, whispers
from sheets.models import Character
from tests.archive.test_moves import POTION, hp_over_time
from tests.archive.test_transfer import exported, unzipped, zipped
from tests.cast import Visitor, by, fresh
from tests.community.home import make_home, offer, seat_in, set_out
from world.models import Clock


@pytest.fixture
def game(cast):
    """One game is over, and Veikko is away in another. The organiser runs neither."""
    make_home(cast)
    first = set_out(offer(cast.runner), cast.veikko, cast.ansa)
    gm = seat_in(first, cast.runner)
    gear.add_item(by(gm), cast.ansa, {"name": "Troll tears", **POTION})
    harm.change_hp(by(gm), cast.veikko, -5)
    running.end(by(cast.runner), first)
    harm.change_hp(by(cast.player), cast.veikko, 1)
    second = set_out(offer(cast.runner, "The Sequel"), fresh(cast.veikko))
    harm.change_hp(by(seat_in(second, cast.runner)), cast.veikko, -6)
    return second


def with_every_secret(home):
    file = io.BytesIO()
    campaign_file.write(home.members.get(is_gm=True), file, every_secret=True)
    return file.getvalue()


def give_seat(home, name, user):
    member = membership.join(user, home)
    gm = home.members.get(is_gm=True)
    return membership.give_seat(by(gm), home.members.get(name=name, user=None).pk, member.pk)


def test_a_home_comes_back_whole_and_its_games_go_on(cast, game):
    first = with_every_secret(cast.campaign)
    home = campaign_file.read(io.BytesIO(first), cast.outsider)
    assert unzipped(with_every_secret(home)) == unzipped(first)

    give_seat(home, "player", cast.player.user)
    given = give_seat(home, "runner", cast.second.user)
    copy = Game.objects.get(campaign=home, name="The Sequel")
    assert Visitor(cast.second).open("encounters:screen", copy.pk).status_code == 200
    corrections.undo(by(home.members.get(is_gm=True)), given)
    assert Visitor(cast.second).open("encounters:screen", copy.pk).status_code == 404
    give_seat(home, "runner", cast.runner.user)
    running.end(by(fresh(copy).gm), copy)

    veikko = Character.objects.get(campaign=home, name="Veikko")
    assert veikko.owner.user == cast.player.user
    assert hp_over_time(veikko, cast.player.user) == [12, 7, 8, 2]
    flask = Character.objects.get(campaign=home, name="Ansa").items.get()
    assert flask.unsealed.name == "Troll tears"
    assert fresh(cast.veikko).campaign_id == game.pk


def test_a_games_secrets_change_no_byte_of_the_export_of_an_organiser_who_does_not_run_it(
    cast, game
):
    gm, player = seat_in(game, cast.runner), seat_in(game, cast.player)
    gear.add_item(by(gm), cast.veikko, {"name": "Adder stone", "looks_like": "Pebble"})
    talk.tell_table(by(gm), "The door is [[The smugglers’ cache|ajar]].")
    before = unzipped(exported(cast.campaign))

    gear.edit_item(by(gm), cast.veikko.items.get(), {"name": "Moon stone", "gm_note": "It listens"})
    Clock.objects.create(campaign_id=game.pk, character=cast.veikko, name="The hunt closes")
    ability_tests.roll_test(by(player, 4, secret=True), cast.veikko, Ability.WIS)
    whispers.whisper(by(gm), player.pk, "Trust nobody")
    note = cast.veikko.notes.get(kind="private")
    talk.write_note(by(player), note, "I sold them out", note.version)

    assert unzipped(exported(cast.campaign)) == before
    assert [text for text in ("Adder", "Troll", "Louhi", "smugglers") if text in repr(before)] == []
    home = campaign_file.read(io.BytesIO(zipped(before)), cast.outsider)
    veikko = Character.objects.get(campaign__home=home)
    assert (veikko.hp, veikko.items.get().name, home.games.count()) == (2, "Pebble", 2)
    give_seat(home, "player", cast.player.user)
    assert Visitor(cast.player).open("sheets:sheet", veikko).status_code == 200
    assert Post.objects.get(campaign=veikko.campaign).text == "The door is ajar."
    assert hp_over_time(veikko, cast.player.user) == [12, 7, 8, 2]


def test_a_home_whose_games_do_not_fit_is_refused_whole(cast, game):
    files, count = unzipped(with_every_secret(cast.campaign)), Campaign.objects.count()
    one, other = sorted(name for name in files if name.endswith("/campaign.json"))
    folder = one.removesuffix("campaign.json")
    twin = {
        name.replace(folder, other.removesuffix("campaign.json")): files[name]
        for name in files
        if name.startswith(folder)
    }
    for changed, problem in (
        ({name: files[name] for name in files if not name.startswith(folder)}, "do not agree"),
        (files | {other: json.dumps({"format": "a letter"})}, "In games/.*not an export"),
        (files | twin, "only one may"),
    ):
        with pytest.raises(InvalidExport, match=problem):
            campaign_file.read(io.BytesIO(zipped(changed)), cast.outsider)
        assert Campaign.objects.count() == count
    in_a_folder = zipped({f"The Thaw/{name}": content for name, content in files.items()})
    assert campaign_file.read(io.BytesIO(in_a_folder), cast.outsider).games.count() == 2
