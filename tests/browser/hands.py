"""What a person does on a page."""

import contextlib
import math
import re
import time

from playwright.sync_api import expect

SPOT = """element => {
  element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = element.getBoundingClientRect();
  const isSame = window.lastTapped === element;
  window.lastTapped = element;
  return [isSame, x + width / 2, y + height / 2];
}"""


def button(where, name):
    return where.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def press(where, name):
    tap(button(where, name).first)


def tap(target, *, by_touch=False):
    with unhurried(target):
        (target.tap if by_touch else target.click)()


@contextlib.contextmanager
def unhurried(target):
    """Faster than a person, two taps in one place or on one button would count as a double tap."""
    page = target.page
    is_same, *spot = target.evaluate(SPOT)
    # After a link, the page shows before its scripts have run.
    page.wait_for_load_state()
    last_spot, last_at = getattr(page, "last_tap", (spot, 0))
    if is_same or math.dist(spot, last_spot) < 60:
        page.wait_for_timeout(max(0, 1000 * (last_at + 0.4 - time.monotonic())))
    yield
    page.last_tap = (spot, time.monotonic())


def dialog(page):
    return page.locator("#dialog")


def log(page):
    return page.get_by_role("log")


def newest(page):
    return log(page).locator(".entry").first


def card(page, name):
    return page.get_by_role("article", name=name)


def tab(page, name):
    tap(tab_named(page, name))


def tab_named(page, name):
    return page.get_by_role("navigation", name="Parts of the sheet").get_by_text(name)


def use_own_dice(page):
    with more_roll_options(page):
        page.get_by_label("My own dice").check()


@contextlib.contextmanager
def more_roll_options(page):
    press(page, "More roll options")
    yield
    page.keyboard.press("Escape")


def from_the_menu(page, name):
    press(page, "Menu")
    tap(page.locator("#menu").get_by_text(name).filter(visible=True).first)


def throw(page, purpose, faces):
    question = page.locator("#question")
    expect(question).to_contain_text(purpose)
    question.get_by_label("Face").fill(faces)
    page.keyboard.press("Enter")


def foe(page, name):
    """Its card on a sheet. The card is a button while an attack is picked."""
    return page.locator("#own-fight").get_by_role("group", name=name)


def pick(page, attack):
    """On the Scene tab it is a radio button. On the others, its shortcut opens that tab."""
    shortcut = button(page.locator("#your-turn"), attack)
    return shortcut.or_(page.get_by_role("radio", name=attack)).first


def strike(page, attack, target):
    tap(pick(page, attack))
    press(foe(page, target), f"{target} with {attack}")
