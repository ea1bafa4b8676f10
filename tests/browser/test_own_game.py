import re

import pytest
from playwright.sync_api import expect

from campaigns.actions import talk
from engine.log.intent import Intent
from sheets.actions import creation
from sheets.models import Character, RolledScores
from tests.browser.conftest import PHONE
from tests.browser.hands import button, card, dialog, newest, press
from tests.cast import PASSWORD, by
from tests.encounters.fight import Fight


def test_a_newcomer_goes_from_the_invite_link_to_a_first_roll(gm, visit, cast):
    page = visit(None, "campaigns:join", cast.campaign.invite, device=PHONE)
    page.get_by_label("Name").fill("Runa")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up and join")
    press(page, "Next")
    expect(page.get_by_text("Choose a class")).to_be_visible()
    page.get_by_role("radio", name="Scoundrel").tap()
    press(page, "Next")
    scores = page.locator(".place__score")
    expect(scores).to_have_count(6)
    first = RolledScores.objects.get()
    press(page, "Start afresh")
    press(page.locator("#question"), "Start afresh")
    expect(page.locator("[name=placed_for]")).not_to_have_value(re.compile(str(first.pk)))
    best, cha, con, wis, int_, worst = sorted(RolledScores.objects.get().totals, reverse=True)
    expect(scores).to_have_text([str(n) for n in (worst, best + 1, con, wis, int_, cha)])
    page.get_by_role("checkbox", name="Strength").tap()
    page.get_by_role("checkbox", name="Dexterity").tap()
    expect(scores).to_have_text([str(n) for n in (best, worst + 1, con, wis, int_, cha)])
    press(page, "Next")
    expect(page.locator("#summary")).to_contain_text(f"STR {best} · DEX {worst + 1}")
    page.get_by_label("1", exact=True).check()
    page.get_by_label("Permanent stigma 1").fill("Black tongue")
    press(page, "Create")
    expect(page.get_by_text("Type a name")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Kaisa")
    press(page, "Create")
    press(page, "Test DEX")
    expect(newest(gm)).to_contain_text(f"DEX {worst + 1}")
    expect(card(gm, "Kaisa")).to_contain_text("Black tongue")


def test_the_next_threshold_draws_from_a_pasted_stigma_table(gm, phone):
    gm.get_by_role("link", name="Library").click()
    gm.get_by_role("link", name="Tables").click()
    press(gm, "Stigma")
    card(gm, "Stigma").get_by_role("link", name="Replace").click()
    gm.get_by_label("Paste rows").fill(
        "d6\tSigns\tEffect\n1-2\tAsh hair\tStares\n4-6\tAsh hair\tStares"
    )
    press(gm, "Preview")
    expect(gm.locator("#preview")).to_contain_text("nothing covers a roll of 3")
    gm.get_by_label("Paste rows").fill(
        "d6\tSigns\tEffect\n1–3\tAsh hair\tStares\n4-6\tAsh hair\tStares"
    )
    press(gm, "Preview")
    press(gm, "Save")
    expect(gm.get_by_text("Saved 2 rows")).to_be_visible()
    expect(card(gm, "Stigma")).to_contain_text("Ash hair")
    expect(card(gm, "Stigma")).not_to_contain_text("stand-in")
    press(phone, "Gain")
    dialog(phone).get_by_label("Amount").fill("6")
    press(dialog(phone), "Gain it")
    expect(phone.locator("#stigmas")).to_contain_text("Ash hair")


def test_a_file_is_previewed_and_saved(visit, cast):
    page = visit(cast.gm, "library:paste", cast.campaign, "bestiary")
    file = {"name": "b.csv", "mimeType": "text/csv", "buffer": "Name;HP\nBjørn;9".encode("utf-16")}
    page.get_by_label("Or choose a file").set_input_files(file)
    press(page, "Preview")
    press(page, "Save")
    page.get_by_label("Find by name").fill("bjø")
    expect(page.locator("#rows").get_by_role("article")).to_have_text([re.compile("Bjørn")])


def pages_of(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_usual_or_blank_sheet_prints_on_one_page_and_a_long_one_flows_on(visit, cast, paper):
    creation.create_character(
        Intent(cast.player), "Oru", stigmas=["", ""], background="A walker. " * 20
    )
    oru = Character.objects.get(name="Oru")
    assert pages_of(visit(cast.player, "sheets:blank", cast.campaign), paper) == 1
    assert pages_of(visit(cast.player, "sheets:print", oru), paper) == 1
    note = oru.notes.get(kind="notes")
    talk.write_note(by(cast.player), note, "A long night.\n\n" * 200, note.version)
    assert pages_of(visit(cast.player, "sheets:print", oru), paper) > 2


def test_printing_the_live_sheet_leaves_the_fight_out_and_is_black(visit, cast):
    fight = Fight(cast)
    fight.add("Lurker", hidden=True)
    fight.start()
    sheet = visit(cast.gm, "sheets:sheet", cast.veikko, color_scheme="dark")
    expect(sheet.locator("#sheet").get_by_text("Lurker").first).to_be_visible()
    sheet.emulate_media(media="print")
    printed = sheet.locator("body").inner_text().lower()
    assert ("lurker" in printed, "tap to" in printed) == (False, False)
    # In black, an empty corruption track would read as a full one.
    expect(sheet.locator(".pip--free").first).to_have_css("background-color", "rgb(204, 204, 204)")
    expect(sheet.get_by_role("heading", name="Veikko")).to_have_css("color", "rgb(0, 0, 0)")
    assert pages_of(sheet, "A4") == 1


def test_private_notes_are_printed_only_when_asked_for(visit, cast):
    note = cast.veikko.notes.get(kind="private")
    talk.write_note(by(cast.player), note, "I took the map.", note.version)
    page = visit(cast.player, "sheets:print", cast.veikko)
    expect(page.get_by_text("I took the map.")).to_be_hidden()
    page.get_by_text("With private notes").click()
    expect(page.get_by_text("I took the map.")).to_be_visible()


def test_a_corruption_source_explains_itself_on_a_tap(phone):
    press(phone, "Gain")
    dialog(phone).get_by_text("What the sources mean").tap()
    button(dialog(phone), "An Afterglow").tap()
    expect(phone.locator(".tip")).to_be_visible()
    expect(phone.locator(".tip")).to_contain_text("Permanent")
