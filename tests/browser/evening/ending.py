"""The evening's end, and its record a week later."""

import re
import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import F
from playwright.sync_api import expect

from archive.models import GameSession
from campaigns.models import Entry
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.evening.gathering import is_on_their_sheet
from tests.browser.hands import card, dialog, newest
from tests.browser.seats import Seat


def level_up(gm, aino):
    aino.press("Menu")
    aino.press("Level up")
    aino.tap(dialog(aino.page).get_by_text("Change the HP or abilities"))
    aino.fill(dialog(aino.page), STR=16)
    aino.picture("levels up")
    aino.press("Level up", dialog(aino.page))
    aino.throw("d10", 6)
    expect(card(gm.page, "Aino")).to_contain_text("Warrior 2")
    expect(card(gm.page, "Aino")).to_contain_text("/ 18")
    aino.picture("level 2")


def end_the_session(gm, oru):
    gm.press("End session")
    gm.picture("ends the session")
    gm.press("End the session")
    gm.sees("Recap")
    gm.picture("recap")
    oru.press("Menu")
    oru.picture("menu")
    oru.follow("Archive")
    oru.picture("archive")
    oru.follow("The ninth lamp")
    for reader in (gm, oru):
        for moment in (
            "Wolves at the lamp",
            "The lit window",
            "Out of Action",
            "tarred",
            "Level 2",
        ):
            expect(reader.page.locator(".recap").filter(has_text=moment).first).to_be_visible()
    oru.picture("recap")


def come_back_a_week_later(visit, gm, ilse):
    week = timedelta(days=7)
    Entry.objects.update(at=F("at") - week)
    GameSession.objects.update(starts=F("starts") - week, ends=F("ends") - week)
    Session.objects.update(expire_date=F("expire_date") - week)

    def reopened(seat, device):
        cookies = seat.page.context.cookies()
        aged = [{**c, "expires": c["expires"] - week.total_seconds()} for c in cookies]
        kept = {"cookies": [c for c in aged if c["expires"] > time.time()], "origins": []}
        seat.page.context.close()
        return Seat(seat.name, visit(None, "campaigns:home", device=device, storage_state=kept), {})

    gm, ilse = reopened(gm, LAPTOP), reopened(ilse, PHONE)
    gm.picture("a week later")
    ilse.picture("a week later")
    gm.follow("GM screen")
    ilse.follow("Recaps")
    ilse.follow("The ninth lamp")
    ilse.sees("Ilse is tarred")
    ilse.follow("My sheet")
    is_on_their_sheet(ilse)
    ilse.sees("Tarred 1 · mild")
    gm.press("Start a session")
    gm.press("Start", dialog(gm.page))
    expect(newest(ilse.page)).to_contain_text("Session 2")
    ilse.press("Test INT")
    expect(newest(gm.page)).to_contain_text(re.compile("Ilse (passes|fails) INT"))
    gm.picture("second session")
    gm.follow("Archive")
    gm.picture("archive")
    gm.tap(gm.page.get_by_role("link", name="Ilse Evoker 1"))
    gm.sees("The history of Ilse")
    gm.sees("The ninth lamp")
    gm.picture("history")
