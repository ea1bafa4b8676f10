from playwright.sync_api import expect

from campaigns.actions import campaign, membership
from campaigns.models import RollTable
from encounters.actions import alone, running
from encounters.models import Combatant, Creature
from engine.log.intent import Intent
from sheets.actions import creation, gear
from sheets.models import CharacterClass
from tests.browser.conftest import PHONE
from tests.browser.hands import (
    button,
    card,
    dialog,
    foe,
    log,
    newest,
    pick,
    press,
    strike,
    tab,
    tap,
    throw,
    use_own_dice,
)
from tests.browser.seats import Seat
from tests.cast import by, change
from tests.encounters.fight import Fight


def test_a_fight_from_initiative_to_the_ammunition_roll_with_no_reload(gm, phone, visit, cast):
    for name in ("Hunting bow", "Arrows"):
        gear.add_by_name(by(cast.player), cast.veikko, name, None)
    gear.add_by_name(by(cast.second), cast.ansa, "Ice axe", None)
    veikko, ansa = phone, visit(cast.second, "sheets:sheet", cast.ansa, device=PHONE)
    use_own_dice(veikko)
    use_own_dice(ansa)

    press(gm, "New encounter")
    dialog(gm).get_by_label("Name").fill("Ice bridge")
    press(dialog(gm), "Prepare it")
    press(gm, "Make one up")
    dialog(gm).get_by_label("Name").fill("Ghoul")
    dialog(gm).get_by_label("HP").fill("10")
    dialog(gm).get_by_label("Damage").fill("3")
    press(dialog(gm), "Add")
    loads = []
    for page in (gm, veikko, ansa):
        page.on("load", loads.append)

    press(gm.locator("#fight"), "Start")
    press(dialog(gm), "Call initiative")
    for page, face in ((veikko, "4"), (ansa, "17")):
        press(page, "Initiative · WIS 10")
        throw(page, "the test", face)
    expect(gm.get_by_role("region", name="After")).to_contain_text("Ansa")
    press(gm, "Next phase")

    expect(veikko.locator("#your-turn")).to_be_visible()
    expect(ansa.locator("#your-turn")).to_be_hidden()
    tap(pick(veikko, "Hunting bow"))
    press(veikko, "Ghoul with Hunting bow: 50%")
    throw(veikko, "the test", "7")
    throw(veikko, "damage", "4")
    expect(gm.get_by_role("group", name="Ghoul")).to_contain_text("6 / 10")
    tab(ansa, "Scene")
    expect(foe(ansa, "Ghoul")).to_contain_text("Hurt")
    press(gm, "Next phase")

    expect(gm.get_by_role("region", name="Opposition")).to_contain_text("now")
    press(gm.get_by_role("group", name="Ghoul"), "Attack 3")
    press(dialog(gm), "Ansa")
    expect(gm.get_by_text("Ansa must defend")).to_be_visible()
    press(gm, "Next phase")
    expect(gm.locator("#question")).to_contain_text("1 defence still waits")
    press(gm.locator("#question"), "Next phase")
    press(ansa, "Parry · STR 10 · 50%")
    throw(ansa, "the test", "18")
    expect(card(gm, "Ansa")).to_contain_text("9 / 12")

    strike(ansa, "Ice axe", "Ghoul")
    throw(ansa, "the test", "1")
    throw(ansa, "damage", "2")
    expect(newest(gm)).to_contain_text("Ghoul is defeated")
    press(ansa, "End turn")
    press(gm, "End encounter")
    expect(newest(veikko)).to_contain_text("Arrows")
    expect(log(gm)).to_contain_text("Defeated: Ghoul")
    expect(button(gm, "Next phase")).to_be_hidden()
    assert loads == []


def test_out_of_turn_the_reason_is_given_and_do_it_anyway_works(visit, cast):
    Fight.begun(cast)
    ansa = visit(cast.second, "sheets:sheet", cast.ansa, device=PHONE)
    tab(ansa, "Scene")
    press(ansa, "Something else")
    expect(ansa.get_by_text("Ansa must wait for their turn.")).to_be_visible()
    press(ansa, "Unarmed Do it anyway")
    press(dialog(ansa), "Husk")
    expect(newest(ansa)).to_contain_text("Done anyway")


def test_the_lanes_are_measured_and_moved_along_by_keyboard_and_by_dragging(visit, cast):
    fight = Fight.begun(cast)
    fight.next()
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    lane = lambda number: gm.locator(".lane").nth(number - 1)  # noqa: E731
    button(lane(4), "Husk").press("Enter")
    expect(lane(3)).to_contain_text("Nearby")
    button(lane(7), "Put here").press("Enter")
    expect(lane(3)).to_contain_text("Distant")
    button(lane(7), "Husk").press("ArrowLeft")
    expect(button(lane(6), "Husk")).to_be_focused()
    assert not fight["Husk"].moved
    button(gm, "Move toward Veikko").press("Enter")
    expect(lane(5)).to_contain_text("Husk")
    assert fight["Husk"].moved
    button(lane(3), "Ansa").drag_to(lane(1))
    expect(lane(1)).to_contain_text("Ansa")


