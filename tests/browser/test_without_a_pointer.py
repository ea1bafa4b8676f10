"""Playing by keyboard alone, and by ear."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import button, card, dialog, log, newest, press, strike, unhurried
from tests.browser.seats import Seat
from tests.encounters.fight import Fight

MAX_TABS = 150

# A screen reader speaks the text that is added to a live region, unless a modal makes it inert.
LISTEN = """() => {
    window.heard = [];
    const live = "[aria-live], [role=log], [role=status], [role=alert]";
    new MutationObserver((changes) => {
        const modal = [...document.querySelectorAll("dialog:modal")].pop();
        for (const { target, addedNodes, type } of changes) {
            const region = (target.closest ? target : target.parentElement)?.closest(live);
            if (!region?.checkVisibility() || (modal && !modal.contains(region))) continue;
            const added = type === "childList" ? [...addedNodes] : [target];
            heard.push(...added.map((node) => node.textContent.replace(/\\s+/g, " ")));
        }
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
}"""


def reach(target):
    """Tab to it. Focus must show when it gets there."""
    expect(target).to_be_visible()
    # Finding it by its role again after every Tab would take most of the test's time.
    found = target.element_handle()
    for _ in range(MAX_TABS):
        has_focus = found.evaluate("it => it.isConnected ? it === document.activeElement : null")
        if has_focus is None:
            found = target.element_handle()
            continue
        if has_focus:
            ring = "each => getComputedStyle(each.closest('.toggle') ?? each).outlineStyle"
            assert target.evaluate(ring) != "none"
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def key(where, name):
    target = button(where, name).first
    reach(target)
    with unhurried(target):
        target.page.keyboard.press("Enter")


def type_into(field, text):
    reach(field)
    field.page.keyboard.press("ControlOrMeta+a")
    field.page.keyboard.type(text)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_whole_fight_by_keyboard(gm, visit, cast, device):
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8", held=True)
    page, taps = visit(cast.player, "sheets:sheet", cast.veikko, device=device), {}
    veikko = Seat("Veikko", page, taps)
    with Seat("GM", gm, taps).counting("the GM"), veikko.counting("the player"):
        key(gm, "New encounter")
        type_into(dialog(gm).get_by_label("Name"), "Ice bridge\n")
        key(gm, "Make one up")
        for label, text in (("Name", "Ghoul"), ("HP", "10"), ("Damage", "3\n")):
            type_into(dialog(gm).get_by_label(label), text)
        expect(gm.get_by_role("group", name="Ghoul")).to_be_visible()
        key(gm.locator("#fight"), "Start")
        key(dialog(gm), "Call initiative")

        key(page, "More roll options")
        reach(page.get_by_label("My own dice"))
        page.keyboard.press("Space")
        page.keyboard.press("Escape")
        key(page, "Initiative")
        veikko.throw("the test", 20)
        expect(gm.get_by_role("region", name="After")).to_contain_text("Veikko")
        key(gm, "Roll for them")
        expect(gm.locator("#awaited .prompt")).to_have_count(0)
        # Nobody may have passed, in which case the round opens with the opposition.
        key(gm, "Next phase")
        expect(gm.locator(".phase--now")).to_be_visible()
        if "Before" in gm.locator(".phase--now").inner_text():
            key(gm, "Next phase")
        expect(gm.get_by_role("region", name="Opposition")).to_contain_text("now")

        key(gm.get_by_role("group", name="Ghoul"), "Attack 3")
        key(dialog(gm), "Veikko")
        key(page, "Dodge")
        veikko.throw("the test", 19)
        expect(card(gm, "Veikko")).to_contain_text("9 / 12")
        expect(gm.locator("#awaited .prompt")).to_have_count(0)
        key(gm, "Next phase")

        if device is PHONE:
            key(page.locator("#your-turn"), "Axe")
        key(page, "Ghoul with Axe")
        veikko.throw("the test", 1)
        veikko.throw("damage", 2)
        expect(page.locator(".your-turn")).to_contain_text("move left")
        key(page, "End turn")
        expect(gm.get_by_role("group", name="Ghoul")).to_contain_text(re.compile(r"(?<!\d)0 / 10"))
        key(gm, "End encounter")
        expect(log(page)).to_contain_text("Defeated: Ghoul")
    assert taps == {"the GM": 0, "the player": 0}


def times_heard(page, text):
    page.wait_for_function("text => heard.some((said) => said.includes(text))", arg=text)
    return "".join(page.evaluate("heard")).count(text)


@pytest.mark.requests_fail("offline")
def test_each_roll_is_heard_once_by_the_roller_and_the_table(gm, phone):
    for page in (gm, phone):
        page.evaluate(LISTEN)
    press(phone, "Test STR")
    expect(newest(gm)).to_contain_text("STR 12")
    phone.context.set_offline(True)
    expect(phone.locator("#live")).to_have_text("Offline")
    phone.context.set_offline(False)
    press(card(gm, "Ansa"), "Take damage")
    for page in (gm, phone):
        assert times_heard(page, "takes 1 damage") == 1
        assert times_heard(page, "STR 12") == 1
    press(log(gm).locator(".entry", has_text="STR 12"), "Undo")
    for page in (gm, phone):
        expect(page.locator(".entry--undone")).to_have_count(1)
        quoted = newest(page).text_content().count("STR 12")
        assert times_heard(page, "STR 12") == 1 + quoted


def test_a_roll_that_lands_behind_a_dialog_is_heard_when_it_closes(visit, cast):
    Fight.begun(cast)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
    for page in (gm, phone):
        page.evaluate(LISTEN)
    press(gm, "Harm")
    expect(dialog(gm)).to_be_visible()
    strike(phone, "Axe", "Husk")
    expect(newest(gm)).to_contain_text("Husk with Axe")
    gm.keyboard.press("Escape")
    for page in (gm, phone):
        assert times_heard(page, "Husk with Axe") == 1
