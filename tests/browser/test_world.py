"""A GM prepares a place, and runs it for two phones."""

from playwright.sync_api import expect

from campaigns.models.notes import version_of
from tests.browser.conftest import PHONE
from tests.browser.hands import button, dialog, log, newest, press, tab, tap, throw, use_own_dice
from tests.cast import by, fresh, url
from tests.world.pages import png, shown, zipped
from world.actions import pages, showing

GM_TEXT = (
    "Sleepers test [[WIS -2]] or gain [[2 corruption]]. He lets slip a [[Ferry talk|rumour]].\n\n"
    "[[Under the floor]]\n\n- [ ] Lay a place at supper"
)


def shown_page(page):
    return page.locator("[data-reader]").get_by_role("article")


def save(page, title):
    press(dialog(page), "Save")
    expect(dialog(page)).to_be_hidden()
    expect(shown_page(page).get_by_role("heading", name=title)).to_be_visible()


def from_the_pages_menu(gm, name):
    press(gm, "More for this page")
    press(gm.locator("#page-menu"), name)


def prepare_the_table_and_the_fight(gm, cast):
    gm.goto(url("library:paste", cast.campaign, "table"))
    gm.get_by_label("Name").first.fill("Ferry talk")
    gm.get_by_label("Paste rows").fill("d4\tName\n1-4\t[[d1+2]] lights, and [[2 Drift wolf|eyes]]")
    press(gm, "Preview")
    press(gm.locator("#preview"), "Save")
    gm.wait_for_url(lambda address: "paste" not in address)
    gm.goto(url("encounters:screen", cast.campaign))
    press(gm, "New encounter")
    dialog(gm).get_by_label("Name").fill("Under the floor")
    press(dialog(gm), "Prepare it")
    gm.get_by_label("Creatures to add").fill("3 Husks")
    gm.keyboard.press("Enter")
    expect(log(gm)).to_contain_text("3 × Husk")


def prepare_the_place(gm):
    press(gm, "New page")
    form = dialog(gm)
    form.get_by_label("Title").fill("The ferry house")
    form.get_by_label("Kind").select_option("place")
    form.get_by_label("GM only").fill(GM_TEXT)
    form.get_by_label("Text").press_sequentially("[[Osk]] keeps it. He knows [[vei")
    expect(gm.get_by_role("option", name="Veikko")).to_be_visible()
    gm.keyboard.press("Enter")
    expect(form.get_by_label("Text")).to_have_value("[[Osk]] keeps it. He knows [[Veikko]]")
    press(form, "Preview")
    expect(form.get_by_role("region", name="Preview")).to_contain_text("3 × Husk")
    save(gm, "The ferry house")
    from_the_pages_menu(gm, "Pin to the GM screen")

    press(shown_page(gm), "Osk")
    form.get_by_label("Kind").select_option("person")
    form.get_by_label("Text").fill("A ferryman with no water.")
    save(gm, "Osk")
    tap(shown_page(gm).get_by_role("link", name="The ferry house"))
    expect(shown_page(gm)).to_contain_text("keeps it")

    from_the_pages_menu(gm, "Add a picture")
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": png((1200, 600))}
    form.get_by_label("Picture").set_input_files(picture)
    press(form, "Upload")
    expect(shown_page(gm).get_by_role("img", name="Picture of")).to_be_visible()
    from_the_pages_menu(gm, "Pins on the picture")
    form.get_by_role("img", name="Picture of").click(position={"x": 100, "y": 60})
    form.get_by_label("Leads to").fill("Osk")
    press(form, "Add the pin")
    expect(shown_page(gm).locator(".pin")).to_have_text("Osk")

    press(shown_page(gm), "Add loot")
    form.get_by_label("Add things").fill("A small black bell")
    press(form, "Save")
    expect(shown_page(gm)).to_contain_text("A small black bell")


