"""A recap says what is so, and what is shared of it holds no secret."""

import pytest

from archive import actions, recap
from campaigns.actions import corrections, stars, talk
from campaigns.models import RollTable, Tag
from encounters.actions import preparing, running
from journeys.actions import travelling
from rules.abilities import Ability
from rules.rests import Rest
from sheets.actions import (
    ability_tests,
    characters,
    corruption,
    harm,
    out_of_action,
    rests,
    using,
    whispers,
)
from tests.archive.evenings import downloaded, end, happens, recap_of, recapped, start
from tests.cast import Visitor, by, url
from tests.encounters.fight import Fight
from tests.journeys.trip import Trip, leg, no_tables, stock_up
from world.actions import pages, showing
from world.models import Page


def roll_a_fatal_row(cast):
    table = RollTable.objects.get(campaign=cast.campaign, role="out-of-action").table
    harm.change_hp(by(cast.player), cast.veikko, -12)
    out_of_action.receive_help(by(cast.gm), cast.veikko)
    face = next(row.low for row in table.rows if row.fatal)
    out_of_action.roll_out_of_action(by(cast.player, face), cast.veikko)


@pytest.mark.parametrize("roller", ["gm", "player"])
def test_what_is_copied_is_the_tables_version(cast, roller):
    session, member = start(cast), getattr(cast, roller)
    for ability, secret in ((Ability.DEX, False), (Ability.WIS, True)):
        roll = ability_tests.roll_test(by(member, 1, secret=secret), cast.veikko, ability)
        stars.star(by(member), roll)
    copied = [
        Visitor(viewer).open("archive:session", session).context["recap_markdown"]
        for viewer in (member, cast.second)
    ]
    assert copied[0] == copied[1]
    assert copied[0].startswith("- ★ Veikko passes DEX 10: critical\n\n**Before and after**")
    assert recapped(member, session)[1] == "★ Veikko passes WIS 10: critical (secret)"
    chronicle = downloaded(Visitor(member), "archive:chronicle", cast.campaign).splitlines()
    assert [line.endswith("(secret)") for line in chronicle if "WIS 10: cr" in line] == [True] * 3


def test_someone_spared_is_not_left_for_dead(cast):
    session = start(cast)
    roll_a_fatal_row(cast)
    before = recapped(cast.player, session)
    out_of_action.spare(by(cast.gm, 2), cast.veikko)
    assert recapped(cast.player, session) == [*before, "Veikko is spared"]


def test_a_recap_says_that_they_were_spared_after_its_session(cast):
    session = start(cast)
    roll_a_fatal_row(cast)
    end(cast, session)
    out_of_action.spare(by(cast.gm, 2), cast.veikko)
    assert recapped(cast.player, session)[-1] == "Veikko is later spared"


def test_a_death_stands_until_the_gm_takes_it_back(cast):
    session = start(cast)
    roll_a_fatal_row(cast)
    out_of_action.spare(by(cast.gm, 2), cast.veikko)
    roll_a_fatal_row(cast)
    out_of_action.confirm_death(by(cast.gm), cast.veikko)
    fall, fatal_row, *rest = recapped(cast.player, session)
    assert rest == ["Veikko is spared", fall, fatal_row, "Veikko dies"]
    harm.change_hp(by(cast.gm), cast.veikko, 1)
    assert recapped(cast.player, session)[-2:] == ["Veikko dies", "Veikko is brought back"]


def test_a_session_inside_one_long_fight_is_not_a_quiet_one(cast):
    first, fight = start(cast), Fight.begun(cast)
    end(cast, first)
    second = start(cast, "Second night")
    fight.attack("Veikko", "Husk", 19)
    end(cast, second)
    idle = end(cast, start(cast, "Third night"))
    last = start(cast, "Fourth night")
    running.end(by(cast.gm), fight.encounter)
    assert [recapped(cast.player, each) for each in (first, second, idle, last)] == [
        ["Ambush: not yet over"],
        ["Ambush: still being fought"],
        [],
        ["Ambush: 1 round · Still standing: Husk"],
    ]


