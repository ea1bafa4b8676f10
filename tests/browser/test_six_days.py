from playwright.sync_api import expect

from campaigns.models import Entry, Tag
from engine.log.intent import Intent
from journeys.actions.travelling import show_event
from journeys.models import Day
from rules.journeys import Ground
from rules.rollers import RandomRoller
from sheets.actions import gear
from tests.browser.conftest import PHONE
from tests.browser.hands import button, dialog, newest, press, tab
from tests.browser.test_every_screen import NARROWEST, THEMES, faults
from tests.browser.tour import long_name
from tests.cast import by, fresh
from tests.journeys.trip import Trip, leg, provide

PLACES = ["Open ground"] * 2 + ["The Grey Reach"] * 3 + ["Gloam"]


def test_six_days_for_a_gm_and_two_phones_with_one_click_a_day(gm, phone, visit, cast):
    for character in (cast.veikko, cast.ansa):
        for name in ("Pemmican Ud8", "Candles Ud8"):
            gear.add_by_name(by(character.owner), character, name, None)
    phones = [phone, visit(cast.second, "sheets:sheet", cast.ansa, device=PHONE)]
    loads = []
    for page in (gm, *phones):
        page.on("load", loads.append)

    press(gm, "Plan a journey")
    planner = dialog(gm)
    planner.get_by_role("textbox", name="From").fill("Harrow Sound")
    planner.get_by_role("textbox", name="To").fill("the Belfry")
    press(planner, "Add a leg: Shade")
    shade = planner.get_by_role("group", name="Leg 2")
    shade.get_by_label("Name").fill("The Grey Reach")
    shade.get_by_label("Days").fill("3")
    expect(planner).to_contain_text("5 days ahead")
    press(planner, "Add a leg: Gloam")
    expect(planner).to_contain_text("6 days ahead")
    planner.get_by_label("It is in Light").last.check()
    planner.get_by_label("Players see the whole road").check()
    press(planner, "Save")
    press(gm, "Set out")
    expect(dialog(gm)).to_contain_text("Pemmican")

    planned = cast.last_entry()
    for number, place in enumerate(PLACES, 1):
        press(*((gm, "Next day") if number > 1 else (dialog(gm), "Set out")))
        expect(newest(gm)).to_contain_text(f"Day {number}")
        expect(gm.get_by_role("heading", name=place, exact=True)).to_be_visible()
        for each in phones:
            expect(each.locator(".whereabouts")).to_contain_text(f"Day {number} of 6 · {place}")
    days = Entry.objects.filter(pk__gt=planned.pk, campaign=cast.campaign)
    assert [entry.lines.first().tag for entry in days] == [Tag.DAY] * 6
    assert fresh(cast.veikko).temporary >= 3

    event = phone.get_by_role("heading", name=Day.objects.get(number=6).event)
    tab(phone, "Scene")
    expect(phone.get_by_role("heading", name="Gloam", exact=True)).to_be_visible()
    expect(event).to_be_hidden()
    press(gm, "Show the event")
    expect(event).to_be_visible()

    press(gm, "Arrive")
    expect(button(gm, "Plan a journey")).to_be_visible()
    for each in phones:
        expect(each.locator(".whereabouts")).to_contain_text("Day 6 · the Belfry")
    assert (fresh(cast.veikko).temporary, loads) == (0, [])


def test_a_journey_under_way_is_accessible_and_fits(visit, cast):
    """The tour's journey waits for a fight, and so shows little of itself."""
    provide(cast, cast.veikko, long_name("Rations"), "food", 8)
    provide(cast, cast.veikko, long_name("Torches"), "light", 8)
    legs = [leg(ground, 2, name=long_name("Ice"), ability="CON") for ground in Ground]
    ends = {"origin": long_name("From"), "goal": long_name("To"), "whole_road_shown": True}
    trip = Trip(cast, *legs, **ends)
    Trip(cast, leg("gloam", 3), party=[cast.ansa])
    for seed in range(3):
        trip.go(intent=Intent(cast.gm, RandomRoller(seed)))
    show_event(by(cast.gm), trip.journey.days.last())
    gm = visit(cast.gm, "encounters:screen", cast.campaign, device=NARROWEST)
    gm.locator(".outlook > summary").first.click()
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=NARROWEST)
    tab(phone, "Scene")
    expect(phone.get_by_text("Your chances")).to_be_visible()
    expect(phone.locator(".road")).to_have_css("display", "flex")
    assert faults(gm, THEMES) + faults(phone, THEMES) == []
