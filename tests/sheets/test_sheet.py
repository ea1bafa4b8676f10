import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from campaigns.actions import talk
from engine.log import rendering
from rules.abilities import Ability
from sheets.actions import ability_tests, characters, corruption, harm
from tests.caches import empty_caches
from tests.cast import Visitor, by, element, fresh
from tests.forms import submitted


def queries(visitor, name, *args):
    """With empty caches, which would otherwise hide a query for every row."""
    empty_caches()
    with CaptureQueriesContext(connection) as captured:
        visitor.text(name, *args)
    return len(captured)


def test_the_sheet_makes_the_same_queries_for_1_or_50_items(cast):
    arrows, player = cast.item(cast.veikko, "Arrows", usage_die=8), Visitor(cast.player)
    few = queries(player, "sheets:sheet", cast.veikko)
    for n in range(49):
        cast.item(
            cast.veikko,
            f"Bow {n}",
            kind="weapon",
            reach="ranged",
            damage="d6",
            ammunition=arrows,
            usage_die=4,
        )
    assert queries(player, "sheets:sheet", cast.veikko) == few


def test_the_gm_screen_makes_the_same_queries_for_1_or_40_characters(cast):
    characters.delete_character(by(cast.gm), cast.ansa)
    # A call ends the welcome, as a large party does.
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.STR)
    gm = Visitor(cast.gm)
    few = (
        queries(gm, "encounters:screen", cast.campaign),
        queries(gm, "campaigns:table", cast.campaign),
    )
    for n in range(39):
        character = cast.character(cast.player, f"Walker {n}")
        cast.item(character, "Torches", usage_die=4, full_usage_die=6)
        corruption.roll_stigma(by(cast.gm, 7), character)
    assert (
        queries(gm, "encounters:screen", cast.campaign),
        queries(gm, "campaigns:table", cast.campaign),
    ) == few


def test_the_chance_follows_the_roll_options(cast):
    page = Visitor(cast.player).text(
        "sheets:sheet", cast.veikko, **{"roll-advantage": "on", "roll-modifier": -2}
    )
    assert 'aria-label="Test STR 12, 75%"' in page


def test_an_edit_saves_only_the_fields_that_changed(cast):
    player = Visitor(cast.player)
    opened = player.text("sheets:edit", cast.veikko, "vitals")
    harm.change_hp(by(cast.gm), cast.veikko, -5)
    refused = player.send("sheets:edit", cast.veikko, "vitals", **submitted(opened, armor="lots"))
    assert refused.status_code == 422
    assert 'value="lots"' in refused.text
    player.send("sheets:edit", cast.veikko, "vitals", **submitted(refused.text, armor="2"))
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).armor) == (7, "2")


def test_private_notes_reach_only_the_owner_and_the_gms(cast):
    note = cast.veikko.notes.get(kind="private")
    entry = talk.write_note(by(cast.player), note, "I took the map", note.version)
    for page in ("sheets:sheet", "sheets:print"):
        seen = [
            "I took the map" in Visitor(m).text(page, cast.veikko)
            for m in (cast.player, cast.gm, cast.second)
        ]
        assert seen == [True, True, False]
    assert rendering.announcement(entry, cast.second) == ""


def test_another_member_reads_a_sheet_with_nothing_to_press(cast):
    assert "hx-post" not in element(
        Visitor(cast.second).text("sheets:sheet", cast.veikko), 'id="sheet"'
    )


@pytest.mark.parametrize("name", ["Åsa & <b>Ørn</b>", "雪 🐺", 'Ы "quoted" {{ x }}'])
def test_names_show_as_typed(cast, name):
    player = Visitor(cast.player)
    form = submitted(player.text("sheets:edit", cast.veikko, "character"), name=name)
    player.send("sheets:edit", cast.veikko, "character", **form)
    assert fresh(cast.veikko).name == name
    for page in (
        player.text("sheets:sheet", cast.veikko),
        Visitor(cast.gm).text("encounters:screen", cast.campaign),
    ):
        assert escape(name) in page
        assert "<b>Ørn" not in page


def test_levelling_up_adds_a_hit_die_and_saves_changed_scores(cast):
    player = Visitor(cast.player)
    form = submitted(player.text("sheets:level_up", cast.veikko), wisdom=11)
    assert form["hp_gain"] == "d6"
    player.send("sheets:level_up", cast.veikko, **form, roll__own_dice="on", roll__faces="4")
    veikko = fresh(cast.veikko)
    assert (veikko.level, veikko.max_hp, veikko.wisdom, veikko.corruption.threshold) == (
        2,
        16,
        11,
        7,
    )


def test_a_retired_character_leaves_the_party_and_keeps_their_sheet(cast):
    player = Visitor(cast.player)
    player.send("sheets:retire", cast.veikko)
    assert "Veikko" not in element(
        Visitor(cast.gm).text("encounters:screen", cast.campaign), 'id="region-party_cards"'
    )
    assert "has retired" in player.text("sheets:sheet", cast.veikko)


def test_pages_allow_nothing_from_another_host(cast):
    response = Visitor(cast.player).open("sheets:sheet", cast.veikko)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert not re.search(r'(src|href)="(https?:)?//', response.text)


def test_a_player_with_two_characters_switches_from_the_menu(cast):
    player = Visitor(cast.player)
    assert "Switch to" not in player.text("sheets:sheet", cast.veikko)
    characters.hand_over(by(cast.gm), cast.ansa, cast.player.pk)
    assert "Switch to Ansa" in player.text("sheets:sheet", cast.veikko)


def test_what_is_out_of_sight_comes_after_the_page(cast):
    cast.item(cast.veikko, "Whalebone comb")
    player, path = Visitor(cast.player), cast.veikko.get_absolute_url()
    first = Client.get(player, path).text.partition('role="log"')[0]
    assert ("Test STR" in first, "Whalebone comb" in first, "Level up" in first) == (
        True,
        False,
        False,
    )
    assert "Whalebone comb" in element(player.get(path).text, 'data-tab="gear"')
