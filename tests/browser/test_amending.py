from playwright.sync_api import expect

from rules.abilities import Ability
from sheets.actions import ability_tests
from sheets.models import Call
from tests.browser.hands import dialog, log, newest, press
from tests.cast import by


def test_the_gm_picks_one_roll_and_sees_what_will_change_before_amending(cast, gm, phone):
    ability_tests.call_test(by(cast.gm), [cast.veikko, cast.ansa], Ability.DEX, is_group=True)
    ability_tests.answer_tests(by(cast.gm, 11, 11), list(Call.objects.all()))
    expect(newest(gm)).to_contain_text("The group fails DEX")
    press(newest(gm), "Amend")
    expect(dialog(gm)).to_contain_text("Amend which?")
    press(dialog(gm), "Ansa fails DEX 10")
    expect(dialog(gm)).not_to_contain_text("Amend which?")
    dialog(gm).get_by_label("Difficulty").fill("1")
    expect(dialog(gm).locator("ins").first).to_contain_text("Ansa passes DEX 11")
    expect(dialog(gm).locator("ins").last).to_contain_text("The group passes DEX")
    press(dialog(gm), "Amend")
    expect(log(gm).locator(".entry--undone")).to_contain_text("Amended")
    expect(phone.locator("#log .entry").first).to_contain_text("Failed: Veikko")
