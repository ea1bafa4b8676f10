"""What must hold however a game goes. The moves check what only they know, such as whose turn
it is."""

import io
import re
from collections import Counter
from itertools import pairwise

import pytest

from archive import history
from archive.lives import Life
from archive.transfer import campaign as campaign_file
from encounters.models import Foe
from sheets.models import Character, Companion
from tests.archive.evenings import recap_of
from tests.archive.test_transfer import exported, unzipped
from tests.cast import change, fresh
from tests.games import moves
from tests.games.game import Game
from tests.live.pages import Page, listen
from tests.world.things import place
from world.actions import loot, shop

GAINS = {
    "Permanent": re.compile(r"gains (\d+) permanent"),
    "Coins": re.compile(r"gains (\d+) coins?"),
    "Level": re.compile(r"reaches (L)evel"),
}


def play(game, runs, count):
    for _ in range(count):
        for step in game.pick(*runs):
            game.play(step)
            assert_hp_is_within_bounds(game)


def assert_hp_is_within_bounds(game):
    for model in (Character, Companion, Foe):
        for hp, most in model.objects.values_list("hp", "max_hp"):
            assert 0 <= hp <= most, game.played


def assert_it_moves_whole(game):
    first = exported(game.cast.campaign)
    again = exported(campaign_file.read(io.BytesIO(first), game.cast.outsider))
    assert unzipped(again) == unzipped(first)


def assert_it_undoes_exactly(game):
    while game.standing():
        game.undo()
    assert game.state() == game.first_state


def figures(character, stigmas):
    """A sheet in the words of "Before and after"."""
    return {
        "HP": f"{character.hp}/{character.max_hp}",
        "Corruption": str(character.corruption.total),
        "Permanent": str(character.permanent),
        "Level": str(character.level),
        "Coins": str(character.coins),
        "stigmas": Counter(each.name for each in stigmas),
    }


def told_of(name, beats):
    """What a reader who adds the recap up finds that someone gained."""
    gained = Counter()
    for beat in (each for each in beats if name in each.headline):
        times = re.search(r"\((\d+) times\)", beat.headline)
        for label, pattern in GAINS.items():
            if found := pattern.search(beat.headline):
                amount = 1 if label == "Level" else int(found[1])
                gained[label] += amount * (int(times[1]) if times else 1)
        if cleansed := re.search(r"Permanent corruption (\d+) → (\d+)", beat.detail):
            gained["Permanent"] += int(cleansed[2]) - int(cleansed[1])
    return gained


def assert_the_record_agrees_with_the_sheets(game, *, adds_up=True):
    game.next_session()
    gm, ended = game.cast.gm, history.ended_sessions(game.cast.campaign.pk)
    recaps = [recap_of(gm, session) for session, _ in ended]
    for hero in map(fresh, game.party):
        ends = [game.first_entry.pk, *(last for _, last in ended)]
        past = [history.sheet_after(hero, gm, last) for last in ends]
        sheets = [figures(each.character, each.stigmas) for each in past]
        assert sheets[-1] == figures(hero, hero.stigmas.all())
        course = history.course(Life(hero, gm.user))
        for last, then in zip(ends, past, strict=True):
            point = [each for each in course if each.entry <= last][-1]
            assert (point.hp, point.corruption) == (
                then.character.hp,
                then.character.corruption.total,
            )
        for recap, (before, after) in zip(recaps, pairwise(sheets), strict=True):
            arc = next((each for each in recap.arcs if each.character == hero), None)
            said_before, said_after = dict(before), dict(before)
            for label, was, now in arc.shifts if arc else ():
                said_before[label], said_after[label] = was, now
            if arc:
                said_after["stigmas"] = before["stigmas"] + Counter(arc.gained) - Counter(arc.shed)
            assert (said_before, said_after) == (before, after)
            gained = Counter({label: int(after[label]) - int(before[label]) for label in GAINS})
            assert not adds_up or told_of(hero.name, recap.beats) == gained, recap.beats


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.deep)])
def test_recaps_agree_with_the_sheets_through_undo_and_amend(cast, seed):
    game = Game(cast, seed)
    amend, _, _, undo = moves.second_thoughts(game)
    play(game, [*moves.sheets(game), *[amend, undo, [game.next_session]] * 3], 70)
    assert min(map(game.played.count, ("amend", "undo", "end_session"))) >= 4
    assert_the_record_agrees_with_the_sheets(game)


