"""The stops that no URL leads to. What opens depends on the device, so each walks them anew."""

from playwright.sync_api import expect

from campaigns.actions.campaign import delete_campaign, found
from campaigns.models import RollTable
from encounters.actions import alone, running
from encounters.models import Creature, Encounter
from engine.log.intent import Intent
from rules.stand_ins.journeys import WEATHER
from sheets.actions import harm
from tests.archive.test_adventures import FILES as ADVENTURE
from tests.browser.hands import button, dialog, log, press, tab, tap, use_own_dice
from tests.browser.tour import PACK, fetch, long_name, open_dialog
from tests.cast import Visitor, by, change, url
from tests.world.pages import zipped

SEND = "path => { htmx.ajax('POST', path, { source: '#fight', swap: 'none' }) }"


def walk(tour, visit):
    for detour in (on_the_screen, on_the_sheet, through_forms, with_no_gm, between_campaigns):
        yield from detour(tour, visit)


def on_the_screen(tour, visit):
    harm.change_hp(by(tour.cast.gm), tour.cast.veikko, -2)
    gm = visit(tour.cast.gm, "encounters:screen", tour.cast.campaign)
    oldest_wound = log(gm).locator(".entry", has_text="takes 1 damage")
    for name, opener, opened in (
        ("a card's menu", gm.locator(".card [popovertarget]").first, ".card :popover-open"),
        ("the fight's menu", button(gm, "More for this fight"), "#fight-menu"),
        ("a defence's menu", button(gm, "More for the waiting"), "#defences-menu"),
        ("a page's menu", button(gm, "More for this page"), "#page-menu"),
        ("a journey's menu", button(gm, "More for the journey").first, ".journey :popover-open"),
        ("a confirmation", button(gm, "Next phase"), "#question"),
        ("undo these too", button(oldest_wound, "Undo"), "#question"),
    ):
        # On a touch screen, a card and an entry show their buttons once they have the focus.
        opener.press("Enter")
        expect(gm.locator(opened)).to_be_visible()
        yield name, gm
        gm.keyboard.press("Escape")
    for name, key, shown in (
        ("the shortcuts", "?", "#shortcuts"),
        ("the finder", "/", "#found-1"),
    ):
        gm.keyboard.press(key)
        expect(gm.locator(shown)).to_be_visible()
        yield name, gm
        gm.keyboard.press("Escape")
    press(gm, "Harm")
    press(dialog(gm), "Deal damage")
    expect(dialog(gm).locator(".invalid-feedback")).to_be_visible()
    yield "a refused dialog", gm


def on_the_sheet(tour, visit):
    player = visit(tour.cast.player, "sheets:sheet", tour.cast.veikko)
    if player.locator(".tabs").is_visible():
        for name in ("Gear", "Scene", "World", "Log", "Sheet"):
            tab(player, name)
            if name == "World":
                expect(player.get_by_role("link", name="A map").first).to_be_visible()
            yield f"the {name} tab", player
        press(player, "Menu")
        yield "the menu", player
        player.keyboard.press("Escape")
    use_own_dice(player)
    press(player, "Test STR")
    expect(player.locator("#question")).to_contain_text("Face")
    yield "own dice", player
    player.goto(url("sheets:sheet", tour.cast.veikko))
    player.route("**/hp/", lambda route: route.abort(), times=1)
    press(player, "Take damage")
    expect(player.get_by_role("alert")).to_be_visible()
    yield "a notice", player


def with_no_gm(tour, visit):
    seat = found(tour.cast.outsider, "Alone")
    runa = tour.cast.character(seat, long_name("Runa"))
    page = visit(seat, "campaigns:home")
    page.goto(url("sheets:sheet", runa) + "#tab-scene")
    yield "a lone player's tools", page
    wolf = Creature.objects.get(campaign=seat.campaign, name="Drift wolf")
    alone.pick_a_fight(Intent(seat), [runa], wolf, 2)
    fight = Encounter.objects.get(campaign=seat.campaign)
    running.roll_initiative(by(seat, 20), fight.present())
    page.reload()
    expect(button(page, "Foes act")).to_be_visible()
    yield "a lone player's fight", page
    path = url("encounters:attack_together", fight.present()[-1])
    assert PACK in [template.name for template in fetch(Visitor(seat), path).templates]
    open_dialog(page, path)
    yield "a pack's targets", page


