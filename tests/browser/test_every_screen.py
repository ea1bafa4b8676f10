"""Every page and dialog, with 60-character names: axe in both themes, and no sideways scroll."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import LAPTOP
from tests.browser.tour import Tour, whole_screens

AXE = Axe().axe_script
NARROWEST = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True}

UNFOLD = "document.querySelectorAll('dialog details').forEach((each) => { each.open = true; })"

VIOLATIONS = """async () => {
    const modal = [...document.querySelectorAll("dialog[open]")].pop();
    const { violations } = await axe.run(modal ?? document, { resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}"""

SCROLLING_SIDEWAYS = """() => [...document.querySelectorAll("html, body *:not(textarea)")]
    .filter((each) => each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowX))
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => `scrolls sideways: ${each.cloneNode().outerHTML.slice(0, 80)}`)"""


def faults(page, themes):
    page.evaluate(UNFOLD)
    found = page.evaluate(SCROLLING_SIDEWAYS)
    if themes and not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        found += [f"{theme} {violation}" for violation in page.evaluate(VIOLATIONS)]
    return found


@pytest.mark.parametrize(
    ("device", "themes"),
    [(LAPTOP, ("dark", "light")), (NARROWEST, ("dark", "light")), (TABLET, ())],
    ids=["laptop", "phone", "tablet"],
)
def test_every_screen_is_accessible_and_fits(visit, cast, device, themes):
    tour = Tour(cast, visit, device)
    found = [f"{stop}: {fault}" for stop, page in tour for fault in faults(page, themes)]
    assert found == [], "\n".join(found)
    assert whole_screens() - tour.templates == set()