def test_it_runs_in_order_through_the_days(cast):
    session = start(cast)
    happens(cast, Tag.QUEST, "The bell", "is taken up")
    for day, weather in ((1, "Fog"), (2, "Hail")):
        happens(cast, Tag.DAY, f"Day {day}", "Open ice", f"To the Belfry · {weather}")
    happens(cast, Tag.DAY, "Day 3", "The *Gloam*", "Dark")
    happens(cast, Tag.SHOWN, "Osk", "is met")
    fight = Fight.begun(cast)
    stars.star(by(cast.second), talk.tell_table(by(cast.player), "Run!"))
    running.end(by(cast.gm), fight.encounter)
    happens(cast, Tag.LOOT, "Ansa", "claims a black bell")
    story, _ = recap.as_markdown(recap_of(cast.player, session)).split("**Before and after**")
    assert story.splitlines() == [
        "- The bell is taken up",
        "",
        "**Day 1 to Day 2 · Open ice**",
        "To the Belfry",
        "",
        "**Day 3 · The \\*Gloam\\***",
        "Dark",
        "",
        "- Osk is met",
        "- Ambush: 1 round · Still standing: Husk",
        "- ★ “Run!” (Veikko)",
        "- Ansa claims a black bell",
        "",
    ]


def test_pages_that_were_shown_are_linked_for_those_who_saw_them(cast):
    session = start(cast)
    for title in ("Osk", "Ice & salt", "The patron"):
        pages.write_page(by(cast.gm), title, "person", "", "")
    osk, ice, patron = (Page.objects.get(title=t) for t in ("Osk", "Ice & salt", "The patron"))
    for page in (osk, ice, osk):
        showing.show_to_table(by(cast.gm), page)
    showing.show_to_players(by(cast.gm), patron, [cast.second])
    shown = "Shown: Osk, Ice & salt"
    assert recapped(cast.player, session) == [shown]
    assert recapped(cast.second, session) == [shown, "Shown to second: The patron (secret)"]
    assert '?page=Ice%20%26%20salt"' in Visitor(cast.player).text("archive:session", session)


def test_a_fumbled_initiative_is_left_out_unless_it_is_starred(cast):
    session, fight = start(cast), Fight(cast)
    fight.add("Husk")
    running.start(by(cast.gm), fight.encounter, [cast.veikko])
    fumble = running.roll_initiative(by(cast.player, 20, narration="Asleep"), [fight["Veikko"]])
    assert recapped(cast.gm, session) == ["Ambush: not yet over"]
    stars.star(by(cast.gm), fumble)
    assert recapped(cast.gm, session)[1] == f"★ {fumble.lines.first()} “Asleep”"


def test_permanent_corruption_is_told_and_temporary_is_not(cast):
    bell = cast.item(cast.ansa, "Black bell", binding_cost="2")
    session = start(cast)
    corruption.gain_corruption(by(cast.gm), [cast.veikko], "1")
    rests.rest(by(cast.gm), [cast.veikko, cast.ansa], Rest.IN_GLOAM)
    using.bind(by(cast.second), bell)
    gloam, binds, cost = recapped(cast.player, session)
    assert gloam == "Veikko gains 1 permanent corruption, and Ansa too (The Gloam)"
    assert binds == "Ansa binds Black bell"
    assert cost.startswith("Ansa gains 2 permanent corruption (A bond with Black bell")


def test_a_stigma_does_not_cut_what_befell_everyone_in_two(cast):
    corruption.gain_corruption(by(cast.gm), [cast.veikko], "5")
    session = start(cast)
    rests.rest(by(cast.gm, 1), [cast.veikko, cast.ansa], Rest.IN_GLOAM)
    assert [beat.headline for beat in recap_of(cast.player, session).beats] == [
        "Veikko gains 1 permanent corruption, and Ansa too",
        "Veikko reaches the threshold and gains 1 permanent corruption",
        "Veikko gains a stigma: Frostless Breath",
    ]


def test_it_ends_with_each_character_before_and_after(cast):
    harm.change_hp(by(cast.second), cast.ansa, -5)
    cast.character(cast.second, "Absent")
    session = start(cast)
    harm.change_hp(by(cast.player), cast.veikko, -4)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    characters.level_up(by(cast.player), cast.veikko, "3", {})
    characters.change_coins(by(cast.player), cast.veikko, 30)
    ability_tests.roll_test(by(cast.second, 5), cast.ansa, Ability.DEX)
    corrections.undo(by(cast.gm), harm.change_hp(by(cast.second), cast.ansa, -1))
    cast.character(cast.second, "Runa")
    end(cast, session)
    second = start(cast, "Second night")
    rests.rest(by(cast.gm), [cast.veikko], Rest.IN_LIGHT)
    arcs = [*recap_of(cast.player, session).arcs, *recap_of(cast.player, second).arcs]
    assert [f"{arc.character}: {arc.summary}" for arc in arcs] == [
        "Veikko: HP 12/12 → 8/15 · Corruption 0 → 7 · Permanent 0 → 1 · Level 1 → 2 · "
        "Coins 0 → 30 · Now bears Frostless Breath",
        "Ansa: HP 7/12 · Corruption 0",
        "Runa: Joined · HP 12/12 · Corruption 0",
        "Veikko: HP 8/15 → 15/15 · Corruption 7 → 1 · Permanent 1 · Rid of Frostless Breath",
    ]


