"""How the pages feel: what moves, what stays put, and what answers at once."""

import pytest
from playwright.sync_api import expect

from rules.abilities import Ability
from rules.hindrances import Hindrance
from sheets.actions import ability_tests, harm
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import button, card, dialog, newest, press
from tests.cast import by
from tests.encounters.fight import Fight

BOXES = "all => all.map((each) => { const { x, y } = each.getBoundingClientRect(); return [x, y]; })"

# Notes what a finger would land on, as soon as a changed page has been painted.
WATCH_THE_SPOT = """([x, y]) => {
    window.underFinger = [];
    const note = () => underFinger.push(document.elementFromPoint(x, y).matches("button"));
    new MutationObserver(() => requestAnimationFrame(() => requestAnimationFrame(note)))
        .observe(document.getElementById("log"), { childList: true });
}"""

# Holds every animation at its start, so that nothing here depends on the machine's speed.
FREEZE = ("Animation.setPlaybackRate", {"playbackRate": 0})
THAW = ("Animation.setPlaybackRate", {"playbackRate": 1})


def places(page, selector):
    found = page.locator(selector).evaluate_all(BOXES)
    assert found
    return found


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_nothing_that_lands_on_a_sheet_moves_its_main_buttons(visit, cast, device):
    page = visit(cast.player, "sheets:sheet", cast.veikko, device=device)
    main = ".ability, #vitals button, #roll-options label"
    before = places(page, main)

    def stays_put(text):
        expect(page.locator("#sheet").get_by_text(text).first).to_be_in_viewport()
        assert places(page, main) == before, text

    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)
    page.reload()
    stays_put("The GM calls for")
    fight = Fight.begun(cast)
    stays_put("Your turn.")
    fight.attack("Husk", "Veikko", anyway=True)
    stays_put("attacks you")
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PRONE)
    stays_put("Prone")
    harm.change_hp(by(cast.gm), cast.veikko, -12)
    stays_put("Out of Action.")