@pytest.mark.deep
@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("seed", range(3))
def test_fights_keep_the_rules(cast, seed):
    game = Game(cast, seed)
    runs = [*moves.fights(game), *moves.second_thoughts(game) * 2]
    kinds = ("attack", "move", "next_phase", "defend", "idle amendment", "real amendment")
    for fights in range(1, 13):
        moves.start_a_fight(game)
        play(game, runs, 24)
        game.next_session()
        if fights >= 5 and min(map(game.played.count, kinds)) >= 4:
            break
    assert min(map(game.played.count, kinds)) >= 4, Counter(game.played)
    assert_the_record_agrees_with_the_sheets(game)
    assert_it_moves_whole(game)
    assert_it_undoes_exactly(game)


@pytest.mark.deep
def test_a_chance_shown_is_the_chance_rolled_as_effects_and_levels_come_and_go(cast):
    for hero, name in ((cast.veikko, "Scoundrel"), (cast.ansa, "Evoker")):
        change(hero, class_name=name)
    game = Game(cast, 3)
    runs = [*moves.growth(game) * 6, *moves.sheets(game), *moves.fights(game)[:10]]
    for _ in range(20):
        moves.start_a_fight(game)
        play(game, runs, 2)
        moves.roll_what_the_sheet_shows(game)
        game.play(lambda: moves.attack_at_the_chance_shown(game))
        game.play(lambda: moves.answer_at_the_chance_shown(game))
    kinds = ("add_effect", "level_up", "one die", "two dice", "aimed", "initiative", "dodged")
    assert min(map(game.played.count, kinds)) >= 4, Counter(game.played)
    assert_it_moves_whole(game)
    assert_it_undoes_exactly(game)


@pytest.mark.deep
@pytest.mark.parametrize("seed", range(2))
def test_each_step_of_a_journey_undoes_exactly(cast, seed):
    game, steps = Game(cast, seed), []
    ambush = [lambda: moves.start_a_fight(game)]
    for run in [*moves.sites(game), *moves.journeys(game), ambush, *moves.journeys(game)]:
        for step in run:
            steps.append((cast.last_entry().pk, game.state()))
            game.play(step)
        game.next_session()
    assert {"go_to_room", "next_day", "turn_back", "start"} <= set(game.played)
    assert_the_record_agrees_with_the_sheets(game)
    assert_it_moves_whole(game)
    for last, state in reversed(steps):
        while any(entry.pk > last for entry in game.standing()[:1]):
            game.undo()
        assert game.state() == state


@pytest.mark.deep
@pytest.mark.slow
def test_open_pages_hold_what_a_fresh_load_would_after_every_kind_of_step(cast):
    """This catches a region that reads rows which it did not declare."""
    page = place(cast, is_open=True)
    change(cast.veikko, class_name="Warrior")
    game, campaign = Game(cast, 1), fresh(cast.campaign)
    always = [
        Page(cast.gm, "encounters:screen", campaign),
        Page(cast.player, "sheets:sheet", cast.veikko, **{"roll-modifier": 1}),
        Page(None, "encounters:room", campaign.room_link),
    ]
    party, other = (
        Page(cast.second, "campaigns:table", campaign),
        Page(cast.second, "sheets:sheet", cast.veikko),
    )
    rules, new = (Page(cast.player, name, campaign) for name in ("campaigns:rules", "sheets:new"))
    world = [Page(who, "world:index", campaign, page=page.pk) for who in (cast.gm, cast.second)]
    # Each kind of move is followed on the pages that it could change.
    acts = [
        (moves.journeys(game), [Page(cast.gm, "journeys:index", campaign)]),
        ([[lambda: moves.start_a_fight(game)]], []),
        (moves.fights(game), [party, other, Page(cast.gm, "encounters:list", campaign)]),
        (moves.things(game, page), [party, *world]),
        ([*moves.sheets(game), *moves.second_thoughts(game)], [party, other]),
        (moves.growth(game), [party, other]),
        (moves.table(game), [party, other, rules, new]),
    ]
    for runs, watched in acts:
        for run in game.random.sample(runs, len(runs)):
            for step in run:
                if game.play(step):
                    listen([*always, *watched])
                    for each in (*always, *watched):
                        each.assert_is_fresh(f"after {game.played[-5:]}")
    assert len(set(game.played)) >= 65, sorted(set(game.played))
    game.do(loot.stock_loot, page, list(moves.FINDS), "d6")
    game.do(shop.open_shop, "Again", {"Tent": 9})
    assert_the_record_agrees_with_the_sheets(game, adds_up=False)
    assert_it_moves_whole(game)
    assert_it_undoes_exactly(game)
