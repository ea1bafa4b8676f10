"""The GM screen outside a fight: its calm, its finder, the one box and tonight's party."""

from playwright.sync_api import expect

from archive import actions as sessions
from archive.models import GameSession
from encounters.actions import marshalling, running
from rules.hindrances import Hindrance
from rules.rests import Rest
from sheets.actions import harm, rests
from sheets.models import Character
from tests.browser.hands import button, card, dialog, log, newest, press, tab
from tests.browser.seats import Seat
from tests.cast import by
from tests.encounters.fight import Fight
from tests.world.things import clock, place, reveal

# A tick box that is drawn by its label counts as seen when the label is.
CONTROLS_IN_VIEW = """() => [...document.querySelectorAll(
    "a[href], button, input, select, textarea, summary, [role=button], [draggable=true]"
)].filter((each) => {
    const drawn = (each.matches("[type=checkbox], [type=radio]") && each.closest("label")) || each;
    const { top, bottom, width } = drawn.getBoundingClientRect();
    const shows = drawn.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return shows && width > 1 && bottom > 0 && top < innerHeight;
}).map((each) => each.ariaLabel || each.textContent.trim())"""
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}


def test_six_characters_and_eight_foes_show_at_most_100_controls(visit, cast):
    fight = Fight.begun(cast)
    fight.add("Drift wolf", 7)
    others = [cast.character(cast.player, name) for name in ("Ilse", "Oru", "Maren", "Tove")]
    marshalling.join_fight(by(cast.gm), fight.encounter, others)
    running.roll_initiative(by(cast.gm, 1, 1, 20, 20), fight.encounter.present())
    fight.next()
    for character in (cast.veikko, cast.ansa, *others):
        harm.add_hindrance(by(cast.gm), character, Hindrance.PRONE)
        cast.item(character, "Torches", usage_die=4, full_usage_die=6)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    controls = gm.evaluate(CONTROLS_IN_VIEW)
    assert {"Pick Tove", "Next phase"} <= set(controls)
    assert controls.count("Undo") == 1
    assert len(controls) <= 100, controls
    gm.set_viewport_size({"width": 1280, "height": 720})
    for always_there in (card(gm, "Tove"), button(gm, "Next phase"), newest(gm)):
        expect(always_there).to_be_in_viewport(ratio=1)


def test_picking_4_of_25_takes_7_clicks_and_is_the_attendance(visit, cast):
    for number in range(23):
        cast.character(cast.player, f"Hand {number:02}")
    sessions.start_session(by(cast.gm), "Night", ["gm", "player", "second"])
    taps, wanted = {}, ["Veikko", "Hand 03", "Hand 11", "Hand 22"]
    gm = Seat("GM", visit(cast.gm, "encounters:screen", cast.campaign), taps)
    with gm.counting("pick"):
        gm.press("Pick tonight")
        gm.press("Nobody")
        for name in wanted:
            gm.tap(dialog(gm.page).get_by_label(name))
        gm.press("Save", dialog(gm.page))
        expect(gm.page.locator(".card")).to_have_count(4)
    assert taps == {"pick": 7}
    assert [each.name for each in Character.objects.party(cast.campaign.pk)] == wanted
    assert GameSession.objects.get().players == ["gm", "player"]


def test_the_finder_works_by_keyboard_and_waits_for_a_fast_typist(gm):
    gm.get_by_label("Pick Ansa").check()
    gm.keyboard.type("/harm\n")
    expect(dialog(gm).get_by_label("Ansa")).to_be_checked()
    expect(dialog(gm).get_by_label("Veikko")).not_to_be_checked()
    gm.keyboard.type("3\n")
    expect(card(gm, "Ansa")).to_contain_text("9 / 12")
    expect(dialog(gm)).to_be_hidden()
    gm.keyboard.type("/stigma")
    expect(gm.get_by_role("option", name="Stigma, in secret")).to_be_visible()
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("Enter")
    expect(newest(gm)).to_contain_text("Secret: only the roller")
    gm.keyboard.type("/veik\n")
    expect(gm.get_by_role("heading", name="Veikko").first).to_be_visible()


def test_the_open_page_stays_in_sight_above_loot_and_clocks_and_stays_open(visit, cast):
    page = place(cast, "The inn", text="Snow.\n\n" * 40)
    reveal(cast, "Rope")
    for number in range(12):
        clock(cast, cast.veikko, f"Debt {number}")
    Fight(cast)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    gm.goto(f"{gm.url}?page={page.pk}")
    title = gm.get_by_role("heading", name="The inn")
    for in_sight in (title, button(gm, "Stash the rest")):
        expect(in_sight).to_be_in_viewport(ratio=1)
    gm.get_by_role("link", name="Ambush").click()
    expect(gm.locator("#fight")).to_contain_text("Ambush")
    expect(title).to_be_visible()
    gm.wait_for_load_state()
    gm.keyboard.type("/new encounter\n")
    dialog(gm).get_by_role("textbox").fill("Wolves")
    press(dialog(gm), "Prepare it")
    expect(gm.locator("#fight")).to_contain_text("Wolves")
    expect(title).to_be_visible()
    gm.get_by_role("link", name="Keep for later").click()
    expect(gm.locator("#no-fight")).to_be_visible()
    expect(title).to_be_visible()


def test_a_whisper_from_the_box_is_answered_from_the_phone(gm, phone):
    gm.get_by_label("Dice to roll").fill("@veikko That is no lamp")
    expect(gm.locator("#reading")).to_have_text("A whisper to Veikko (player)")
    gm.keyboard.press("Enter")
    press(phone, "Answer")
    expect(gm.locator("#box-help")).to_be_hidden()
    dialog(phone).get_by_role("textbox").fill("Then what is it?")
    press(dialog(phone), "Whisper it")
    expect(newest(gm)).to_contain_text("Then what is it?")
    expect(phone.get_by_role("region", name="A whisper")).to_have_count(0)
    expect(gm.get_by_label("Dice to roll")).to_have_value("")
    tab(phone, "Log")
    expect(log(phone).get_by_text("That is no lamp")).to_be_visible()


def test_on_a_tablet_a_tap_brings_a_cards_tools_and_an_entrys_working(visit, cast):
    party = [cast.veikko, cast.ansa, cast.character(cast.player, "Ilse")]
    rests.rest(by(cast.gm), party, Rest.PLAIN)
    gm = visit(cast.gm, "encounters:screen", cast.campaign, device=TABLET)
    card(gm, "Ilse").get_by_text("HP").first.tap()
    button(card(gm, "Ilse"), "Take damage").tap()
    expect(newest(gm)).to_contain_text("Ilse takes 1 damage")
    rest = log(gm).locator(".entry", has_text="The group rests")
    expect(rest.get_by_text("Ansa rests")).to_be_hidden()
    rest.get_by_text("The group").tap()
    expect(rest.get_by_text("Ansa rests")).to_be_visible()
    expect(button(rest, "Copy as text")).to_be_visible()