def through_forms(tour, visit):
    gm = visit(tour.cast.gm, "sheets:sheet", tour.cast.ansa)
    yield "Out of Action", gm
    gm.goto(tour.paths["encounters:screen"])
    press(gm, "Edit GM notes")
    dialog(gm).get_by_label("Text").press_sequentially("[[")
    expect(gm.locator("#suggestion-1")).to_be_visible()
    yield "type-ahead in a page's editor", gm
    gm.goto(tour.paths["encounters:screen"])
    gm.evaluate(SEND, url("encounters:move_left", tour.world.fight.encounter.present()[-1]))
    expect(gm.locator("#question")).to_contain_text("Do it anyway")
    yield "do it anyway", gm
    gm.goto(url("library:shelf", tour.cast.campaign, "tables"))
    press(gm, "Finds")
    press(gm.get_by_role("article", name="Finds"), "Roll")
    expect(gm.locator("#latest")).to_contain_text("rolls on Finds")
    yield "a table in the library", gm
    weather = RollTable.objects.get(campaign=tour.cast.campaign, name=WEATHER)
    change(weather, rows=[row | {"part": long_name("Winter")} for row in weather.rows])
    gm.goto(url("library:shelf", tour.cast.campaign, "tables") + f"?row={weather.pk}")
    press(gm.get_by_role("article", name=WEATHER), "Roll")
    expect(dialog(gm)).to_contain_text("Which part")
    yield "the parts of a table", gm
    gm.goto(url("world:index", tour.cast.campaign))
    press(gm, "Import or download")
    press(gm, "Import an adventure")
    file = {"name": "quay.zip", "mimeType": "application/zip", "buffer": zipped(ADVENTURE)}
    dialog(gm).get_by_label("File").set_input_files(file)
    press(dialog(gm), "Preview")
    expect(dialog(gm)).to_contain_text("The Quay")
    yield "an adventure's preview", gm
    gm.goto(url("sheets:new", tour.cast.campaign))
    gm.get_by_role("radio", name="Shepherd").check()
    press(gm, "Next")
    gm.get_by_role("checkbox", name="Wisdom").check()
    yield "a new character's rolls", gm
    press(gm, "Next")
    yield "a new character's name", gm
    gm.goto(url("library:paste", tour.cast.campaign, "table"))
    for rows, outcome in (
        ("d4\tWhat\n1\tSnow", "Nothing was saved"),
        (f"1-4\t{long_name('Snow')}", "Read 1 row"),
    ):
        gm.get_by_label("Name").first.fill("Weather")
        gm.get_by_label("Paste rows").fill(rows)
        press(gm, "Preview")
        expect(gm.locator("#preview")).to_contain_text(outcome)
        yield outcome, gm
    stranger = visit(None, "accounts:signup")
    press(stranger, "Sign up")
    expect(stranger.locator(".invalid-feedback").first).to_be_visible()
    yield "a refused sign-up", stranger


def between_campaigns(tour, visit):
    cast = tour.cast
    found(cast.gm.user, long_name("Next"))
    delete_campaign(Intent(found(cast.gm.user, long_name("Last"))))
    RollTable.objects.filter(campaign=cast.campaign, name="Finds").delete()
    gm = visit(cast.gm, "library:shelf", cast.campaign, "tables")
    tap(gm.get_by_text("There are newer stand-ins"))
    expect(button(gm, "No, thanks")).to_be_visible()
    yield "the newer stand-ins", gm
    gm.goto(url("world:index", cast.campaign))
    press(gm, "Import or download")
    press(gm, "Share as an adventure")
    press(dialog(gm), "Preview a copy")
    expect(dialog(gm).get_by_role("button", name="Copy", exact=True)).to_be_visible()
    yield "a copy's preview", gm
    gm.goto(url("campaigns:home"))
    yield "a deleted campaign", gm
    press(gm, "Free up space")
    expect(dialog(gm).get_by_label(long_name("Last"))).to_be_visible()
    yield "freeing up space", gm
