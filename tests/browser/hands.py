"""What a person does on a page."""

import re

from playwright.sync_api import expect


def button(where, name):
    return where.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def press(where, name):
    button(where, name).first.click()


def dialog(page):
    return page.locator("#dialog")


def log(page):
    return page.get_by_role("log")


def newest(page):
    return log(page).locator(".entry").first


def card(page, name):
    return page.get_by_role("article", name=name)


def tab(page, name):
    press(page.get_by_role("navigation", name="Parts of the sheet"), name)


def use_own_dice(page):
    page.get_by_label("My own dice").check()


def throw(page, purpose, faces):
    question = page.locator("#question")
    expect(question).to_contain_text(purpose)
    question.get_by_label("Face").fill(faces)
    page.keyboard.press("Enter")
