"""A campaign that moves to another server, as its GM and players meet it."""

import codecs
import io
import json
import uuid
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from accounts.models import User
from archive import actions
from archive.models import GameSession, SessionNote
from archive.search import Search
from archive.transfer import campaign as campaign_file
from archive.transfer import staging
from archive.transfer.checks import InvalidExport
from campaigns.actions import corrections, membership, stars, talk
from campaigns.models import Campaign, Entry
from campaigns.refusals import Refused
from engine import access
from rules.abilities import Ability
from sheets.actions import ability_tests, characters, gear, harm, using, whispers
from sheets.forms.portraits import shrink
from sheets.models import Character, Item
from tests.archive.evenings import end, start
from tests.archive.test_transfer import FIXTURES, exported, unzipped, zipped
from tests.cast import PASSWORD, Visitor, by, change, fresh, told, url
from tests.live.pages import Page as Party
from tests.sheets.test_creation import picture
from tests.world.things import bell, clock, place
from world.actions import pages, showing
from world.models import Page


def moved(campaign, owner):
    return campaign_file.read(io.BytesIO(exported(campaign)), owner).members.get(is_gm=True)


def former(gm, name):
    return gm.campaign.members.vacant().get(name=name)


def seated(gm, user):
    """They join, and are given the seat that had their name."""
    member = membership.join(user, gm.campaign)
    membership.give_seat(by(gm), former(gm, str(user)).pk, member.pk)
    return fresh(member)


def keep_secrets(cast):
    """Gives the cast's player one of each thing that belongs to a seat."""
    session = start(cast)
    actions.write_journal(by(cast.player), session, "It was cold.")
    write_private_note(cast.player, cast.veikko, "I owe the ferryman")
    stars.star(by(cast.player), whispers.whisper(by(cast.gm), cast.player.pk, "Trust nobody"))
    ability_tests.roll_test(by(cast.player, 5, secret=True), cast.veikko, Ability.WIS)
    pages.write_page(by(cast.player), "My suspects", "note", "The cook.", "")
    showing.show_to_players(by(cast.gm), place(cast, "The cellar"), [cast.player])
    end(cast, session)


def holdings(member):
    member = fresh(member)
    campaign, veikko = (
        member.campaign,
        Character.objects.get(campaign=member.campaign, name="Veikko"),
    )
    entries = Entry.objects.seen_by(member)
    journal = SessionNote.objects.get(campaign=campaign, author_name="player")
    seen = {page.title for page in Page.objects.seen_by(member)}
    return {
        "character": access.may_edit(member, veikko),
        "journal": access.may_edit(member, journal),
        "whisper": bool(Search(member, "Trust nobody").run().count),
        "star": any(each.is_starred_for(member) for each in entries),
        "secret roll": any("reveal" in access.controls(member, each) for each in entries),
        "private page": "My suspects" in seen,
        "shown page": "The cellar" in seen,
        "past private note": "ferryman" in past_sheet(member, veikko),
    }


def has_all(member):
    return [name for name, has in holdings(member).items() if not has] == []


def has_none(member):
    return [name for name, has in holdings(member).items() if has] == []


def past_sheet(member, character):
    session = GameSession.objects.get(campaign=member.campaign)
    return Visitor(member).text("archive:past_sheet", character, session)


def write_private_note(member, character, text):
    note = character.notes.get(kind="private")
    talk.write_note(by(member), note, text, note.version)


def test_a_name_brings_nothing_and_the_seat_brings_everything(cast):
    keep_secrets(cast)
    assert has_all(cast.player)
    gm = moved(cast.campaign, cast.outsider)
    namesake, heir = (membership.join(m.user, gm.campaign) for m in (cast.player, cast.second))
    assert has_none(namesake)
    visitor, seat = Visitor(gm), former(gm, "player")
    assert "Give the seat of player" in visitor.text("campaigns:table", gm.campaign)
    visitor.send("campaigns:former_seat", gm.campaign, seat, member=heir.pk)
    assert (has_all(heir), has_none(namesake)) == (True, True)
    assert "Give the seat of player" not in visitor.text("campaigns:table", gm.campaign)
    again = visitor.send("campaigns:former_seat", gm.campaign, seat, member=namesake.pk)
    assert (again.status_code, has_none(namesake)) == (409, True)


def test_a_seat_that_went_to_the_wrong_person_is_undone(cast):
    keep_secrets(cast)
    gm = moved(cast.campaign, cast.outsider)
    seat, wrong = former(gm, "player"), membership.join(cast.second.user, gm.campaign)
    party = Party(wrong, "campaigns:table", gm.campaign)
    given = membership.accept_seat(by(wrong), seat.invite)
    party.listen()
    assert "Trust nobody" in party.html
    corrections.undo(by(gm), given)
    party.listen()
    assert (has_none(wrong), "Trust nobody" in party.html) == (True, False)
    assert Visitor(wrong).open("campaigns:join", seat.invite).status_code == 404
    assert has_all(seated(gm, cast.player.user))


