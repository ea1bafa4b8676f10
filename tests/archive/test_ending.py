"""One dialog ends a session, rewards the party and asks for journals."""

import pytest

from archive.models import GameSession
from campaigns.actions import corrections
from journeys.models import Calendar
from sheets.actions import characters, corruption, harm
from sheets.models.character import MAX_COINS
from tests.archive.evenings import recapped, start
from tests.cast import Visitor, by, change, corruption_of, fresh
from tests.forms import submitted
from tests.journeys.trip import Trip, leg, no_tables, stock_up

ASKED = "A line for your journal?"


def send(cast, session, key=None, **fields):
    gm = Visitor(cast.gm)
    filled = submitted(gm.text("archive:end", session), **fields)
    return gm.send("archive:end", session, key=key, **filled)


def everything(cast):
    return {"rest_in_light": "on", "coins": 25, "days": 10, "levelling": [cast.veikko.pk]}


def test_it_gives_days_coins_levels_and_rest_within_the_session(cast):
    benched = cast.character(cast.second, "Runa")
    characters.pick_party(by(cast.gm), [cast.veikko, cast.ansa])
    harm.change_hp(by(cast.player), cast.veikko, -5)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    session = start(cast)
    send(cast, session, title="Home again", **everything(cast))
    veikko = fresh(cast.veikko)
    assert (veikko.level, veikko.hp, corruption_of(veikko)) == (2, veikko.max_hp, (0, 1, 0))
    assert veikko.max_hp > 12
    assert [fresh(each).coins for each in (veikko, cast.ansa, benched)] == [25, 25, 0]
    assert (fresh(cast.ansa).level, Calendar.of(cast.campaign).day) == (1, 10)
    assert (fresh(session).title, bool(fresh(session).ends)) == ("Home again", True)
    assert recapped(cast.player, session)[1:] == [
        "Veikko gains 25 coins, and Ansa too (Coins 0 → 25)",
        "Veikko reaches Level 2",
    ]


def test_downtime_on_the_road_passes_where_the_party_is(cast):
    session = start(cast)
    no_tables(cast)
    stock_up(cast, cast.veikko)
    Trip(cast, leg("open", 3, name="The floes")).go()
    send(cast, session, days=2)
    assert recapped(cast.player, session)[-1].startswith("2 days pass · The floes")


def test_one_tick_levels_everyone_once(cast):
    send(cast, start(cast), all_level="on", levelling=[cast.veikko.pk])
    assert [fresh(each).level for each in (cast.veikko, cast.ansa)] == [2, 2]


def test_the_rewards_can_be_undone_and_the_session_stays_ended(cast):
    def game():
        return {key: row for key, row in cast.state().items() if key[0] != "GameSession"}

    session = start(cast)
    before = game()
    send(cast, session, **everything(cast))
    corrections.undo(by(cast.gm), cast.campaign.entries.filter(undoable=True).latest("pk"))
    assert (game(), bool(fresh(session).ends)) == (before, True)


@pytest.mark.parametrize("second_key", ["same", "other"])
def test_ending_it_twice_rewards_once(cast, second_key):
    session = start(cast)
    for key in ("same", second_key):
        send(cast, session, key=key, coins=25)
    assert fresh(cast.veikko).coins == 25


def test_a_reward_that_is_refused_leaves_the_session_running(cast):
    change(cast.ansa, coins=MAX_COINS)
    session = start(cast)
    assert "Ansa can hold" in send(cast, session, coins=1).text
    assert send(cast, session, days=-1).status_code == 422
    assert (fresh(cast.veikko).coins, fresh(session).ends) == (0, None)


def test_with_nothing_ticked_it_only_ends(cast):
    session = start(cast)
    count = cast.campaign.entries.count()
    Visitor(cast.gm).send("archive:end", session, title="First night")
    assert cast.campaign.entries.count() == count + 1
    assert ASKED not in Visitor(cast.player).text("sheets:sheet", cast.veikko)


def test_each_player_who_was_there_is_asked_for_a_line_until_they_write_it(cast):
    def asked():
        seats = ((cast.player, cast.veikko), (cast.second, cast.ansa), (cast.gm, cast.veikko))
        return [ASKED in Visitor(who).text("sheets:sheet", sheet) for who, sheet in seats]

    session = start(cast)
    send(cast, session)
    assert (GameSession.objects.get().players, asked()) == (["gm", "player"], [True, False, False])
    Visitor(cast.player).send("archive:journal", session, text="I ran.")
    assert asked() == [False] * 3
