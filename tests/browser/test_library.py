from playwright.sync_api import expect

from encounters.models import Encounter
from sheets.models import RolledScores
from tests.browser.conftest import PHONE
from tests.browser.hands import card, dialog, press, throw


def test_a_creature_is_found_opened_sent_to_an_encounter_and_taken_back(visit, cast):
    page = visit(cast.gm, "library:shelf", cast.campaign, "bestiary", device=PHONE)
    page.get_by_role("radio", name="Armored").tap()
    expect(page.get_by_role("article")).to_have_count(9)
    press(page, "Floe bear")
    press(card(page, "Floe bear"), "Add to an encounter")
    press(dialog(page), "Add")
    latest = page.locator("#latest")
    expect(latest).to_contain_text("Floe bear joins")
    assert Encounter.objects.get().foes.count() == 1
    latest.get_by_role("button", name="Undo").tap()
    expect(latest).to_contain_text("undoes")
    assert not Encounter.objects.exists()


def test_a_player_throws_their_own_dice_in_place_of_the_six_rolls(visit, cast):
    page = visit(cast.player, "sheets:new", cast.campaign, device=PHONE)
    page.get_by_role("radio", name="Warrior").tap()
    press(page, "Next")
    expect(page.get_by_text("Placed to suit the Warrior")).to_be_visible()
    press(page, "Use my own dice")
    for face in range(1, 7):
        throw(page, "3d6", f"{face} {face} {face}")
        if face < 6:
            expect(page.locator("#question").get_by_label("Face")).to_have_value("")
    expect(page.locator(".place__score")).to_have_text(["19", "12", "15", "9", "3", "6"])
    assert RolledScores.objects.get().totals == [3, 6, 9, 12, 15, 18]
