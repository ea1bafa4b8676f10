"""Every page and dialog, with 60-character names: axe in both themes, and no sideways scroll."""

import re
from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.browser import detours
from tests.browser.conftest import LAPTOP
from tests.browser.tour import Tour, whole_screens

AXE = Axe().axe_script
NARROWEST = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
TABLET = {"viewport": {"width": 820, "height": 1100}, "has_touch": True}

UNFOLD = "document.querySelectorAll('dialog details').forEach((each) => { each.open = true; })"

# A theme sets only colours, so the second one needs only the rules that look at colour.
THEMES = {"dark": {}, "light": {"runOnly": ["color-contrast", "link-in-text-block"]}}

DEVICES = {"laptop": LAPTOP, "phone": NARROWEST, "tablet": TABLET}
# One page serves both touch screens. A resized laptop would keep its mouse.
WALKS = [("laptop",), ("tablet", "phone")]

# A dialog or a region may bring a style sheet of its own.
STYLED = """() => [...document.querySelectorAll("link[rel=stylesheet]")].every(({ sheet }) => sheet)
    && document.fonts.status === "loaded" """

# The page behind a dialog or a menu has a stop of its own.
VIOLATIONS = """async (options) => {
    const modal = [...document.querySelectorAll("dialog[open]")].pop();
    const menu = document.querySelector(".menu:popover-open");
    const quick = { resultTypes: ["violations"], selectors: false, preload: { assets: ["media"] } };
    const { violations } = await axe.run(modal ?? menu ?? document, { ...quick, ...options });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}"""

# axe reads the whole document even to judge only a dialog, and the inert page behind it is large.
SET_THE_PAGE_ASIDE = """() => {
    const main = document.querySelector("body:has(> dialog[open]) main:not(:has(dialog[open]))");
    const place = document.createComment("");
    main?.replaceWith(place);
    return () => place.replaceWith(main);
}"""

SCROLLING_SIDEWAYS = """() => [...document.querySelectorAll("html, body *:not(textarea)")]
    .filter((each) => each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowX))
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => `scrolls sideways: ${each.cloneNode().outerHTML.slice(0, 80)}`)"""


def faults(page, themes):
    page.evaluate(UNFOLD)
    page.wait_for_function(STYLED)
    found = page.evaluate(SCROLLING_SIDEWAYS)
    if not themes:
        return found
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
        # The browser then compiles it once for all the pages that follow.
        page.add_init_script(AXE)
    put_it_back = page.evaluate_handle(SET_THE_PAGE_ASIDE)
    for theme, options in themes.items():
        page.emulate_media(color_scheme=theme)
        found += [f"{theme} {violation}" for violation in page.evaluate(VIOLATIONS, options)]
    put_it_back.evaluate("run => run()")
    return found


def faults_on(names, page):
    """axe sees each screen once. A phone rearranges a page, and only moves a dialog."""
    for name in names:
        page.set_viewport_size(DEVICES[name]["viewport"])
        is_rearranged = name == "phone" and not page.locator("dialog[open]").count()
        themes = THEMES if name == "laptop" or is_rearranged else {}
        yield from (f"{name} {fault}" for fault in faults(page, themes))


def test_a_theme_sets_only_colours():
    styles = "".join(path.read_text() for path in (settings.BASE_DIR / "static").rglob("*.css"))
    by_day = re.findall(r"prefers-color-scheme: \w+\) {\s*:root\S* {(.*?)}", styles)
    assert by_day == [" --day: 100%; color-scheme: light; "]
    assert styles.count("prefers-color-scheme") == 1


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_tour_passes_every_page_and_dialog(cast):
    assert whole_screens() - Tour(cast).templates() == set()


@pytest.mark.slow
@pytest.mark.requests_fail(403, 404, "offline")
@pytest.mark.parametrize("names", WALKS, ids="+".join)
@pytest.mark.parametrize("walk", [Tour.walk, detours.walk], ids=["every URL", "in use"])
def test_every_screen_is_accessible_and_fits(visit, cast, walk, names):
    stops = walk(Tour(cast), partial(visit, device=DEVICES[names[-1]]))
    found = [f"{stop}: {fault}" for stop, page in stops for fault in faults_on(names, page)]
    assert found == [], "\n".join(found)