def test_a_seats_own_link_signs_up_one_player(cast):
    keep_secrets(cast)
    gm = moved(cast.campaign, cast.outsider)
    seat = former(gm, "player")
    link = url("campaigns:join", seat.invite)
    assert link in Visitor(gm).text("campaigns:former_seat", gm.campaign, seat)
    assert "the seat that player had" in Visitor().get(link).text
    sheet = Visitor().post(link, {"username": "Runa", "password": PASSWORD}, follow=True)
    assert sheet.context["character"].name == "Veikko"
    assert has_all(gm.campaign.members.get(user__username="Runa"))
    assert Visitor(cast.second).post(link).status_code == 404


def test_replacing_the_invite_replaces_the_seats_links(cast):
    gm = moved(cast.campaign, cast.outsider)
    seat = former(gm, "player")
    membership.replace_invite(by(gm))
    assert Visitor(cast.player).open("campaigns:join", seat.invite).status_code == 404


def test_a_seat_keeps_everything_through_a_second_move(cast):
    keep_secrets(cast)
    gm = moved(cast.campaign, cast.outsider)
    seated(gm, cast.player.user)
    gm = moved(gm.campaign, cast.outsider)
    player = seated(gm, cast.player.user)
    assert has_all(player)
    whisper = Entry.objects.seen_by(player).get(lines__tag="whisper")
    stars.unstar(by(player), whisper)
    stars.star(by(player), whisper)
    assert fresh(whisper).is_starred_for(player)


def test_an_older_export_has_a_seat_for_each_author(cast):
    kept = (FIXTURES / "campaign-format-2.zip").read_bytes()
    gm = campaign_file.read(io.BytesIO(kept), cast.outsider).members.get(is_gm=True)
    journal = SessionNote.objects.filter(campaign=gm.campaign).exclude(author_name="").first()
    namesake = membership.join(User.objects.create_user(journal.author_name), gm.campaign)
    assert not access.may_edit(namesake, journal)
    membership.give_seat(by(gm), former(gm, journal.author_name).pk, namesake.pk)
    assert access.may_edit(namesake, fresh(journal))


def test_the_authors_in_an_earlier_import_are_given_seats_by_a_migration(cast):
    keep_secrets(cast)
    for model in (SessionNote, Page):
        model.objects.update(author=None)
    migration = import_module("archive.migrations.0004_seat_imported_authors")
    migration.seat_authors(apps, SimpleNamespace(connection=connection))
    membership.give_seat(by(cast.gm), former(cast.gm, "player").pk, cast.second.pk)
    assert [name for name, has in holdings(cast.second).items() if has] == [
        "journal",
        "private page",
    ]


def test_a_player_who_joins_is_told_that_characters_wait(cast):
    gm, player = moved(cast.campaign, cast.outsider), Visitor(cast.player)
    page = player.post(url("campaigns:join", gm.campaign.invite), follow=True)
    assert page.redirect_chain[-1][0] == gm.campaign.get_absolute_url()
    assert ("ask a GM for your seat" in page.text, "Veikko" in page.text) == (True, True)


def test_a_players_own_export_brings_a_thing_whose_nature_is_missing(cast):
    bell(cast, cost="d4")
    content = Visitor(cast.player).open("archive:export_character", cast.veikko).content
    assert "Export with the GM’s secrets" in json.loads(content)["left_out"]
    file = SimpleUploadedFile("v.json", content)
    Visitor(cast.second).send("archive:import_character", cast.campaign, file=file)
    item = cast.second.characters.get(name="Veikko").items.get()
    for entry in (cast.last_entry(), using.use_item(by(cast.second), item)):
        assert "The nature of a black bell is missing" in told(entry)
        assert ("really" in told(entry), "missing" in told(entry, cast.second)) == (False, False)
    with pytest.raises(Refused, match="is missing"):
        gear.identify(by(cast.gm), item)
    gear.edit_item(by(cast.gm), item, {"name": "Mourning bell"})
    assert "turns out to be" in told(gear.identify(by(cast.gm), item))


@pytest.mark.parametrize(
    "values",
    [{"name": "Ro\0pe"}, {"notes": "\ud83c"}, {"name": "x" * 61}, {"quantity": 1000}],
    ids=["NUL", "surrogate", "long", "many"],
)
def test_no_action_stores_what_an_import_would_refuse(cast, values):
    rope, before = cast.item(cast.veikko, "Rope"), cast.state()
    with pytest.raises(Refused, match="Nothing was saved"):
        gear.add_item(by(cast.gm), cast.ansa, {"name": "Rope"} | values)
    with pytest.raises(Refused, match="Nothing was saved"):
        gear.edit_item(by(cast.gm), rope, values)
    assert cast.state() == before


@pytest.mark.sqlite
def test_what_an_earlier_release_let_into_the_database_still_moves(cast):
    change(cast.item(cast.veikko, "Rope"), name="Ro\0pe")
    change(start(cast), players=["\ud83c"])
    talk.tell_table(by(cast.gm), "Hm").lines.update(text="", detail="\0" + "long " * 9000)
    campaign = moved(cast.campaign, cast.outsider).campaign
    assert Item.objects.get(campaign=campaign).name == "Ro\ufffdpe"
    assert campaign.entries.last().lines.get().detail == "\ufffd" + "long " * 9000