def test_an_open_list_of_targets_drops_a_foe_who_falls(visit, cast):
    fight = Fight.begun(cast)
    fight.add("Wolf")
    cast.item(cast.veikko, "Hex", kind="feature", ability="CHA", damage="d10", cost="1")
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
    tab(phone, "Scene")
    expect(button(phone, "Wolf with Axe: 60%")).to_be_visible()
    expect(phone.locator("#tray")).to_contain_text("d10 +1 corruption")
    tap(pick(phone, "Hex"))
    press(phone, "Something else")
    press(dialog(phone), "Axe")
    expect(button(dialog(phone), "Husk")).to_be_visible()
    husk = visit(cast.gm, "encounters:screen", cast.campaign).get_by_role("group", name="Husk")
    husk.get_by_label("Amount").fill("99")
    press(husk, "Take damage")
    expect(button(dialog(phone), "Husk")).to_be_hidden()
    expect(button(dialog(phone), "Wolf")).to_be_visible()
    phone.keyboard.press("Escape")
    expect(foe(phone, "Husk")).to_have_count(0)
    # The pick outlasts the update.
    expect(button(phone, "Wolf with Hex: 50%")).to_be_visible()
    expect(button(phone, "Wolf with Axe")).to_be_hidden()


def test_a_pack_attacks_in_two_clicks_and_its_defences_cover_nothing(visit, cast):
    fight = Fight(cast)
    fight.add("Husk", 4)
    fight.start()
    fight.next()
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
    press(gm, "All Husks attack")
    press(dialog(gm), "Attack")
    expect(gm.locator("#awaited")).to_contain_text("4 defences wait on Veikko and Ansa")
    expect(phone.locator("#waiting-count")).to_contain_text("2 things wait")
    strip, lanes = (gm.locator(each).bounding_box() for each in ("#awaited", ".lanes"))
    assert strip["y"] + strip["height"] < lanes["y"]
    press(gm, "Roll for all")
    expect(gm.locator("#awaited .prompt")).to_have_count(0)


def test_a_lone_player_plays_from_the_sheet(visit, cast):
    seat = campaign.found(cast.outsider, "Alone")
    runa = cast.character(seat, "Runa")
    cast.item(runa, "Maul", kind="weapon", reach="melee", damage="d4+40", held=True)
    cast.item(runa, "Rations", usage_die=20, provision="food")
    cast.item(runa, "Torches", usage_die=20, provision="light")
    # Some weather gives disadvantage, which would ask for a second die.
    weather = RollTable.objects.get(campaign=seat.campaign, name="Weather")
    change(weather, rows=[row | {"does": ""} for row in weather.rows])
    page, taps, loads = visit(seat, "sheets:sheet", runa, device=PHONE), {}, []
    me = Seat("Runa", page, taps)
    page.on("load", loads.append)

    me.turn_to("Scene")
    page.get_by_label("A yes-or-no question").fill("Is the ice safe?")
    me.press("Likely")
    expect(page.locator("#results")).to_contain_text("The oracle says")
    expect(page.locator("#results")).to_contain_text("Is the ice safe?")
    me.press("Roll a table")
    me.press("Roll Weather", dialog(page))
    expect(newest(page)).to_contain_text("rolls on Weather")
    page.keyboard.press("Escape")

    me.press("Plan a journey")
    dialog(page).get_by_role("textbox", name="From").fill("Harrow Sound")
    dialog(page).get_by_role("textbox", name="To").fill("the Belfry")
    me.press("Save", dialog(page))
    me.press("Set out")
    expect(newest(page)).to_contain_text("Day 1")
    me.press("Next day")
    expect(newest(page)).to_contain_text("Day 2")
    expect(page.locator(".event h3")).to_be_visible()
    for mark in (button(page, "Show the event"), page.get_by_text("GM only").last):
        expect(mark).to_be_hidden()

    me.turn_to("Sheet")
    with me.counting("start a fight"):
        me.turn_to("Scene")
        me.press("Start a fight")
        me.press("Drift wolf", dialog(page))
        expect(foe(page, "Drift wolf")).to_be_visible()
    me.turn_to("Sheet")
    use_own_dice(page)
    me.turn_to("Scene")
    me.press("Initiative")
    me.throw("the test", 20)
    me.press("Foes act")
    me.sees("Drift wolf attacks you")
    me.press("Dodge")
    me.throw("the test", 2)
    me.press("Drift wolf with Maul")
    me.throw("the test", 2)
    me.throw("damage", 1)
    me.press("End the fight")
    expect(newest(page)).to_contain_text("Defeated: Drift wolf")
    expect(button(page, "Start a fight")).to_be_visible()
    membership.join(cast.player.user, seat.campaign)
    me.turn_to("Log")
    expect(button(page, "Whisper")).to_be_visible()
    assert (taps, loads) == ({"start a fight": 3}, [])


def test_a_shepherds_tray_takes_under_a_third_of_a_phone(visit, cast):
    seat = campaign.found(cast.outsider, "Alone")
    shepherd = CharacterClass.objects.get(campaign=seat.campaign, name="Shepherd")
    creation.create_character(Intent(seat), "Oru", shepherd, beast="Sled dog")
    oru, skua = (
        seat.characters.get(),
        Creature.objects.get(campaign=seat.campaign, name="Gallows skua"),
    )
    alone.pick_a_fight(Intent(seat), [oru], skua, 3)
    running.roll_initiative(by(seat, 1), [Combatant.objects.get(character=oru)])
    page = visit(seat, "sheets:sheet", oru, device=PHONE)
    tab(page, "Scene")
    expect(page.locator("#tray .option")).to_have_count(6)
    expect(page.locator(".tray__moves")).to_have_css("display", "grid")
    assert page.locator("#tray").bounding_box()["height"] < page.viewport_size["height"] / 3
    page.wait_for_function("document.fonts.status === 'loaded'")
    plain = page.locator("#tray").bounding_box()["height"]
    use_own_dice(page)
    expect(button(page.locator("#tray"), "More roll options")).to_contain_text("Own")
    assert page.locator("#tray").bounding_box()["height"] == plain
