import pytest
from django.core.exceptions import PermissionDenied

from archive.search import Search
from campaigns.actions import campaign, corrections
from campaigns.refusals import Refused
from engine.web import finder
from tests.cast import Visitor, by, change, fresh, told
from tests.forms import submitted
from tests.world.pages import article, first_box, prose, shown, write, write_gm_notes
from world.actions import pages, showing
from world.models import Page


def editor(member, page):
    """Opens the dialog now, and gives a function that saves it later."""
    visitor = Visitor(member)
    form = visitor.text("world:edit", page)
    return lambda **typed: visitor.send("world:edit", page, **submitted(form, **typed))


def test_a_gms_page_starts_hidden_whatever_is_sent(cast):
    sent = {"title": " Osk ", "kind": "person", "text": "Rows.\r\nSlowly.", "is_open": "on"}
    Visitor(cast.gm).send("world:new", cast.campaign, **sent, gm_text="Lies.")
    page = Page.objects.get(title="Osk")
    assert (page.text, page.gm_text, page.kind) == ("Rows.\nSlowly.", "Lies.", "person")
    assert "Lies." in article(cast.gm, page)
    assert article(cast.player, page) is None
    assert Visitor(cast.player).open("world:read", page).status_code == 404


def test_showing_to_the_table_reaches_phones_the_room_and_the_log(cast):
    campaign.set_room_link(by(cast.gm), is_open=True)
    shown(cast.gm, "Earlier", "Old news.")
    page = write(cast.gm, "Osk", "Rows.", "Lies.")
    entry = showing.show_to_table(by(cast.gm), page)
    assert told(entry, cast.player).strip() == "Shown: Osk"
    assert f'data-shown="/pages/{page.pk}/"' in Visitor(cast.player).text(
        "sheets:sheet", cast.veikko
    )
    assert "Osk" in Visitor(cast.second).text("world:tab", cast.campaign)

    def room():
        return Visitor().text("encounters:room", fresh(cast.campaign).room_link)

    for seen in (room(), Visitor(cast.player).text("world:read", page), article(cast.second, page)):
        assert ("Rows." in seen, "Lies." in seen, "Old news." in seen) == (True, False, False)
    showing.take_off_the_room(by(cast.gm), page)
    assert "Rows." not in room()
    assert article(cast.player, page)


def test_showing_to_one_player_leaves_the_other_out_until_it_is_undone(cast):
    page = write(cast.gm, "A letter", "Come alone.")
    Visitor(cast.gm).send("world:show", page, players=[cast.player.pk])
    entry = cast.last_entry()
    assert "Come alone." in article(cast.player, page)
    assert "Shown to player" in article(cast.gm, page)
    assert (article(cast.second, page), entry.is_seen_by(cast.second)) == (None, False)
    corrections.undo(by(cast.gm), entry)
    assert article(cast.player, page) is None


def test_hiding_takes_a_page_back_from_everyone(cast):
    page = shown(cast.gm, "Osk")
    showing.show_to_players(by(cast.gm), page, [cast.player])
    showing.hide_page(by(cast.gm), page)
    assert article(cast.player, page) is article(cast.second, page) is None
    assert "data-shown=" not in Visitor(cast.player).text("sheets:sheet", cast.veikko)


def test_a_players_page_is_private_until_they_open_it_and_keeps_the_gms_text(cast):
    sent = {"title": "Debts", "kind": "note", "text": "Three sleds.", "gm_text": "mine"}
    Visitor(cast.player).send("world:new", cast.campaign, **sent)
    page = Page.objects.get(title="Debts")
    assert (page.gm_text, article(cast.second, page)) == ("", None)
    editor(cast.gm, page)(gm_text="It is four.")
    assert "It is four." not in Visitor(cast.player).text("world:edit", page)
    editor(cast.player, page)(is_open="on")
    assert "Three sleds." in article(cast.second, page)
    assert fresh(page).gm_text == "It is four."
    with pytest.raises(PermissionDenied):
        pages.edit_page(by(cast.player), page, {"gm_text": ""}, {})


def test_a_conflict_shows_both_texts_and_the_second_save_wins(cast):
    page = write(cast.gm, "Osk", "First.")
    slow = editor(cast.gm, page)
    editor(cast.gm, page)(text="Theirs.")
    response = slow(text="Mine.")
    assert (response.status_code, fresh(page).text) == (409, "Theirs.")
    assert "Theirs." in response.text
    Visitor(cast.gm).send("world:edit", page, **submitted(response.text))
    assert fresh(page).text == "Mine."


