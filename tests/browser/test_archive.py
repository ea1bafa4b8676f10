from playwright.sync_api import expect

from campaigns.models import Tag
from engine.log.locks import writing
from tests.archive.evenings import end, happens, start
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import dialog, press, throw, use_own_dice
from tests.browser.network import holding
from tests.browser.test_every_screen import THEMES, faults


def test_a_session_writes_itself_and_its_recap_copies(gm, phone, visit, cast):
    press(gm, "Start a session")
    dialog(gm).get_by_label("Title").fill("The gate")
    press(dialog(gm), "Start")
    use_own_dice(phone)
    press(phone, "Test STR")
    throw(phone, "the test", "1")
    expect(gm.get_by_role("log")).to_contain_text("critical")
    entry = gm.locator(".entry").filter(has_text="critical")
    entry.hover()
    press(entry, "Star")
    expect(phone.locator(".entry [aria-pressed=true]")).to_have_count(1)
    press(gm, "End session")
    press(dialog(gm), "End the session")
    expect(gm.locator(".recap")).to_contain_text("Veikko passes STR 12: critical")
    gm.context.grant_permissions(["clipboard-read"])
    press(gm, "Copy as Markdown")
    copied = gm.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("- ★ Veikko passes STR 12: critical\n\n**Before and after**")

    phone.get_by_label("A line of journal").fill("The gate was heavy.")
    assert faults(phone, THEMES) == []
    press(phone.locator("#journal-card"), "Save")
    expect(phone.locator("#journal-card")).to_have_count(0)
    expect(gm.locator("#journals")).to_contain_text("The gate was heavy.")

    press(gm, "Edit the gm’s write-up")
    gm.get_by_role("textbox").fill("It held")
    phone.goto(gm.url)
    press(phone, "Write a journal entry")
    phone.get_by_role("textbox").fill("I pushed.")
    press(phone, "Save")
    expect(gm.locator("#journals")).to_contain_text("I pushed.")
    expect(gm.get_by_role("textbox")).to_have_value("It held")
    press(gm, "Save")
    expect(phone.locator("#journals")).to_contain_text("It held")


def test_previously_shows_on_a_phone_until_it_is_dismissed(phone, cast):
    first = start(cast)
    happens(cast, Tag.SHOWN, "Osk", "is met")
    end(cast, first)
    start(cast, "Second night")
    card = phone.locator("[data-once]")
    phone.reload()
    expect(card).to_be_visible()
    expect(card).to_contain_text("Osk is met")
    assert faults(phone, THEMES) == []
    press(phone, "Dismiss Previously")
    phone.reload()
    expect(card).to_have_count(0)


def test_previously_leaves_once_play_begins(phone, cast):
    first = start(cast)
    happens(cast, Tag.SHOWN, "Osk", "is met")
    end(cast, first)
    start(cast, "Second night")
    phone.reload()
    expect(phone.get_by_role("region", name="Previously")).to_be_visible()
    press(phone, "Test DEX")
    expect(phone.get_by_role("region", name="Previously")).to_have_count(0)


def test_a_campaign_downloads_and_uploads_showing_that_it_works(visit, cast, tmp_path):
    gm = visit(cast.gm, "archive:index", cast.campaign)
    with gm.expect_download() as download, holding(gm, "**/campaign.zip"):
        gm.get_by_role("link", name="Export the whole campaign").click()
        expect(gm.get_by_role("link", name="Preparing…")).to_be_visible()
    download.value.save_as(tmp_path / "campaign.zip")

    page = visit(cast.outsider, "campaigns:home")
    press(page, "Import a campaign")
    page.get_by_label("File").set_input_files(tmp_path / "campaign.zip")
    with writing():
        press(dialog(page), "Import")
        expect(dialog(page).get_by_role("progressbar")).to_be_visible()
        expect(dialog(page).get_by_role("status")).to_contain_text("Working on it")
    expect(page.locator("#roster")).to_contain_text("Veikko")


def test_a_long_name_in_a_recap_is_not_broken_in_the_middle(visit, cast):
    session = start(cast)
    for name in ("Brandwulf Nordenskiöld", "Ingeborgsdottir"):
        cast.character(cast.second, name)
    end(cast, session)
    lines = """(name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    }"""
    for device in (PHONE, LAPTOP):
        page = visit(cast.gm, "archive:session", session, device=device)
        assert faults(page, {}) == []
        names = page.locator(".arc .name")
        assert names.filter(has_text="Ingeborgsdottir").evaluate(lines) == 1
        assert names.filter(has_text="Brandwulf").evaluate(lines) <= 2
