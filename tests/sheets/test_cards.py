"""The cards that a sheet opens, and where it puts each kind of thing."""

import re

from sheets.actions import corruption
from tests.cast import Visitor, by, url


def buttons(html):
    return re.findall(r"(\w[\w ]*)</button>", html)


def test_only_those_who_keep_a_sheet_can_act_from_an_items_card(cast):
    torches = cast.item(cast.veikko, "Torches", notes="Tarry.", usage_die=4, full_usage_die=6)
    mine, theirs = (Visitor(who).text("sheets:item", torches) for who in (cast.player, cast.second))
    assert buttons(mine) == ["Use", "Refill", "Give", "Stash", "Edit", "Drop"]
    assert ("Tarry." in theirs, buttons(theirs)) == (True, [])


def test_a_stigmas_card_shows_the_die_that_brought_it_and_offers_each_viewer_their_part(cast):
    corruption.roll_stigma(by(cast.player, 18), cast.veikko)
    viewers = (cast.gm, cast.player, cast.second)
    cards = [Visitor(who).text("sheets:stigma", cast.veikko.stigmas.get()) for who in viewers]
    assert all('aria-label="d20: 18"' in card for card in cards)
    terms = ["Light", "stigma"]
    assert list(map(buttons, cards)) == [
        [*terms, "Close", "Edit", "Cure by mystical healing", "Make permanent"],
        [*terms, "Close", "Edit", "Cure by mystical healing"],
        [*terms, "Close"],
    ]


def test_supplies_are_gear_with_a_usage_die_but_not_ammunition(cast):
    cast.item(cast.veikko, "Bow", kind="weapon", reach="ranged", damage="d6", fires="Arrows")
    cast.item(cast.veikko, "Warmth", kind="effect", usage_die=6)
    cast.item(cast.veikko, "Rope")
    for name in ("Arrows", "Rations"):
        cast.item(cast.veikko, name, usage_die=8)
    page = Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert re.findall(r'class="supply [^>]*aria-label="([^"]+)"', page) == ["Use Rations Ud8"]


def test_the_gms_screen_opens_a_stigma_and_a_low_supply_as_their_cards(cast):
    corruption.roll_stigma(by(cast.player, 18), cast.veikko)
    torches = cast.item(cast.veikko, "Torches", usage_die=4, full_usage_die=6)
    screen = Visitor(cast.gm).text("encounters:screen", cast.campaign)
    assert url("sheets:stigma", cast.veikko.stigmas.get()) in screen
    assert url("sheets:item", torches) in screen
