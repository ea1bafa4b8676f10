import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from rules.hindrances import Hindrance
from sheets.actions import harm
from tests.browser.hands import (
    button,
    card,
    dialog,
    from_the_menu,
    log,
    more_roll_options,
    newest,
    press,
    tab,
    throw,
    use_own_dice,
)
from tests.cast import by, change, corruption_of, fresh


def test_a_roll_reaches_the_gm_and_its_options_reset(gm, phone):
    phone.get_by_role("checkbox", name="Advantage", exact=True).check()
    with more_roll_options(phone):
        press(phone, "Harder")
        phone.get_by_label("A line of narration").fill("He heaves")
    press(phone, "Test STR 12, 80%")
    expect(newest(gm)).to_contain_text("Difficulty -1 and advantage")
    expect(newest(gm)).to_contain_text("He heaves")
    expect(newest(gm).locator(".die")).to_have_count(2)
    expect(button(phone, "Test STR 12, 60%")).to_be_visible()
    expect(phone.get_by_role("checkbox", name="Advantage", exact=True)).not_to_be_checked()
    expect(log(phone).get_by_text("He heaves")).to_have_count(1)


def test_a_usage_die_stepping_down_reaches_the_gm(gm, phone):
    use_own_dice(phone)
    tab(phone, "Gear")
    phone.get_by_label("Gear to add").fill("Torches Ud6")
    phone.keyboard.press("Enter")
    press(phone, "Use Torches")
    throw(phone, "d6 for the usage die", "2")
    expect(newest(gm)).to_contain_text("Ud6 → Ud4")
    expect(newest(gm)).to_contain_text("Own dice")
    expect(card(gm, "Veikko")).to_contain_text("Torches Ud4")
    expect(phone.get_by_label("Gear to add")).to_have_value("")


# The phone may ask for the stigma's card just as the GM undoes it.
@pytest.mark.requests_fail(404)
def test_a_stigma_reaches_the_gm_whose_undo_reverses_the_whole_chain(gm, phone, cast):
    press(phone, "Gain")
    dialog(phone).get_by_label("Amount").fill("6")
    press(dialog(phone), "Gain it")
    expect(newest(gm)).to_contain_text("gains a stigma")
    expect(card(gm, "Veikko")).to_contain_text(cast.veikko.stigmas.get().name)
    expect(dialog(phone)).to_be_hidden()
    press(newest(gm), "Undo")
    expect(phone.locator("#corruption")).to_contain_text("0 permanent, 0 temporary")
    expect(log(phone).locator(".entry--undone")).to_contain_text("gains a stigma")
    assert corruption_of(cast.veikko) == (0, 0, 0)


def test_half_typed_text_survives_the_others_updates(gm, phone, cast):
    tab(phone, "Gear")
    phone.get_by_label("Gear to add").fill("Lamp o")
    tab(phone, "Sheet")
    press(phone, "Edit notes")
    phone.get_by_role("textbox", name="Notes").press_sequentially("The map shows")
    gm.get_by_label("Pick Veikko").check()
    press(card(gm, "Veikko"), "Take damage")
    expect(phone.locator("#vitals")).to_contain_text("11 / 12")
    phone.keyboard.type(" a spring")
    press(phone, "Save")
    expect(phone.locator(".note__text").nth(1)).to_have_text("The map shows a spring")
    expect(phone.get_by_label("Gear to add")).to_have_value("Lamp o")
    expect(gm.get_by_label("Pick Veikko")).to_be_checked()


def test_a_double_click_acts_once_and_five_fast_taps_count_five(visit, gm, cast):
    page = visit(cast.player, "sheets:sheet", cast.veikko)
    before = Entry.objects.count()
    button(page, "Test STR").dblclick(delay=120)
    button(page, "Take damage").click(click_count=5)
    expect(card(gm, "Veikko")).to_contain_text("7 / 12")
    page.wait_for_timeout(300)
    assert (Entry.objects.count() - before, fresh(cast.veikko).hp) == (6, 7)