def test_edits_to_different_fields_both_stay(cast):
    page = write(cast.gm, "Osk", "First.")
    slow = editor(cast.gm, page)
    editor(cast.gm, page)(text="Theirs.", title="Old Osk")
    assert slow(gm_text="Mine.").status_code == 200
    page = fresh(page)
    assert (page.title, page.text, page.gm_text) == ("Old Osk", "Theirs.", "Mine.")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"title": "ÓSK"}, "already a page"),
        ({"title": "A|B"}, "Leave out"),
        ({"text": "x" * 50_001}, "at most 50000"),
        ({"text": "[[a]]" * 1001}, "over 1,000"),
    ],
)
def test_a_bad_page_gets_a_message_and_keeps_what_was_typed(cast, typed, message):
    write(cast.gm, "Osk")
    sent = {"title": "New", "kind": "note", "gm_text": "Keep me."} | typed
    response = Visitor(cast.gm).send("world:new", cast.campaign, **sent)
    assert response.status_code == 422
    assert message in response.text
    assert "Keep me." in response.text


def test_a_preview_saves_nothing_and_escapes_html(cast):
    before = cast.state()
    seen = Visitor(cast.gm).send("world:preview", cast.campaign, text="**b** <i>x [[d6]]").text
    assert "<strong>b</strong> &lt;i&gt;x <button" in seen
    assert cast.state() == before


def test_boxes_are_ticked_in_place_and_never_on_a_line_that_moved(cast):
    page = shown(cast.gm, "Jobs", "- [ ] Oil\n> 1. [x] Wick\n\n```\n- [ ] code\n```")
    assert prose(cast.gm, page).count('role="checkbox"') == 2
    assert prose(cast.player, page).count(" disabled") == 2
    gm = Visitor(cast.gm)
    gm.send("world:tick", page, **first_box("- [ ] Oil"))
    assert fresh(page).text.startswith("- [x] Oil\n> 1. [x] Wick\n")
    editor(cast.gm, page)(text="- [ ] Rope\n- [ ] Oil")
    assert gm.send("world:tick", page, **first_box("- [ ] Oil")).status_code == 409
    assert "[x]" not in fresh(page).text


def test_a_quests_status_is_news_only_to_its_readers(cast):
    quest = write(cast.gm, "Lamps", kind="quest")
    assert not pages.set_quest_status(by(cast.gm), quest, "failed").is_seen_by(cast.player)
    showing.show_to_players(by(cast.gm), quest, [cast.player])
    entry = pages.set_quest_status(by(cast.gm), quest, Page.Status.DONE)
    assert (told(entry).strip(), entry.is_seen_by(cast.second)) == ("Quest done: Lamps", False)
    assert entry.is_seen_by(cast.player)
    editor(cast.gm, quest)(kind="note")
    assert fresh(quest).status == ""


def test_deleting_is_undone_whole_and_search_follows(cast):
    page = write(cast.gm, "Osk", "A walrus.")
    showing.show_to_players(by(cast.gm), page, [cast.player])
    before = cast.state()
    entry = pages.delete_page(by(cast.gm), page)
    assert Search(cast.gm, "walrus").run().count == 0
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before
    assert [hit.title for hit in Search(cast.player, "WALRUS").run().hits] == ["Osk"]


def test_the_gm_screen_has_a_tab_for_each_pinned_page_and_the_open_one(cast):
    osk, hut = write(cast.gm, "Osk", "Rows."), write(cast.gm, "Hut", "Leaks.")
    pages.pin_page(by(cast.gm), osk, is_pinned=True)
    screen = Visitor(cast.gm).text("encounters:screen", cast.campaign)
    assert (f"tab-{osk.pk}" in screen, f"tab-{hut.pk}" in screen) == (True, False)
    [found, *_] = finder.find(fresh(cast.gm), "hut")
    screen = Visitor(cast.gm).get(found.url).text
    assert ("Leaks." in screen, "Rows." in screen) == (True, False)


def test_the_gm_notes_are_a_pinned_page(cast):
    page = Page.objects.get(holds_gm_notes=True)
    osk = write(cast.gm, "Osk")
    entry = write_gm_notes(cast.gm, "Ask [[Osk]] about narwhals.")
    assert "about narwhals." in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    assert "GM notes" in article(cast.gm, osk)
    assert [hit.title for hit in Search(cast.gm, "narwhals").run().hits] == ["GM notes"]
    corrections.undo(by(cast.gm), entry)
    assert "narwhals" not in article(cast.gm, page)
    for action in (showing.show_to_table, pages.delete_page):
        with pytest.raises(Refused, match="GM notes"):
            action(by(cast.gm), page)


def test_a_finished_campaigns_pages_are_read_and_not_played(cast):
    page = write(cast.gm, "Osk", "- [ ] Roll [[d6]]")
    change(cast.campaign, finished=True)
    assert "Roll d6" in article(cast.gm, page)
    assert "hx-post" not in article(cast.gm, page)
