"""Between games in a community: approval, the roster, downtime and the shared world."""

from playwright.sync_api import expect

from community.actions import downtime
from sheets.actions import characters
from sheets.models import Character
from tests.browser.conftest import PHONE
from tests.browser.hands import dialog
from tests.browser.seats import Seat
from tests.cast import by, url
from tests.community.town import Outing, make_home
from world.actions import pages, showing
from world.models import Page


def test_a_newcomer_is_reviewed_and_lives_in_town_while_a_game_reads_its_pages(visit, cast):
    home = make_home(cast, needs_approval=True)
    Character.objects.bulk_create(
        Character(campaign=home.campaign, name=f"Trapper {n}", max_hp=5, hp=5, benched=True)
        for n in range(30)
    )
    outing = Outing(home)
    kaisa = home.character(home.second, "Kaisa", class_name="Wright", coins=900)
    player = Seat("player", visit(home.second, "sheets:sheet", kaisa, device=PHONE), {})
    organiser = Seat("organiser", visit(home.gm, "community:roster", home.campaign), {})
    organiser.picture("roster")

    organiser.page.get_by_label("Search the roster").fill("kai")
    expect(organiser.page.locator(".roster__line")).to_have_count(1)
    organiser.follow("Awaits approval")
    organiser.sees("Typed in by hand")
    organiser.picture("review")
    organiser.press("Send back")
    organiser.fill(dialog(organiser.page), What_should_change="Fewer coins, please")
    organiser.press("Send back", dialog(organiser.page))
    player.sees("Fewer coins, please")
    player.picture("sent back")
    player.press("Ask again")
    organiser.follow("Awaits approval")
    organiser.press("Accept")
    expect(player.page.locator("#review")).to_have_count(0)

    downtime.grant_downtime(by(home.gm), 3)
    player.turn_to("Scene")
    player.press("Spend downtime")
    player.fill(dialog(player.page), In_your_own_words="Builds a sled")
    player.press("Spend", dialog(player.page))
    player.sees("2 days of downtime")
    player.picture("in town")
    player.press("Pay someone")
    dialog(player.page).get_by_label("Narrow the list").fill("ansa")
    expect(dialog(player.page).get_by_role("radio")).to_have_count(1)
    dialog(player.page).get_by_role("radio").check()
    player.fill(dialog(player.page), Coins=5)
    player.picture("paying")
    player.press("Pay", dialog(player.page))
    player.sees("pays Ansa 5 coins")
    player.press("Menu")
    player.follow("Games")
    player.sees("The Drowned Bell")

    player.page.goto(url("world:index", outing.gm.campaign))
    expect(player.page.locator("#live")).to_have_text("Live")
    pages.write_page(by(home.gm), "The sea wall", "place", "Nine lamps burn on it.")
    showing.show_to_table(by(home.gm), Page.objects.get(title="The sea wall"))
    player.follow("The sea wall")
    player.sees("Nine lamps burn on it.")
    player.picture("shared page")

    organiser.page.clock.install()
    organiser.page.goto(url("community:roster", home.campaign) + "?q=veikko")
    expect(organiser.page.locator("#live")).to_have_text("Live")
    characters.level_up(by(outing.gm), outing.veikko, "3", {})
    organiser.page.clock.fast_forward(15_000)
    expect(organiser.page.locator(".roster__line")).to_contain_text("Level 2")
    outing.end()
    for seat in (organiser, player):
        seat.page.goto(url("community:timeline", home.campaign))
        seat.sees("Veikko reaches Level 2")
        seat.picture("timeline")
    player.page.goto(url("community:roster", home.campaign))
    player.sees("Kaisa")
    player.picture("roster")
