"""Two games at the same time, with the GM of each playing in the other."""

import os
from datetime import timedelta
from pathlib import Path

from django.utils import timezone
from playwright.sync_api import expect

from community.models import Game
from tests.browser.conftest import PHONE
from tests.browser.hands import button, card, dialog, log, newest, press, tap
from tests.cast import fresh, url
from tests.community.home import make_home, seat_in, sign_up
from tests.world.pages import write_gm_notes

DAY = timezone.now() + timedelta(days=7)


def picture(page, name):
    if folder := os.environ.get("POLARHACK_TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"community-{name}.png", full_page=True)


def offer(page, name, pitch, when=""):
    press(page, "Offer a game")
    for label, value in {"Name": name, "Pitch": pitch, "When": when, "Seats": "2"}.items():
        dialog(page).get_by_label(label).fill(value)
    picture(page, f"offer-{name}")
    press(dialog(page), "Offer it")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    return Game.objects.get(name=name)


def another_tab(page, name, *args):
    tab = page.context.new_page()
    tab.goto(url(name, *args))
    expect(tab.locator("#live")).to_have_text("Live")
    return tab


def test_two_games_are_played_at_once_and_the_gm_of_each_plays_in_the_other(visit, cast):
    home = make_home(cast)
    otso = home.character(home.gm, "Otso")
    organiser = visit(home.gm, "community:games", home.campaign, timezone_id="UTC")
    runner = visit(
        home.runner, "community:games", home.campaign, device=PHONE, timezone_id="Asia/Tokyo"
    )
    # The first page of a visit tells the server its zone.
    runner.reload()
    pitch = "The bell has not rung for nine nights. Bring oil, and someone who can swim."
    bell = offer(organiser, "The Drowned Bell", pitch, f"{DAY:%Y-%m-%d}T10:00")
    expect(runner.get_by_role("link", name="The Drowned Bell")).to_contain_text("19:00")
    letters = offer(runner, "Letters from the Ice", "A slow walk north, a post a day.")
    write_gm_notes(seat_in(letters, home.runner), "The postman is a husk")

    # Each signs up for the other's game, and the GM's page follows.
    runs_bell, runs_letters = organiser, runner
    plays_letters = another_tab(organiser, "community:games", home.campaign)
    plays_bell = another_tab(runner, "community:games", home.campaign)
    picture(plays_bell, "calendar-phone")
    picture(plays_letters, "calendar")
    for page, game in ((plays_letters, letters), (plays_bell, bell)):
        tap(page.get_by_role("link", name=game.name))
        press(page, "Sign up")
        expect(button(page, "Withdraw")).to_be_visible()
    sign_up(bell, home.veikko)
    sign_up(bell, home.ansa)
    expect(runs_bell.get_by_role("region", name="Waiting list")).to_contain_text("Ansa")
    picture(runs_bell, "game")
    picture(plays_bell, "game-phone")

    for gm, player, name in (
        (runs_bell, plays_bell, "Runa"),
        (runs_letters, plays_letters, "Otso"),
    ):
        press(gm, "Set out")
        expect(gm.locator("#question")).to_contain_text("leave town")
        press(gm.locator("#question"), "Set out")
        expect(card(gm, name)).to_be_visible()
        tap(player.get_by_role("link", name="Go to the game"))
        expect(player.get_by_role("heading", name=name)).to_be_visible()
        expect(player.get_by_role("link", name="GM screen")).to_have_count(0)

    press(plays_bell, "Test STR")
    press(plays_letters, "Test DEX")
    expect(newest(runs_bell)).to_contain_text("STR")
    expect(newest(runs_letters)).to_contain_text("DEX")
    expect(log(runs_bell)).not_to_contain_text("Otso")
    expect(log(runs_letters)).not_to_contain_text("Runa")
    expect(runs_letters.locator("main")).to_contain_text("The postman is a husk")
    assert "postman" not in plays_letters.content()
    picture(runs_bell, "screen")
    picture(runs_letters, "screen-phone")

    for gm, coins in ((runs_bell, "5"), (runs_letters, "9")):
        press(gm, "End the game")
        dialog(gm).get_by_label("Coins for each").fill(coins)
        press(dialog(gm), "End the game")
        expect(gm.get_by_role("heading", name="Who went")).to_be_visible()
    picture(runs_letters, "ended-phone")
    back = [(each.campaign, each.coins) for each in map(fresh, (home.runa, otso, home.ansa))]
    assert back == [(home.campaign, 5), (home.campaign, 9), (home.campaign, 0)]
