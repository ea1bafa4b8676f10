"""The shipped adventure from New campaign to its last page, with nothing typed but a name."""

import pytest
from playwright.sync_api import expect

from archive.adventures.ready_made import take_character
from archive.models import ReadyMade
from campaigns.models import Campaign
from encounters.models import Encounter
from engine.log.intent import Intent
from tests.browser.conftest import PHONE
from tests.browser.hands import button, dialog, log
from tests.browser.seats import Seat


def turn_to(gm, *titles):
    """Each page is reached by a link in what the GM is reading."""
    for title in titles:
        gm.tap(gm.page.locator(".prose").get_by_role("link", name=title, exact=True).first)
        expect(gm.page.locator("#pinned").get_by_role("heading", name=title)).to_be_visible()


def read_aloud(gm, player, words):
    gm.press("Show to…")
    gm.press("Show to the table")
    player.sees(words, dialog(player.page))
    expect(dialog(player.page)).not_to_contain_text("GM only")
    player.picture("is read to")
    player.press("Close", dialog(player.page))


def begin(visit, cast):
    gm = Seat("GM", visit(cast.gm, "campaigns:home"), {})
    gm.press("New campaign")
    gm.fill(dialog(gm.page), Campaign_name="Skerrow")
    gm.tap(dialog(gm.page).get_by_role("radio", name="The Ninth Winter"))
    gm.press("Start the campaign")
    gm.sees("For nine winters")
    gm.press("Invite players")
    link = dialog(gm.page).get_by_role("link").inner_text().rstrip("/").rpartition("/")[2]
    gm.press("Close")
    player = Seat("Ansa", visit(cast.player, "campaigns:join", link, device=PHONE), {})
    player.press("Join")
    player.picture("chooses")
    player.press("Play Ansa")
    expect(player.page.get_by_role("heading", name="Ansa", exact=True)).to_be_visible()
    expect(player.page.locator("#live")).to_have_text("Live")
    return gm, player


def fight_for_the_oil(gm, campaign):
    fight = Encounter.objects.get(campaign=campaign, name="The oil sled")
    gm.page.goto(fight.get_absolute_url())
    odds = gm.page.get_by_role("region", name="The odds")
    odds.scroll_into_view_if_needed()
    gm.sees("The party wins", odds)
    gm.picture("odds beforehand")
    gm.tap(gm.page.locator("#fight-head").get_by_role("button", name="Start", exact=True))
    gm.press("Call initiative", dialog(gm.page))
    expect(log(gm.page)).to_contain_text("The oil sled begins")
    gm.press("More for this fight")
    gm.press("The odds")
    gm.sees("The party wins", dialog(gm.page))
    gm.picture("odds in the fight")
    gm.press("Close", dialog(gm.page))
    gm.press("More for this fight")
    gm.press("End encounter")
    gm.press("End encounter", gm.page.locator("#question"))
    expect(gm.page.locator("#fight-head")).to_have_count(0)


def cross_the_hush(gm):
    gm.press("Set out", gm.page.locator(".journey--prepared", has_text="The Hush"))
    for day in ("The birch edge", "The Hush"):
        gm.press("Next day")
        expect(log(gm.page)).to_contain_text(day)
    gm.picture("in the Hush")
    gm.press("Arrive")
    expect(log(gm.page)).to_contain_text("Arrival")


def explore(gm, player):
    gm.tap(gm.page.get_by_role("button", name="Enter", exact=True))
    gm.tap(dialog(gm.page).locator(".button--primary"))
    ways = gm.page.get_by_role("list", name="Ways on")
    for room in ("The Coat Hall", "The Mess", "The Pledge Room", "The Counting House"):
        gm.press(room, ways)
        expect(gm.page.locator(".site h2")).to_have_text(room)
    gm.picture("in the ruin")
    player.turn_to("Scene")
    player.sees("The Counting House")
    player.picture("in the ruin")
    gm.press("Unlock", ways)
    expect(button(ways, "Unlock")).to_have_count(0)
    gm.press("The Lantern", ways)
    gm.sees("a man in one mitten")


@pytest.mark.slow
def test_a_new_gm_runs_the_adventure_to_its_end(visit, cast):
    gm, player = begin(visit, cast)
    gm.picture("first scene")
    read_aloud(gm, player, "one notch for each child")
    campaign = Campaign.objects.get(name="Skerrow")
    for offered in ReadyMade.objects.filter(campaign=campaign, is_taken=False):
        take_character(Intent(campaign.members.get(is_gm=True)), offered)
    fight_for_the_oil(gm, campaign)
    turn_to(gm, "Reeve Halldis", "Skerrow", "The two roads")
    cross_the_hush(gm)
    turn_to(gm, "The Last Lamp", "The Lampworks")
    explore(gm, player)
    turn_to(gm, "The tenth winter")
    read_aloud(gm, player, "She has put her coat on")