@pytest.mark.requests_fail("offline")
def test_an_offline_page_says_so_and_catches_up(gm, phone):
    phone.context.set_offline(True)
    expect(phone.locator("#live")).to_have_text("Offline")
    press(card(gm, "Veikko"), "Take damage")
    expect(card(gm, "Veikko")).to_contain_text("11 / 12")
    phone.context.set_offline(False)
    expect(phone.locator("#live")).to_have_text("Live")
    expect(newest(phone)).to_contain_text("takes 1 damage")
    expect(phone.locator("#vitals")).to_contain_text("11 / 12")


@pytest.mark.requests_fail("offline")
def test_a_page_whose_server_restarted_says_so_and_catches_up(gm, phone, cast, server):
    server.kill()
    try:
        expect(gm.locator("#live")).to_have_text("Offline")
        harm.change_hp(by(cast.player), cast.veikko, -4)
    finally:
        server.start()
    expect(card(gm, "Veikko")).to_contain_text("8 / 12")
    press(phone, "Test DEX")
    expect(newest(gm)).to_contain_text("DEX 10")
    expect(log(gm).get_by_text("takes 4 damage")).to_have_count(1)


def test_eight_tabs_keep_working(phone, gm, cast):
    tabs = [phone]
    for _ in range(7):
        tabs.append(phone.context.new_page())
        tabs[-1].goto(cast.veikko.get_absolute_url())
    for page in (tabs[0], tabs[-1]):
        press(page, "Take damage")
    expect(card(gm, "Veikko")).to_contain_text("10 / 12")
    for page in tabs:
        expect(page.locator("#vitals")).to_contain_text("10 / 12")


def test_a_secret_roll_never_reaches_a_player_until_it_is_revealed(gm, visit, cast):
    phone = visit(cast.player, "campaigns:home")
    streamed = []
    devtools = phone.context.new_cdp_session(phone)
    devtools.send("Network.enable")
    devtools.on("Network.eventSourceMessageReceived", lambda event: streamed.append(event["data"]))
    phone.get_by_role("link", name="My sheet").click()
    expect(phone.locator("#live")).to_have_text("Live")
    gm.get_by_label("Dice to roll").fill("d20 ambush")
    expect(gm.locator("#reading")).to_contain_text("Reads as d20, labelled “ambush”")
    gm.get_by_label("Secretly").check()
    gm.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text("Secret")
    press(card(gm, "Veikko"), "Take damage")
    expect(newest(phone)).to_contain_text("takes 1 damage")
    assert "takes 1 damage" in "".join(streamed)
    assert "ambush" not in "".join(streamed) + phone.content()
    phone.reload()
    assert "ambush" not in phone.content()
    press(log(gm), "Reveal")
    expect(newest(phone)).to_contain_text("ambush")


def test_a_group_test_is_one_tap_on_the_phone_and_the_gm_rolls_for_the_absent(gm, phone):
    press(gm, "Call a test")
    dialog(gm).get_by_label("CON").check()
    press(dialog(gm), "Call a group test")
    press(phone, "Roll CON 10 · 50%")
    expect(gm.locator("#calls strong")).to_have_text("Ansa")
    press(gm, "Roll for them")
    expect(newest(phone)).to_contain_text("of 2 passed")


def test_a_bad_value_is_explained_beside_its_field_and_kept(gm, cast):
    gm.get_by_label("Pick Ansa").check()
    press(gm, "Harm")
    amount = dialog(gm).get_by_label("Amount")
    amount.fill("2d")
    press(dialog(gm), "Deal damage")
    expect(dialog(gm).locator(".invalid-feedback")).to_contain_text("“d”")
    expect(amount).to_have_value("2d")
    amount.fill("2")
    gm.keyboard.press("Enter")
    expect(card(gm, "Ansa")).to_contain_text("10 / 12")
    assert fresh(cast.veikko).hp == 12


