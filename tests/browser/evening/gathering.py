"""The evening's start: a campaign, three characters and a session."""

import re

from playwright.sync_api import expect

from tests.browser.hands import button, dialog, newest
from tests.cast import PASSWORD


def found_a_campaign(gm):
    gm.picture("arrives")
    gm.follow("Sign up")
    gm.sees("A name and a password")
    gm.fill(Name="Marit", Password=PASSWORD)
    gm.press("Sign up")
    gm.sees("To run a game, start a campaign")
    gm.picture("home")
    gm.press("New campaign")
    gm.fill(dialog(gm.page), Campaign_name="The North Road")
    gm.tap(gm.page.get_by_role("radio", name="An empty table"))
    gm.press("Start the campaign")
    gm.sees("Three steps to your first evening")
    gm.picture("empty screen")
    gm.press("Invite players")
    link = dialog(gm.page).get_by_role("link").inner_text()
    gm.picture("invite")
    gm.press("Close")
    return link.rstrip("/").rpartition("/")[2]


def sign_up_and_join(player):
    player.fill(Name=f"{player.name}’s player", Password=PASSWORD)
    player.picture("joins")
    player.press("Sign up and join")
    expect(player.page.locator("#live")).to_have_text("Live")


def is_on_their_sheet(player):
    expect(player.page.get_by_role("heading", name=player.name, exact=True)).to_be_visible()
    expect(player.page.locator("#live")).to_have_text("Live")
    player.picture("sheet")


def roll_a_warrior(aino):
    aino.picture("new character")
    aino.page.get_by_label("My own dice").check()
    aino.tap(aino.page.get_by_role("radio", name="Warrior"))
    aino.press("Next")
    for faces in ("5 5 4", "3 4 4", "4 4 6", "3 3 4", "2 3 3", "4 3 2"):
        aino.throw("3d6", faces)
    for ability in ("Intelligence", "Charisma"):
        aino.tap(aino.page.get_by_role("checkbox", name=ability))
    expect(aino.page.get_by_role("checkbox", name="Charisma")).not_to_be_checked()
    aino.picture("swaps two rolls")
    aino.press("Next")
    aino.fill(Name="Aino", Background="Kept the gate until it fell.")
    expect(aino.page.locator("#summary")).to_contain_text("threshold 8")
    aino.picture("names her")
    aino.press("Create")
    aino.throw("starting HP", 4)
    is_on_their_sheet(aino)
    expect(button(aino.page, "Test STR 15")).to_be_visible()


def leave_a_shepherd_to_the_dice(oru):
    oru.tap(oru.page.get_by_role("radio", name="Shepherd"))
    oru.press("Next")
    oru.sees("Placed to suit the Shepherd")
    oru.press("Next")
    oru.tap(oru.page.get_by_role("radio", name="No beast yet"))
    oru.page.get_by_label("Name", exact=True).fill("Oru")
    oru.press("Surprise me")
    is_on_their_sheet(oru)


def type_in_an_evoker(ilse):
    ilse.follow("Type it in")
    ilse.sees("Scores go in as they stand")
    ilse.fill(Name="Ilse", Class="Evoker", STR=8, DEX=11, CON=8, WIS=12, INT=13, CHA=15)
    ilse.fill(Maximum_HP=16, HP_now=10)
    ilse.picture("types in")
    ilse.press("Create")
    is_on_their_sheet(ilse)
    ilse.sees("10 / 16 HP")
    for name in ("Gear", "Scene", "World", "Log", "Sheet"):
        ilse.turn_to(name)
        ilse.picture(f"first look at {name}")


def start_the_session(gm):
    expect(gm.page.locator(".card")).to_have_count(3)
    gm.press("Start a session")
    gm.fill(dialog(gm.page), Title="The ninth lamp")
    gm.picture("starts the session")
    gm.press("Start", dialog(gm.page))
    expect(button(gm.page, "End session")).to_be_visible()
    gm.picture("party")


def try_the_sheet(gm, oru):
    with oru.counting("test an ability"):
        oru.press("Test WIS")
        expect(newest(gm.page)).to_contain_text(re.compile("Oru (passes|fails) WIS"))
    with oru.counting("test with advantage"):
        expect(newest(oru.page)).to_contain_text(re.compile("Oru (passes|fails) WIS"))
        oru.tap(oru.page.get_by_role("checkbox", name="Advantage", exact=True))
        oru.press("Test DEX")
        expect(newest(gm.page).locator(".die")).to_have_count(2)
    oru.picture("tests with advantage")
