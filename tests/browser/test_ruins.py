import os

from playwright.sync_api import expect

from campaigns.actions import campaign, corrections
from journeys.actions import exploring, mapping
from tests.browser.conftest import PHONE
from tests.browser.hands import button, dialog, newest, press, tab, tap
from tests.browser.test_every_screen import THEMES, faults
from tests.browser.test_gm_screen import CONTROLS_IN_VIEW
from tests.cast import by, change, fresh
from tests.encounters.fight import Fight
from tests.journeys.ruin import Ruin, drawn_map
from world.actions import loot, pictures
from world.actions.loot import Find


def photograph(**pages):
    if folder := os.environ.get("POLARHACK_TEST_SCREENSHOTS"):
        for name, page in pages.items():
            page.screenshot(path=f"{folder}/ruin-{name}.png")


def test_a_gm_runs_a_ruin_for_a_phone_and_the_room(visit, cast):
    others = [cast.character(cast.second, name) for name in ("Ilse", "Oru", "Maren", "Tove")]
    ruin = Ruin(cast, party=[cast.veikko, cast.ansa, *others])
    change(ruin["Hall"].page, text="> Frost furs the bell ropes.", gm_text="[[2 Drift wolf]] wait.")
    loot.stock_loot(by(cast.gm), ruin["Hall"].page, [Find("Rope")], "d6")
    campaign.set_room_link(by(cast.gm), is_open=True)
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    phone = visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
    room = visit(None, "encounters:room", fresh(cast.campaign).room_link)
    tab(phone, "Scene")

    press(gm, "Hall")
    for page in (gm, phone, room):
        expect(page.get_by_role("heading", name="Hall", exact=True)).to_be_visible()
    expect(gm.locator(".site__room")).to_contain_text("Drift wolf")
    expect(gm.locator(".site__room")).to_contain_text("Rope")
    expect(phone.get_by_role("list", name="Ways on")).not_to_contain_text("Loose stone")
    press(gm, "Search")
    expect(phone.get_by_role("list", name="Ways on")).to_contain_text("Loose stone")
    assert len(gm.evaluate(CONTROLS_IN_VIEW)) <= 100
    photograph(gm=gm, phone=phone)
    assert faults(gm, THEMES) + faults(phone, THEMES) == []

    pictures.set_picture(by(cast.gm), ruin.site.page, drawn_map())
    expect(gm.locator(".floor image")).to_be_visible()
    tap(gm.locator(".floor__room", has_text="Well").locator("circle").last)
    expect(newest(gm)).to_contain_text("The toll is taken")
    expect(room.get_by_role("img", name="Map of The Belfry: Gate, Hall, Well")).to_be_visible()
    room.set_viewport_size({"width": 1280, "height": 560})
    photograph(picture=gm, room=room)
    expect(room.locator(".floor")).to_be_in_viewport(ratio=0.99)
    corrections.undo(by(cast.gm), cast.last_entry())
    expect(room.get_by_role("img", name="Gate, Hall")).not_to_contain_text("Well")

    press(gm, "More for the site")
    tap(gm.get_by_role("link", name="Rooms and ways"))
    press(gm, "Add a room")
    tap(dialog(gm).locator(".picture__frame"))
    gm.keyboard.type("Crypt")
    photograph(editor=gm)
    press(dialog(gm), "Add")
    tap(gm.get_by_text("5 rooms and 4 ways"))
    expect(button(gm, "Change Crypt")).to_be_visible()
    photograph(plan=gm)


def test_a_ruin_and_a_fight_come_into_view_from_far_down_a_page(visit, cast):
    ruin, fight = Ruin(cast), Fight(cast)
    fight.add("Husk")
    exploring.leave_site(by(cast.gm), ruin.site)
    change(ruin.site.page, text="Snow.\n\n" * 60 + "The end.")
    gm = visit(cast.gm, "encounters:screen", cast.campaign)
    gm.goto(f"{gm.url}?page={ruin.site.page.pk}")
    press(gm, "Enter")
    press(dialog(gm), "Enter")
    expect(button(gm, "Search")).to_be_in_viewport()
    gm.get_by_text("The end.").scroll_into_view_if_needed()
    fight.start()
    expect(button(gm, "Next phase")).to_be_in_viewport()


def test_a_lone_player_explores_what_they_cannot_see(visit, cast):
    cast.gm = campaign.found(cast.outsider, "Alone")
    cast.campaign, runa = cast.gm.campaign, cast.character(cast.gm, "Runa")
    ruin = Ruin(cast, party=[runa])
    mapping.change_way(by(cast.gm), ruin.way("Loose stone"), {"locked": False})
    page = visit(cast.gm, "sheets:sheet", runa, device=PHONE)
    tab(page, "Scene")
    press(page, "Unexplored")
    expect(page.get_by_role("heading", name="Hall", exact=True)).to_be_visible()
    expect(page.locator(".site")).not_to_contain_text("Loose stone")
    press(page, "Search")
    expect(button(page, "Unexplored Loose stone")).to_be_visible()
    expect(page.locator(".site")).not_to_contain_text("Vault")
    photograph(alone=page)

    page.goto("/how-to-play/")
    page.get_by_role("button", name="Gloam").tap()
    expect(page.locator(".tip")).to_contain_text("A place thick with Shade")
    photograph(primer=page)