@pytest.mark.requests_fail(401)
def test_an_expired_sign_in_says_so_and_keeps_what_was_typed(phone):
    tab(phone, "Gear")
    phone.get_by_label("Gear to add").fill("Rope")
    phone.context.clear_cookies(name="sessionid")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("signed out")
    expect(phone.get_by_label("Gear to add")).to_have_value("Rope")


def test_a_hindrance_explains_itself_on_a_tap(visit, cast):
    change(cast.veikko, hindered={"Stuck": None})
    tablet = visit(cast.gm, "encounters:screen", cast.campaign, has_touch=True)
    button(tablet, "Stuck").tap()
    expect(tablet.locator(".tip")).to_have_text("Can act, but cannot move.")
    expect(tablet.locator(".tip")).to_be_visible()
    harm.remove_hindrance(by(cast.gm), fresh(cast.veikko), Hindrance.STUCK)
    expect(tablet.locator(".tip")).to_be_hidden()


@pytest.mark.requests_fail(404)
def test_a_removed_player_loses_the_page(visit, phone, cast):
    table = visit(cast.gm, "campaigns:table", cast.campaign)
    press(table, "More for player")
    press(table.locator(f"#seat-{cast.player.pk}"), "Remove")
    press(table.locator("#question"), "Remove")
    expect(phone.get_by_role("heading", name="Lost in the snow")).to_be_visible()


def test_a_waiting_roll_stays_in_sight_on_a_scrolled_phone(gm, phone, cast):
    for n in range(20):
        cast.item(cast.veikko, f"Bundle {n}")
    phone.reload()
    tab(phone, "Gear")
    phone.get_by_label("Gear to add").scroll_into_view_if_needed()
    press(gm, "Call a test")
    dialog(gm).get_by_label("WIS").check()
    press(dialog(gm), "Call the test")
    expect(button(phone, "Roll WIS")).to_be_in_viewport()


def test_my_result_shows_every_consequence(phone, cast):
    values = {"ability": "STR", "damage": "7", "uses_per_rest": 2, "usage_die": 20, "cost": "6"}
    cast.item(cast.veikko, "Bolt", kind="feature", **values)
    phone.reload()
    use_own_dice(phone)
    press(phone, "Use Bolt")
    for purpose, face in (("the test", "5"), ("usage die", "9"), ("Stigma", "1")):
        throw(phone, purpose, face)
    for text in ("deals 7 damage", "gains 6 temporary", "Frostless Breath"):
        expect(phone.get_by_label("My result").get_by_text(text)).to_be_in_viewport(ratio=1)


def test_changes_in_a_dialog_are_not_dropped_without_asking(phone, cast):
    from_the_menu(phone, "Edit name")
    dialog(phone).get_by_label("Name").fill("Veikko the Bold")
    question = phone.locator("#question")
    for leave in (button(dialog(phone), "Level up").click, lambda: phone.keyboard.press("Escape")):
        dialog(phone).get_by_label("Name").focus()
        leave()
        expect(question).to_contain_text("not saved yet")
        press(question, "Cancel")
        expect(dialog(phone).get_by_label("Name")).to_have_value("Veikko the Bold")
    press(dialog(phone), "Close")
    press(question, "Discard them")
    expect(dialog(phone)).to_be_hidden()
    assert fresh(cast.veikko).name == "Veikko"
    from_the_menu(phone, "Edit name")
    for name in ("Veikko the Bold", "Veikko"):
        dialog(phone).get_by_label("Name").fill(name)
    press(dialog(phone), "Close")
    expect(dialog(phone)).to_be_hidden()


def test_the_gms_options_stay_in_sight_until_they_are_used(gm):
    with more_roll_options(gm):
        gm.get_by_label("Secret", exact=True).check()
    expect(button(gm, "More roll options")).to_contain_text("Secret")
    press(gm, "Note to the table")
    dialog(gm).get_by_label("Note").fill("For the GMs")
    press(dialog(gm), "Post")
    expect(newest(gm)).to_contain_text("Secret: only the writer")
    expect(gm.get_by_label("Secret", exact=True)).not_to_be_checked()