def test_only_a_gm_who_asks_exports_a_character_with_its_secrets(cast):
    bell(cast, cost="d4", gm_note="Osk wants it")
    clock(cast, cast.veikko, "The debt", is_shown=False)
    gm, player, export = Visitor(cast.gm), Visitor(cast.player), "archive:export_character"
    assert ["?secrets" in each.text("sheets:sheet", cast.veikko) for each in (gm, player)] == [1, 0]
    assert gm.text(export, cast.veikko) == player.text(export, cast.veikko)
    assert player.open(export, cast.veikko, secrets="").status_code == 403
    file = SimpleUploadedFile("v.json", gm.open(export, cast.veikko, secrets="").content)
    gm.send("archive:import_character", cast.campaign, file=file)
    arrived = cast.gm.characters.get()
    item = arrived.items.get()
    assert (item.name, item.truth.cost, item.gm_note) == ("A black bell", "d4", "Osk wants it")
    assert not arrived.clocks.get(name="The debt").is_shown


def test_an_amended_entry_arrives_as_amended(cast):
    corrections.amend(by(cast.gm), harm.deal_damage(by(cast.gm), [cast.ansa], "3"), {"amount": 1})
    hits = Search(moved(cast.campaign, cast.outsider), kind="harm").run().hits
    assert [hit.struck for hit in hits] == ["", "amended"]


def test_a_finished_campaign_arrives_with_no_session_running(cast):
    start(cast)
    gm = moved(change(cast.campaign, finished=True), cast.outsider)
    assert GameSession.objects.get(campaign=gm.campaign).ends == cast.last_entry().at


def test_a_character_that_is_handed_over_alone_leaves_its_past_private_notes(cast):
    keep_secrets(cast)
    gm = moved(cast.campaign, cast.outsider)
    second = membership.join(cast.second.user, gm.campaign)
    veikko = Character.objects.get(campaign=gm.campaign, name="Veikko")
    characters.hand_over(by(gm), veikko, second.pk)
    assert [name for name, has in holdings(second).items() if has] == ["character"]


def test_an_earlier_players_private_note_stays_private_after_a_move(cast):
    pregen, session = cast.character(cast.gm, "Pregen"), start(cast)
    write_private_note(cast.gm, pregen, "A traitor")
    end(cast, session)
    write_private_note(cast.gm, pregen, "")
    characters.hand_over(by(cast.gm), pregen, cast.player.pk)
    gm = moved(cast.campaign, cast.outsider)
    player = seated(gm, cast.player.user)
    pregen = player.characters.get(name="Pregen")
    assert ["A traitor" in past_sheet(each, pregen) for each in (gm, player)] == [True, False]


@pytest.mark.parametrize("folder", ["The Thaw/", "Downloads/The Thaw (1)/", "The Thaw\\"])
def test_an_export_that_was_unzipped_and_zipped_again_is_the_same(cast, folder):
    characters.set_portrait(by(cast.player), cast.veikko, shrink(picture()))
    members = unzipped(exported(cast.campaign))
    again = {folder + name: content for name, content in members.items()}
    again |= {f"__MACOSX/{folder}._{name}": b"\0\5" for name in members} | {folder: b""}
    again[f"{folder}campaign.json"] = codecs.BOM_UTF8 + members["campaign.json"]
    again[f"{folder}log.jsonl"] = members["log.jsonl"].replace(b"\n", b"\r\n") + b"\r\n"
    copy = campaign_file.read(io.BytesIO(zipped(again)), cast.outsider)
    assert unzipped(exported(copy)) == members


def test_a_zip_of_two_campaigns_is_refused(cast):
    members = unzipped(exported(cast.campaign))
    both = {f"{folder}/{name}": members[name] for folder in "ab" for name in members}
    with pytest.raises(InvalidExport, match="several campaigns"):
        campaign_file.read(io.BytesIO(zipped(both)), cast.outsider)


def test_an_import_that_is_sent_again_makes_one_campaign(cast):
    content, visitor = exported(cast.campaign), Visitor(cast.outsider)
    places = [
        visitor.send("archive:import_campaign", key=key, file=SimpleUploadedFile("c.zip", content))
        for key in ("first", "first", "second")
    ]
    first, repeat, another = (each["HX-Redirect"] for each in places)
    assert first == repeat != another
    assert Campaign.objects.count() == 3


def test_a_repeat_that_overtakes_its_import_leaves_one_campaign(cast, monkeypatch):
    content, key, made = exported(cast.campaign), uuid.uuid4(), []
    save_log = staging.save_log

    def overtaken(*args):
        monkeypatch.undo()
        made.append(campaign_file.read(io.BytesIO(content), cast.outsider, key))
        save_log(*args)

    monkeypatch.setattr(staging, "save_log", overtaken)
    assert [campaign_file.read(io.BytesIO(content), cast.outsider, key)] == made
    assert Campaign.objects.count() == 2
