"""What gets in the way of a lone player's thumb."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import campaign
from campaigns.models import RollTable
from encounters.actions import alone, running
from encounters.models import Combatant, Creature
from engine.log.intent import Intent
from journeys.actions import planning, travelling
from journeys.models import Day, Journey
from sheets.actions import companions, gear, harm
from sheets.models import Call
from tests.browser.conftest import PHONE
from tests.browser.hands import button, dialog, press, strike, tab, tap, throw, use_own_dice
from tests.cast import by, change, fresh


@pytest.fixture
def runa(cast):
    return cast.character(campaign.found(cast.outsider, "Alone"), "Runa")


def scene(visit, character):
    page = visit(character.owner, "sheets:sheet", character, device=PHONE)
    tab(page, "Scene")
    return page


def begin_a_fight(runa, *others):
    warden = Creature.objects.get(campaign=runa.campaign, name="Toll warden")
    alone.pick_a_fight(Intent(runa.owner), [runa, *others], warden)
    running.roll_initiative(by(runa.owner, 1), [Combatant.objects.get(character=runa)])


def test_a_fight_of_two_goes_from_sheet_to_sheet(visit, cast, runa):
    begin_a_fight(runa, cast.character(runa.owner, "Pip"))
    page = scene(visit, runa)
    expect(page.locator("#prompts")).to_contain_text("Pip must roll initiative")
    tap(page.get_by_role("link", name="Switch to Pip").filter(visible=True))
    expect(page.locator("#own-fight")).to_be_visible()
    expect(button(page, "Initiative")).to_be_visible()


def test_a_turn_asks_before_a_curse_and_shows_what_armor_stopped(visit, cast, runa):
    cast.item(runa, "Maul", kind="weapon", reach="melee", damage="d4", held=True)
    for name in ("Black tooth", "Spring water"):
        gear.add_by_name(by(runa.owner), runa, name, None)
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(runa.owner), runa, dog)
    begin_a_fight(runa)
    harm.change_hp(by(runa.owner), runa.companions.get(), -6)
    page = scene(visit, runa)
    press(page.locator("#tray"), "Black tooth")
    expect(page.locator("#question")).to_contain_text("your action, and costs d4 corruption")
    expect(button(page, "Use it")).to_be_visible()
    press(page, "Cancel")

    press(page, "Sisu is down")
    press(dialog(page), "Get up")
    expect(button(page, "Sisu is down")).to_be_hidden()
    press(page.locator("#tray"), "Spring water")
    tick = dialog(page).get_by_label("One of several").first
    expect(tick).to_be_in_viewport()
    expect(dialog(page).get_by_label("outright")).to_have_count(0)
    before = tick.bounding_box()
    tick.check()
    expect(button(dialog(page), "All that are ticked")).to_be_visible()
    assert tick.bounding_box() == before
    page.keyboard.press("Escape")

    use_own_dice(page)
    strike(page, "Maul", "Toll warden")
    throw(page, "the test", "2")
    throw(page, "damage", "2")
    expect(page.locator("#results").get_by_text("Armor stops 2")).to_be_visible()
    assert fresh(runa).temporary == 0


def test_an_event_befalls_its_travellers_and_its_find_comes_into_view(visit, cast, runa):
    cast.character(runa.owner, "Pip")
    RollTable.objects.filter(campaign=runa.campaign, role="").delete()
    plan = {"origin": "Here", "goal": "There"}
    planning.plan_journey(by(runa.owner), [runa], plan, [{"ground": "open", "days": 2}])
    travelling.set_out(by(runa.owner), Journey.objects.get())
    secret = "Snow. " * 120 + "[[find: Torches Ud4]], and [[WIS -1]]."
    change(Day.objects.get(), event="A camp", event_secret=secret)
    page = scene(visit, runa)
    press(page.locator(".event"), "WIS")
    expect(page.locator("#prompts")).to_contain_text("Time for a WIS test")
    assert Call.objects.get().character == runa
    tap(page.locator(".event").get_by_role("button", name="Torches"))
    expect(button(page, "Take Torches")).to_be_in_viewport(ratio=1)
    tab(page, "World")
    press(page, "New page")
    expect(dialog(page).get_by_label("Title")).to_be_visible()
    expect(dialog(page).get_by_label("GM only")).to_be_hidden()
