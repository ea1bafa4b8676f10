import re

import pytest

from campaigns.actions import corrections, talk
from campaigns.models import RollTable
from campaigns.steps import tables
from encounters.actions import preparing
from encounters.models import Creature, Encounter
from engine.log import rendering
from library import actions as library
from rules import effects
from rules.tables import Row, Table
from sheets.actions import characters
from sheets.models import Call
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight
from tests.world.pages import article, prose, rename, shown, taps, write
from world.live_text import cues
from world.live_text.directory import Directory


def table(cast, name, text, secret="", effect=""):
    library.import_table(
        by(cast.gm), Table(name, "d2", (Row(1, 2, text, "", effect, secret=secret),))
    )
    return RollTable.objects.get(name=name)


def follow(cast, to, who=None, **more):
    return Visitor(who or cast.gm).send("world:follow", cast.campaign, to=to, **more)


def suggested(member, typed):
    seen = Visitor(member).text("world:suggest", member.campaign_id, q=typed)
    return re.findall(r'data-target="(.*?)"', seen)


def test_links_reach_pages_and_characters_and_come_back_as_backlinks(cast):
    osk = shown(cast.gm, "Ösk")
    hut = shown(cast.gm, "Hut", "[[osk|the ferryman]] fears [[Veikko]], not `[[Ansa]]`.")
    seen = prose(cast.player, hut)
    assert f'?page={osk.pk}" data-page>the ferryman</a>' in seen
    assert f'href="{cast.veikko.get_absolute_url()}">Veikko</a>' in seen
    assert "<code>[[Ansa]]</code>" in seen
    assert f"?page={hut.pk}" in article(cast.player, osk)
    assert "Hut" in Visitor(cast.player).text("world:mentions", cast.veikko)
    assert "Hut" not in Visitor(cast.player).text("world:mentions", cast.ansa)


def test_a_link_survives_renames_until_something_else_takes_the_name(cast):
    osk, hut = write(cast.gm, "Osk"), write(cast.gm, "Hut", "[[Osk]] and [[Veikko]]")
    assert ">Veikko</a>" in prose(cast.gm, hut)
    rename(cast.gm, osk, "Old Osk")
    rename(cast.gm, osk, "Dead Osk")
    characters.edit_character(by(cast.gm), cast.veikko, {"name": "Veikko the Red"})
    assert f'{osk.pk}" data-page>Dead Osk</a>' in prose(cast.gm, hut)
    assert ">Veikko the Red</a>" in prose(cast.gm, hut)
    assert "Hut" in article(cast.gm, osk)
    heir = write(cast.gm, "Osk")
    assert f'{heir.pk}" data-page>Osk</a>' in prose(cast.gm, hut)
    assert "Hut" not in article(cast.gm, osk)


def test_a_gm_is_offered_a_missing_page_and_a_player_plain_text(cast):
    page = shown(cast.gm, "Hut", "[[Con artist]] & [[<b>|<i>]]")
    assert "new/?title=Con+artist" in prose(cast.gm, page)
    assert prose(cast.player, page).strip() == "<p>Con artist &amp; &lt;i&gt;</p>"
    assert 'value="Con artist"' in Visitor(cast.gm).text(
        "world:new", cast.campaign, title="Con artist"
    )


def test_a_player_can_tap_only_dice_and_open_tables(cast):
    change(table(cast, "Gossip", "Hm"), is_open=True)
    table(cast, "Plots", "Ha")
    every = ["2d6x10", "Gossip", "Plots", "WIS -2", "d4 corruption", "2d4 Drift wolf", "Stuck"]
    page = shown(cast.gm, "Hut", ". ".join(f"[[{each}]]" for each in every))
    assert taps(prose(cast.gm, page)) == every
    assert taps(prose(cast.player, page)) == every[:2]
    for target in every:
        assert follow(cast, target, cast.player).status_code == (
            200 if target in every[:2] else 409
        )


def test_dice_roll_at_once(cast):
    follow(cast, "2d6x10", roll__own_dice="on", roll__faces="3 4")
    assert "rolls 2d6*10: 70" in told(cast.last_entry())


@pytest.mark.parametrize(
    ("target", "filled"),
    [
        ("WIS -2", [r'value="WIS"[^>]*checked', r'name="modifier" value="-2"']),
        ("d6 damage", ["Deal damage", 'name="amount" value="d6"']),
        ("d4 permanent corruption", ['name="amount" value="d4"', 'value="permanent" selected']),
        ("2d4 drift wolves", ["2d4 × Drift wolf"]),
    ],
)
def test_where_there_is_a_choice_the_dialog_opens_for_the_picked(cast, target, filled):
    dialog = Visitor(cast.gm).get(follow(cast, target, characters=[cast.ansa.pk]).url).text
    for pattern in [*filled, f'value="{cast.ansa.pk}"[^>]*checked']:
        assert re.search(pattern, dialog), pattern
    assert not re.search(f'value="{cast.veikko.pk}"[^>]*checked', dialog)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("tests [[WIS -2]] or gains [[d4 corruption]].", "WIS -2 or d4 corruption"),
        ("[[DEX]]; on a failure, [[d6 damage]] and is [[Prone]]", "DEX or d6 damage and Prone"),
        ("[[DEX]] or fall. Later, [[d6 damage]]", "DEX"),
        ("[[DEX]] deals [[d6 damage]]", "DEX"),
        ("[[WIS]] or meet [[2 Husk]]", "WIS"),
    ],
)
def test_a_test_takes_the_cost_that_follows_it_in_the_sentence(cast, text, first):
    assert taps(prose(cast.gm, write(cast.gm, "Hut", text)))[0] == first


