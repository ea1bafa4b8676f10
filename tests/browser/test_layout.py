import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.models import User
from archive.models import GameSession
from campaigns.log.intent import Intent
from campaigns.models import Member
from encounters.actions import marshalling, running
from encounters.models import Encounter
from polarhack_site import demo
from rules.abilities import Ability
from rules.hindrances import Hindrance
from sheets.actions import ability_tests, corruption, harm
from tests.archive.evenings import end, start
from tests.browser.conftest import PHONE
from tests.browser.hands import tab
from tests.cast import by, change, url
from tests.encounters.fight import Fight

LONG = "Wilhelmina Aurora von Nordenskiöld of the Farthest Ice Shelf"


def pages(cast):
    campaign = cast.campaign
    of_campaign = (
        "campaigns:table",
        "campaigns:rules",
        "campaigns:house_rules",
        "encounters:screen",
        "encounters:list",
        "sheets:new",
        "sheets:type_in",
    )
    return [
        ("campaigns:home",),
        *((name, campaign) for name in of_campaign),
        *(
            ("library:shelf", campaign, shelf)
            for shelf in ("bestiary", "equipment", "classes", "tables")
        ),
        ("library:paste", campaign, "table"),
        ("sheets:sheet", cast.veikko),
        ("sheets:print", cast.veikko),
        ("herald:channel", campaign),
        ("encounters:room", change(campaign, room_link="tv").room_link),
        *((f"archive:{name}", campaign) for name in ("index", "search", "departed")),
        ("archive:session", session := GameSession.objects.get()),
        ("archive:history", cast.veikko),
        ("archive:past_sheet", cast.veikko, session),
    ]


def busy(cast):
    session = start(cast, LONG)
    fight = Fight.begun(cast)
    fight.attack("Husk", "Veikko", anyway=True)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PRONE)
    corruption.gain_corruption(by(cast.gm, 7), [cast.veikko], "6")
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.STR)
    end(cast, session)
    return fight


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_six_characters_and_eight_foes_fit_on_a_laptop(visit, cast):
    fight = Fight.begun(cast)
    fight.add("Drift wolf", 7)
    others = [cast.character(cast.player, name) for name in ("Ilse", "Oru", "Maren", "Tove")]
    marshalling.join_fight(by(cast.gm), fight.encounter, others)
    running.roll_initiative(by(cast.gm, 1, 1, 20, 20), fight.encounter.present())
    for character in (cast.veikko, cast.ansa, *others):
        harm.add_hindrance(by(cast.gm), character, Hindrance.PRONE)
        cast.item(character, "Torches", usage_die=4)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    for selector, count in ((".card", 6), (".foe", 8), (".lane .token", 14)):
        boxes = [each.bounding_box() for each in gm.locator(selector).all()]
        assert len(boxes) == count
        assert max(box["y"] + box["height"] for box in boxes) <= 900
    assert gm.evaluate("document.documentElement.scrollHeight") <= 900


@pytest.mark.parametrize("width", [320, 820])
def test_nothing_scrolls_sideways_with_long_names(visit, cast, width):
    fight = busy(cast)
    for row in (
        cast.campaign,
        cast.veikko,
        fight.encounter,
        fight["Husk"].foe,
        cast.veikko.items.get(),
    ):
        change(row, name=LONG)
    page = visit(
        cast.gm, "campaigns:home", device={**PHONE, "viewport": {"width": width, "height": 800}}
    )
    for name, *args in pages(cast):
        page.goto(url(name, *args))
        assert not scrolls_sideways(page), name
    page.goto(url("sheets:sheet", cast.veikko))
    for name in ("Gear", "Fight", "Log", "Notes"):
        tab(page, name)
        assert not scrolls_sideways(page), name


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_on_the_main_pages(visit, cast, theme):
    busy(cast)
    page = visit(cast.gm, "campaigns:home", color_scheme=theme)
    found = {}
    for name, *args in pages(cast):
        page.goto(url(name, *args))
        for violation in Axe().run(page).response["violations"]:
            found[name, violation["id"]] = [node["html"][:120] for node in violation["nodes"][:3]]
    assert found == {}


def test_the_demos_six_cards_fit_with_their_names_whole(visit, cast):
    User.objects.filter(username="gm").update(username="host", folded_name="host")
    demo.play()
    member = Member.objects.get(user__username="gm")
    gm = visit(member, "encounters:screen", member.campaign)
    cut_short = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    for _ in ("in the fight", "after it"):
        expect(gm.locator(".card").nth(5)).to_be_in_viewport(ratio=1)
        assert gm.locator(".card .name").evaluate_all(cut_short) == 0
        if encounter := Encounter.objects.filter(state="running").first():
            running.end(Intent(member), encounter)
            gm.reload()
