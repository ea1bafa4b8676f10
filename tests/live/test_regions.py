import pytest
from django.http import QueryDict

from archive import actions as sessions
from campaigns.actions import campaign, talk
from engine.live import reader
from engine.live.open_page import MAX_REGIONS, OpenPage
from engine.live.regions import REGIONS
from engine.live.renderer import address_of
from library import actions as library
from rules.abilities import Ability
from sheets.actions import ability_tests, characters, harm
from sheets.models import CharacterClass
from tests.caches import empty_caches
from tests.cast import Cast, Visitor, by, fresh
from tests.encounters.fight import Fight
from tests.live.pages import Page, delivered


def names(regions):
    return {address.rpartition("_")[0] or address for address in regions}


def opened(*args):
    page = Page(*args)
    page.listen()
    return page


def test_an_hp_change_comes_with_its_reply_and_redraws_only_hp(cast):
    sheet = opened(cast.player, "sheets:sheet", cast.veikko)
    screen = opened(cast.gm, "encounters:screen", cast.campaign)
    other = opened(cast.second, "sheets:sheet", cast.ansa)
    reply = sheet.act("sheets:character:hp", cast.veikko, sign=-1)
    assert names(reply) == {"vitals"}
    assert "<b>11</b>" in "".join(reply.values())
    assert [names(delivered(page.listen())) for page in (sheet, screen, other)] == [
        {"vitals"},
        {"card"},
        set(),
    ]


def test_a_roll_renders_no_region(cast, django_assert_max_num_queries):
    sheet = opened(cast.player, "sheets:sheet", cast.veikko)
    ability_tests.roll_test(by(cast.player, 5), cast.veikko, Ability.STR)
    empty_caches()
    # The entries, their lines, the campaign, its seats and their sessions.
    with django_assert_max_num_queries(5):
        assert delivered(sheet.listen()) == {}


def test_a_page_that_comes_back_gets_what_changed_while_it_was_away(cast):
    sheet = Page(cast.player, "sheets:sheet", cast.veikko)
    characters.change_coins(by(cast.player), cast.veikko, 3)
    harm.change_hp(by(cast.gm), cast.veikko, -2)
    assert names(delivered(sheet.listen())) == {"vitals", "gear"}


def test_handing_over_moves_the_private_notes_and_the_controls(cast):
    note = cast.veikko.notes.get(kind="private")
    talk.write_note(by(cast.player), note, "I took the map", note.version)
    former, new = (opened(m, "sheets:sheet", cast.veikko) for m in (cast.player, cast.second))
    characters.hand_over(by(cast.gm), cast.veikko, cast.second.pk)
    for page in (former, new):
        page.listen()
    for text in ("I took the map", "Edit notes", "Party stash", ">Export "):
        assert (text in former.html, text in new.html) == (False, True), text


def test_finishing_and_reopening_show_on_open_pages(cast):
    sessions.start_session(by(cast.gm), "Tonight", [])
    screen = opened(cast.gm, "encounters:screen", cast.campaign)
    campaign.set_finished(by(cast.gm), finished=True)
    sheet = opened(cast.player, "sheets:sheet", cast.veikko)
    screen.listen()
    assert ("End session" in screen.html, "Dice to roll" in screen.html) == (False, False)
    assert (">Finished<" in sheet.html, "Dice to roll" in sheet.html) == (True, False)
    campaign.set_finished(by(cast.gm), finished=False)
    sheet.listen()
    assert (">Finished<" in sheet.html, "Dice to roll" in sheet.html) == (False, True)


def test_settings_show_on_open_pages(cast):
    ability_tests.roll_test(by(cast.player, 5), cast.veikko, Ability.STR)
    rules = opened(cast.player, "campaigns:rules", cast.campaign)
    sheet = opened(cast.player, "sheets:sheet", cast.veikko)
    undo = f"/entries/{cast.last_entry().public_id}/undo/"
    assert undo not in sheet.html
    cast.house_rules(ud10=True, players_undo_rolls=True)
    campaign.rename_campaign(by(cast.gm), "The Freeze")
    rules.listen()
    sheet.listen()
    assert "Ud10 (about" in rules.html
    assert "The Thaw" not in rules.html
    assert undo in sheet.html


def test_a_class_leaves_new_character_though_only_gms_hear_of_it(cast):
    page = opened(cast.player, "sheets:new", cast.campaign)
    assert "Wright" in page.html
    wright = CharacterClass.objects.get(campaign=cast.campaign, name="Wright")
    library.remove_from_library(by(cast.gm), wright)
    assert "event: entry" not in page.listen()
    assert "Wright" not in page.html


def test_a_secret_change_sends_a_player_nothing_now_or_later(cast):
    fight = Fight.begun(cast)
    pages = [
        opened(cast.player, "sheets:sheet", cast.veikko),
        opened(cast.player, "campaigns:table", cast.campaign),
    ]
    fight.add("Lurker", hidden=True)
    harm.change_hp(by(cast.gm), fight["Lurker"].foe, -1)
    assert [page.listen() for page in pages] == ["", ""]
    talk.tell_table(by(cast.gm), "Quiet, isn't it?")
    assert [delivered(page.listen()) for page in pages] == [{}, {}]


def test_no_revision_reaches_a_browser(cast):
    sheet = opened(cast.player, "sheets:sheet", cast.veikko)
    harm.change_hp(by(cast.gm), cast.veikko, -2)
    sent = sheet.listen() + sheet.html
    assert not [token for token in fresh(cast.campaign).revisions.values() if token in sent]


@pytest.mark.parametrize("who", ["player", "room"])
def test_a_page_cannot_ask_for_what_its_viewer_may_not_see(cast, who):
    campaign.set_room_link(by(cast.gm), is_open=True)
    prepared, stranger = Fight(cast), Cast("-2")
    prepared.add("Lurker")
    page = {
        "player": lambda: Page(cast.player, "campaigns:rules", cast.campaign),
        "room": lambda: Page(None, "encounters:room", fresh(cast.campaign).room_link),
    }[who]()
    rows = (stranger.veikko.pk, prepared.encounter.pk)
    asked = {address_of(name, pk) for name in REGIONS for pk in rows} | {"nonsense", "vitals", ""}
    sent = ""
    for start in range(0, len(asked), MAX_REGIONS):
        some = sorted(asked)[start : start + MAX_REGIONS]
        page.ticket.page = OpenPage(QueryDict(f"regions={'-'.join(some)}"))
        sent += reader.poll(page.ticket)
    assert "The Thaw" in sent
    for secret in ("Lurker", "GM notes", str(stranger.veikko.pk)):
        assert secret not in sent
    assert ("Party stash" in sent) == (who == "player")


def test_a_frame_is_kept_for_each_role_and_theme_and_its_regions_stay_live(cast):
    def sheet(who, theme=""):
        visitor = Visitor(who)
        visitor.cookies["theme"] = theme
        return visitor.text("sheets:sheet", cast.veikko)

    assert ">Library<" in sheet(cast.gm)
    assert ">Library<" not in sheet(cast.player)
    assert 'value="dark" checked' in sheet(cast.player, "dark")
    harm.change_hp(by(cast.gm), cast.veikko, -5)
    assert "<b>7</b> / 12" in sheet(cast.player)