def test_a_test_with_its_cost_is_one_tap_for_everyone(cast):
    follow(cast, "WIS -2 or d4 corruption")
    calls = Call.objects.values_list("ability", "modifier", "consequence")
    assert list(calls) == [("WIS", -2, "d4 corruption")] * 2


def test_a_cost_with_no_dialog_falls_on_the_picked(cast):
    follow(cast, "2 damage and Stuck", characters=[cast.ansa.pk])
    assert (fresh(cast.ansa).hp, fresh(cast.veikko).hp) == (10, 12)
    assert "Stuck" in fresh(cast.ansa).hindered


def test_foes_start_as_one_entry(cast):
    before, gm = cast.state(), Visitor(cast.gm)
    gm.post(follow(cast, "3 Drift wolves").url, {"characters": [cast.veikko.pk]})
    fight = Encounter.objects.get()
    assert (fight.is_running, fight.foes.count()) == (True, 3)
    corrections.undo(by(cast.gm), cast.last_entry())
    assert cast.state() == before


def test_foes_reinforce_a_fight_that_has_the_whole_party(cast):
    gm, address = Visitor(cast.gm), follow(cast, "3 Drift wolves").url
    gm.post(address, {"characters": [cast.veikko.pk, cast.ansa.pk]})
    fight, dialog = Encounter.objects.get(), gm.get(address).text
    assert (f"Reinforce {fight}" in dialog, "Nobody yet" in dialog) == (True, False)
    gm.post(address, {"join": fight.pk})
    assert fight.foes.count() == 6


def test_a_find_is_made_once_unless_the_gm_insists(cast):
    follow(cast, "find: 1,000 coins")
    assert "already found" in follow(cast, "find: 1,000 coins").text
    assert fresh(cast.ansa).coins == 500
    follow(cast, "find: 1,000 coins", roll__anyway="on")
    assert fresh(cast.ansa).coins == 1000
    follow(cast, "find: Rope\0ladder")
    assert "finds Rope ladder" in told(cast.last_entry())


def test_an_encounter_on_its_own_line_is_a_row_and_its_notes_are_live(cast):
    fight = Fight(cast, "Under the floor")
    fight.add("Husk", 3)
    assert "3 × Husk" in prose(cast.gm, write(cast.gm, "Hut", "[[Under the floor]]"))
    assert follow(cast, "under the floor").url == f"/encounters/{fight.encounter.pk}/start/"
    version = fight.encounter.notes_version
    preparing.write_encounter_notes(by(cast.gm), fight.encounter, "[[d6]] at [[Hut]]", version)
    screen = Visitor(cast.gm).text("encounters:screen", cast.campaign, fight=fight.encounter.pk)
    assert taps(screen) == ["d6"]
    assert "data-page>Hut</a>" in screen


def test_type_ahead_offers_what_the_writer_may_name(cast):
    shown(cast.gm, "The old oskery")
    write(cast.gm, "Ósk")
    assert suggested(cast.gm, "osk") == ["Ósk", "The old oskery"]
    assert suggested(cast.player, "osk") == ["The old oskery"]
    assert suggested(cast.player, "vei") == ["Veikko"]
    assert Creature.objects.filter(name="Drift wolf")
    assert suggested(cast.gm, "2d4 dri")[0] == "2d4 Drift wolf"
    assert suggested(cast.gm, "d8 cor")[0] == "d8 corruption"
    assert suggested(cast.player, "2d4 dri") == []


def test_a_results_dice_and_tables_roll_and_the_rest_stays_live_for_the_gm(cast):
    table(cast, "Coin", "silver", secret="Forged by [[Osk]]")
    text = "[[2d6]] [[Coin]], and [[2d4 Husk|something]]"
    entry = talk.roll_table(by(cast.gm, 1, 3, 4, 2, 6), table(cast, "Purse", text, "[[d6]] fake"))
    assert told(entry, cast.player).strip() == "gm rolls on Purse: 7 silver, and something"
    assert [die["face"] for die in entry.lines.first().dice] == [1, 3, 4, 2]
    assert "6 fake Forged by" in told(entry)
    assert taps(rendering.announcement(entry, cast.gm)) == ["2d4 Husk", "Osk"]
    assert not re.search("Husk|Osk|fake", rendering.announcement(entry, cast.player))


def test_a_name_that_repeats_its_text_rolls_once(cast):
    long = table(cast, "Finds of note", "[[d6]] coins…", effect="[[d6]] coins in a boot")
    assert "4 coins in a boot" in told(talk.roll_table(by(cast.gm, 1, 4), long))


@pytest.mark.parametrize(("text", "rolls"), [("x[[Loop]]", tables.MAX_DEPTH), ("[[Loop]]" * 7, 20)])
def test_a_table_that_names_itself_stops(cast, text, rolls):
    entry = talk.roll_table(by(cast.gm, *[1] * (rolls + 1)), table(cast, "Loop", text))
    assert len(entry.lines.first().dice) == rolls + 1
    assert taps(rendering.announcement(entry, cast.gm)) == ["Loop"]


@pytest.mark.parametrize(
    ("typed", "does"),
    [
        ("Cold, -1 to DEX until rest", "-1 to DEX until rest"),
        ("-1 to DEX until rest", "-1 to DEX until rest"),
        ("-1 to DEX, until rest", "-1 to DEX until rest"),
        ("Weakened, until rest", "Weakened until rest"),
        ("Marked by the Lender", ""),
        ("Cold -1 to DEX until rest", None),
    ],
)
def test_an_effect_in_live_text_does_all_that_it_says_or_is_no_button(cast, typed, does):
    cue = cues.read(f"effect: {typed}", Directory(cast.campaign, cast.gm))
    assert (cue and cue.effect) == (None if does is None else effects.parse(does))
