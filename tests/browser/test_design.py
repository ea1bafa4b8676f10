"""What the design system promises on any page: its themes, its bundles and large text."""

import re

import pytest
from playwright.sync_api import expect

from polarhack_site import bundles
from sheets.actions import corruption
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import button, dialog, press, tab
from tests.browser.test_every_screen import SCROLLING_SIDEWAYS, THEMES, faults
from tests.cast import by
from tests.encounters.fight import Fight

AS_PARSED = """text => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    // A value that holds var() is kept as it was written, spaces and all.
    return [...sheet.cssRules].map(({ cssText }) => cssText.replace(/\\s*([,/])\\s*/g, "$1").replace(/\\s+/g, " ").replaceAll(": ", ":"));
}"""  # noqa: E501

# Pairs of words or controls that lie on one another, among those that scroll together.
OVERLAPS = """() => {
    const root = document.querySelector("dialog[open], .menu:popover-open") ?? document.body;
    const layerOf = (each) => each === root || /fixed|sticky/.test(getComputedStyle(each).position) ? each : layerOf(each.parentElement);
    const isClipped = (each) => each !== root && (getComputedStyle(each).clipPath !== "none" || isClipped(each.parentElement));
    const boxes = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { data, parentElement: parent } = walker.currentNode;
        if (!data.trim() || !parent.checkVisibility({ visibilityProperty: true }) || isClipped(parent)) continue;
        const range = new Range();
        range.selectNodeContents(walker.currentNode);
        for (const line of range.getClientRects()) {
            let { left, right } = line, [top, bottom] = [line.top + line.height / 4, line.bottom - line.height / 4];
            for (let each = parent; each !== root; each = each.parentElement) {
                if (getComputedStyle(each).overflow === "visible") continue;
                const edge = each.getBoundingClientRect();
                [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
                [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
            }
            boxes.push({ parent, text: data.trim(), layer: layerOf(parent), left, right, top, bottom });
        }
    }
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
    return boxes.flatMap((a, n) => boxes.slice(n + 1)
        .filter((b) => a.layer === b.layer && a.parent !== b.parent && shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
        .map((b) => `${a.text} / ${b.text}`));
}"""  # noqa: E501


def test_a_chosen_theme_overrules_the_system_on_every_page_until_it_is_given_back(visit, cast):
    page = visit(cast.player, "sheets:sheet", cast.veikko, color_scheme="dark")
    for choice, scheme in (("Snow", "light"), ("Auto", "dark")):
        press(page, "Menu")
        with page.expect_response("**/theme/"):
            page.get_by_role("radio", name=choice).check()
        expect(page.locator("html")).to_have_css("color-scheme", scheme)
        page.goto("/")
        expect(page.locator("html")).to_have_css("color-scheme", scheme)


def test_a_phone_draws_a_sheet_from_the_files_that_the_benchmark_counts(visit, cast):
    Fight.begun(cast)
    page = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)

    def fetched():
        paths = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        found = (re.search(r"/static/(?:.*/)?(.*)\.\w{12}\.(css|js|svg)", path) for path in paths)
        return {f"{each[1]}.{each[2]}" for each in found if each} - {"icon.svg"}

    cold = {"sheet.css", "sheet.js", "htmx-2.min.js", "lucide-1.94.0-sheet.svg", "cowled.svg"}
    assert fetched() == cold
    tab(page, "Scene")
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    assert "scene.css" in fetched()


@pytest.mark.parametrize("bundle", ["sheet.css", "sheet-later.css", "scene.css"])
def test_minifying_changes_no_style(visit, bundle):
    page = visit(None, "accounts:login")
    written, sent = bundles.joined(bundle), bundles.minified(bundle)
    assert len(sent) < len(written)
    assert page.evaluate(AS_PARSED, sent) == page.evaluate(AS_PARSED, written)


def walk_the_sheet(visit, cast, device):
    corruption.write_stigma(by(cast.player), cast.veikko, {"name": "Slow Heart", "effect": "Cold."})
    cast.item(cast.veikko, "Hunting bow", kind="weapon", reach="ranged", damage="d6")
    cast.item(cast.veikko, "Black lance", kind="feature", damage="d10", cost="1")
    cast.item(cast.veikko, "Bandages", usage_die=4, healing="d4")
    page = visit(cast.player, "sheets:sheet", cast.veikko, device=device)
    press(page, "Test STR")
    expect(page.get_by_label("My result")).to_be_visible()
    yield "the sheet", page
    if page.locator(".tabs").is_visible():
        for name in ("Gear", "Scene", "Log", "Sheet"):
            tab(page, name)
            yield name, page
    for name in ("Menu", "More roll options", "Slow Heart", "Black lance"):
        button(page, name).first.dispatch_event("click")
        expect(page.locator("dialog[open], .menu:popover-open")).to_be_visible()
        yield name, page
        page.keyboard.press("Escape")
        expect(dialog(page)).to_be_hidden()


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_nothing_on_the_sheet_overlaps_with_text_at_twice_its_size(visit, cast, device):
    found = []
    for stop, page in walk_the_sheet(visit, cast, device):
        # The browser's own setting, which also moves the breakpoints.
        sizes = {"fontSizes": {"standard": 32}}
        if stop == "the sheet":
            page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
        expect(page.locator("body")).to_have_css("font-size", "32px")
        seen = page.evaluate(OVERLAPS) + page.evaluate(SCROLLING_SIDEWAYS)
        found += [f"{stop}: {fault}" for fault in seen]
    assert found == []


def test_a_sheet_in_use_is_accessible_in_both_themes_and_fits_the_narrowest_phone(visit, cast):
    narrowest = {**PHONE, "viewport": {"width": 320, "height": 640}}
    stops = walk_the_sheet(visit, cast, narrowest)
    assert [f"{stop}: {fault}" for stop, page in stops for fault in faults(page, THEMES)] == []