def test_a_place_is_prepared_and_run_for_two_phones_from_the_gm_screen(gm, phone, visit, cast):
    veikko, ansa = phone, visit(cast.second, "sheets:sheet", cast.ansa, device=PHONE)
    use_own_dice(veikko)
    use_own_dice(ansa)
    prepare_the_table_and_the_fight(gm, cast)
    loads = []
    for page in (gm, veikko, ansa):
        page.on("load", loads.append)
    prepare_the_place(gm)
    place = shown_page(gm)

    press(place, "Show to")
    press(dialog(gm), "Show to the table")
    for page in (veikko, ansa):
        expect(dialog(page)).to_contain_text("Osk keeps it.")
        expect(dialog(page)).not_to_contain_text("Sleepers")
        expect(dialog(page).locator(".pin")).to_have_count(0)
    press(dialog(ansa), "Close")
    tap(dialog(veikko).get_by_role("link", name="Open in World"))
    press(shown_page(veikko), "Zoom in on the picture")
    picture = dialog(veikko).locator(".zoom img")
    expect(picture).to_have_js_property("naturalWidth", 1200)
    press(dialog(veikko).locator(".zoom__buttons"), "Zoom in")
    expect(picture).to_have_js_property("width", 624)
    press(dialog(veikko), "Close")

    tap(place.locator(".prose").get_by_role("link", name="Osk"))
    expect(place).to_contain_text("no water")
    press(place, "Show to")
    dialog(gm).get_by_label("Veikko").check()
    press(dialog(gm), "Show to these players")
    expect(dialog(veikko)).to_contain_text("A ferryman with no water.")
    press(dialog(veikko), "Close")
    expect(shown_page(veikko).locator(".pin")).to_have_text("Osk")
    tap(ansa.get_by_role("link", name="World"))
    expect(ansa.locator(".world__title")).to_have_text(["The ferry house"])

    tap(gm.get_by_role("navigation", name="Pinned pages").get_by_text("The ferry house"))
    tap(place.get_by_role("checkbox", name="Lay a place"))
    expect(place.get_by_role("checkbox")).to_be_checked()
    press(place, "rumour")
    expect(newest(veikko)).to_contain_text("Ferry talk: 3 lights, and eyes")
    expect(button(newest(gm), "eyes")).to_be_visible()

    press(place, "WIS")
    for page, face in ((veikko, "19"), (ansa, "2")):
        press(page, "Roll WIS")
        throw(page, "d20", face)
        expect(page.locator("#question")).to_be_hidden()
    assert (fresh(cast.veikko).temporary, fresh(cast.ansa).temporary) == (2, 0)

    press(place, "Reveal")
    tab(ansa, "Scene")
    press(ansa, "Take A small black bell")
    expect(log(gm)).to_contain_text("Ansa takes")
    press(place, "Start")
    press(dialog(gm), "Call initiative")
    for page in (gm, veikko, ansa):
        expect(log(page)).to_contain_text("Under the floor begins")
    assert loads == []


def test_shown_pages_open_in_turn_and_follow_what_the_player_may_read(phone, cast):
    one, two, three = (shown(cast.gm, title, f"{title} lies.") for title in ("Osk", "Ulf", "Yrsa"))
    expect(dialog(phone)).to_contain_text("Osk lies.")
    pages.edit_page(by(cast.gm), one, {"text": "He rows."}, {"text": version_of(one.text)})
    expect(dialog(phone).locator(".prose")).to_have_text("He rows.")
    press(dialog(phone), "Close")
    expect(dialog(phone)).to_contain_text("Ulf lies.")
    showing.hide_page(by(cast.gm), two)
    expect(dialog(phone)).to_contain_text("Yrsa lies.")
    showing.hide_page(by(cast.gm), three)
    expect(dialog(phone)).to_be_hidden()
    expect(dialog(phone)).to_be_empty()

    tap(phone.get_by_role("link", name="World"))
    phone.get_by_label("Search pages").fill("rows")
    expect(phone.locator("#found-pages")).to_contain_text("Osk")
    pages.edit_page(by(cast.gm), one, {"text": ""}, {"text": version_of("He rows.")})
    expect(phone.locator("#found-pages")).to_have_text("No pages")


def test_a_vault_is_previewed_and_its_link_leads_to_a_heading(visit, cast):
    gm = visit(cast.gm, "world:index", cast.campaign)
    vault = {"A.md": "[[B#Ende før]] %% Tar. %%", "B.md": "Snow.\n\n" * 60 + "## Ende før"}
    press(gm, "Import or download")
    press(gm, "Import a folder")
    file = {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(vault)}
    dialog(gm).get_by_label("File").set_input_files(file)
    press(dialog(gm), "Preview")
    expect(dialog(gm).locator(".secret")).to_contain_text("Tar.")
    press(dialog(gm), "Import")
    tap(gm.get_by_role("link", name="A", exact=True))
    tap(shown_page(gm).get_by_role("link", name="B: Ende før"))
    expect(shown_page(gm).get_by_role("heading", name="Ende før")).to_be_in_viewport()
