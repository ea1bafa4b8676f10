"""A campaign that moves to another server, as its GM and players meet it."""

import codecs
import io
import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from archive import actions
from archive.models import GameSession, SessionNote
from archive.search import Search
from archive.transfer import campaign as campaign_file
from archive.transfer import staging
from archive.transfer.checks import InvalidExport
from campaigns.actions import membership, talk
from campaigns.models import Campaign
from sheets.actions import characters, whispers
from sheets.forms.portraits import shrink
from sheets.models import Character
from tests.archive.evenings import end, start
from tests.archive.test_transfer import exported, unzipped, zipped
from tests.cast import Visitor, by, change, url
from tests.sheets.test_creation import picture
from tests.world.things import bell, clock, place
from world.actions import showing
from world.models import Page


def moved(campaign, owner):
    return campaign_file.read(io.BytesIO(exported(campaign)), owner).members.get()


def seat_and_hand_over(gm, user, name):
    member = membership.join(user, gm.campaign)
    character = Character.objects.get(campaign=gm.campaign, name=name)
    characters.hand_over(by(gm), character, member.pk)
    return member, character


def past_sheet(member, character):
    session = GameSession.objects.get(campaign=member.campaign)
    return Visitor(member).text("archive:past_sheet", character, session)


def write_private_note(member, character, text):
    note = character.notes.get(kind="private")
    talk.write_note(by(member), note, text, note.version)


def test_a_player_can_edit_their_own_journal_and_no_other(cast):
    session = start(cast)
    for member in (cast.player, cast.second):
        actions.write_journal(by(member), session, "It was cold.")
    gm = moved(cast.campaign, cast.outsider)
    player = Visitor(membership.join(cast.player.user, gm.campaign))
    notes = SessionNote.objects.filter(campaign=gm.campaign)
    for note in notes:
        player.send("archive:edit_note", note, text="Mine", version=note.version)
    assert list(notes.filter(text="Mine").values_list("author_name", flat=True)) == ["player"]


def test_a_player_who_joins_is_told_that_characters_wait(cast):
    gm, player = moved(cast.campaign, cast.outsider), Visitor(cast.player)
    page = player.post(url("campaigns:join", gm.campaign.invite), follow=True)
    assert page.redirect_chain[-1][0] == gm.campaign.get_absolute_url()
    assert ("ask a GM to hand it over" in page.text, "Veikko" in page.text) == (True, True)
    _, veikko = seat_and_hand_over(gm, cast.player.user, "Veikko")
    assert player.open("sheets:mine", gm.campaign).url == veikko.get_absolute_url()


def test_whispers_and_pages_for_one_player_wait_with_the_gm(cast):
    whispers.whisper(by(cast.gm), cast.player.pk, "Trust nobody")
    showing.show_to_players(by(cast.gm), place(cast, "The cellar"), [cast.player])
    gm = moved(cast.campaign, cast.outsider)
    player, _ = seat_and_hand_over(gm, cast.player.user, "Veikko")
    for words in ("Trust nobody", '"shown to"'):
        assert [Search(each, words).run().count for each in (gm, player)] == [1, 0]
    cellar = Page.objects.get(campaign=gm.campaign, title="The cellar")
    assert not cellar.is_seen_by(player)
    showing.show_to_players(by(gm), cellar, [player])
    assert cellar.is_seen_by(player)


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


def test_a_finished_campaign_arrives_with_no_session_running(cast):
    start(cast)
    gm = moved(change(cast.campaign, finished=True), cast.outsider)
    assert GameSession.objects.get(campaign=gm.campaign).ends == cast.last_entry().at


def test_past_sheets_have_their_players_private_notes_after_each_move(cast):
    session, gm = start(cast), cast.gm
    write_private_note(cast.player, cast.veikko, "I owe the ferryman")
    end(cast, session)
    for _ in range(2):
        gm = moved(gm.campaign, cast.outsider)
        player, veikko = seat_and_hand_over(gm, cast.player.user, "Veikko")
        assert "ferryman" in past_sheet(player, veikko)
    second = membership.join(cast.second.user, gm.campaign)
    assert "ferryman" not in past_sheet(second, veikko)
    characters.hand_over(by(gm), veikko, second.pk)
    assert "ferryman" not in past_sheet(second, veikko)


def test_an_earlier_players_private_note_stays_private_after_a_move(cast):
    pregen, session = cast.character(cast.gm, "Pregen"), start(cast)
    write_private_note(cast.gm, pregen, "A traitor")
    end(cast, session)
    write_private_note(cast.gm, pregen, "")
    characters.hand_over(by(cast.gm), pregen, cast.player.pk)
    gm = moved(cast.campaign, cast.outsider)
    player, pregen = seat_and_hand_over(gm, cast.player.user, "Pregen")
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