def test_a_secret_roll_puts_nobody_in_the_tables_recap(cast):
    session = start(cast)
    ability_tests.roll_test(by(cast.gm, 5, secret=True), cast.ansa, Ability.DEX)
    assert recap_of(cast.gm, session).arcs == []


def test_a_star_does_not_tell_the_narration_of_dice_that_were_out_of_sight(cast):
    session = start(cast)
    note = talk.tell_table(by(cast.gm), "Something stirs")
    cast.campaign.entries.filter(pk=note.pk).update(narration="It is the Afterglow")
    stars.star(by(cast.player), note)
    assert recapped(cast.player, session) == ["★ “Something stirs” (gm)"]


def test_what_befalls_several_is_told_once_in_its_own_words(cast):
    session = start(cast)
    for each in (cast.veikko, cast.ansa, cast.character(cast.second, "Brand")):
        happens(cast, Tag.LEVEL, each.name, "reaches Level 2").lines.update(character=each.pk)
    assert recapped(cast.gm, session) == ["Veikko reaches Level 2, and Ansa and Brand too"]


def test_hunger_and_turning_back_are_told(cast):
    no_tables(cast)
    session, trip = start(cast), Trip(cast, leg("open", 3), party=[cast.veikko, cast.ansa])
    trip.go()
    trip.do(travelling.turn_back)
    assert [beat.headline for beat in recap_of(cast.player, session).beats[1:]] == [
        "Veikko goes hungry, and Ansa too",
        "The party turns back for Harrow Sound",
    ]


def test_a_starred_day_stands_out_from_the_days_around_it(cast):
    no_tables(cast)
    stock_up(cast, cast.veikko)
    session, trip = start(cast), Trip(cast, leg("open", 4))
    stars.star(by(cast.player), [trip.go() for _ in range(4)][2])
    headings = [part.heading.split(" · ")[0] for part in recap_of(cast.player, session).parts]
    assert headings == ["Day 1 to Day 2", "★ Day 3", "Day 4"]
    assert 'aria-label="Starred"' in Visitor(cast.player).text("archive:session", session)


def test_a_starred_whisper_has_its_words_for_those_who_heard_it(cast):
    session = start(cast)
    stars.star(by(cast.player), whispers.whisper(by(cast.gm), cast.player.pk, "Trust nobody"))
    assert recapped(cast.player, session) == ["★ gm whispers to Veikko (Trust nobody) (secret)"]
    assert recapped(cast.second, session) == []


@pytest.mark.parametrize("is_over", [False, True])
def test_a_renamed_fight_has_its_new_name(cast, is_over):
    session, fight = start(cast), Fight.begun(cast)
    if is_over:
        running.end(by(cast.gm), fight.encounter)
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"name": "The ford"})
    assert [beat.subject for beat in recap_of(cast.player, session).beats] == ["The ford"]
    end(cast, session)
    assert [each["text"] for each in start(cast, "Second night").previously] == ["The ford"]


def test_rewards_that_are_undone_later_leave_every_before_and_after(cast):
    first = start(cast)
    harm.change_hp(by(cast.player), cast.veikko, -1)
    rewards = actions.reward_party(by(cast.gm, 4), coins=25, levelling=[cast.veikko])
    end(cast, first)
    second = start(cast, "Second night")
    corrections.undo(by(cast.gm), rewards)
    characters.change_coins(by(cast.player), cast.veikko, 3)
    assert [[a.summary for a in recap_of(cast.gm, each).arcs] for each in (first, second)] == [
        ["HP 12/12 → 11/12 · Corruption 0"],
        ["HP 11/12 · Corruption 0 · Coins 0 → 3"],
    ]
    player = Visitor(cast.player)
    assert url("archive:past_sheet", cast.veikko, first) in player.text("archive:session", first)
    then = player.open("archive:past_sheet", cast.veikko, first).context["then"].character
    assert (then.level, then.coins, then.max_hp) == (1, 0, 12)
