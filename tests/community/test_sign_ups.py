"""Seats, the waiting list, and whose turn it is."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from campaigns.actions import corrections, membership
from campaigns.refusals import Gone, NotAllowed, Refused
from community import running
from community.actions import sign_ups
from notices.models import Notice
from tests.cast import Visitor, by, change, fresh
from tests.community.home import make_home, offer, set_out, sign_up


@pytest.fixture
def home(cast):
    return make_home(cast)


def places(game):
    return [f"{each} {each.status}" for each in game.sign_ups.all()]


def test_the_waiting_list_moves_up_whatever_frees_a_seat(home):
    game, otso = offer(home.gm, seats=1), home.character(home.seat("third"), "Otso")
    first, *_ = [sign_up(game, each) for each in (home.veikko, home.ansa, home.runa, otso)]
    assert places(game) == ["Veikko seated", "Ansa waiting", "Runa waiting", "Otso waiting"]
    sign_ups.withdraw_sign_up(by(home.player), first)
    assert places(game) == ["Ansa seated", "Runa waiting", "Otso waiting"]
    assert Notice.objects.get(member=home.second).text == "Ansa has a seat in The Long Dark"
    membership.remove_member(by(home.gm), home.second.pk)
    assert places(game) == ["Runa seated", "Otso waiting"]
    running.edit(by(home.gm), game, {"seats": 2})
    assert places(game) == ["Runa seated", "Otso seated"]
    with pytest.raises(Refused, match="more players than seats"):
        running.edit(by(home.gm), game, {"seats": 1})


def test_undo_gives_a_place_back_and_never_overbooks(home):
    game = offer(home.gm, seats=1)
    first = sign_up(game, home.veikko)
    sign_up(game, home.ansa)
    corrections.undo(by(home.player), sign_ups.withdraw_sign_up(by(home.player), first))
    assert places(game) == ["Veikko seated", "Ansa waiting"]

    game = offer(home.gm, seats=1)
    signed = sign_ups.sign_up(by(home.player), game, home.veikko.pk)
    second = sign_up(game, home.ansa)
    corrections.undo(by(home.player), signed)
    assert places(game) == ["Ansa seated"]
    withdrawn = sign_ups.withdraw_sign_up(by(home.second), second)
    sign_up(game, home.runa)
    with pytest.raises(Refused, match="more players than seats"):
        corrections.undo(by(home.second), withdrawn)


def test_nothing_about_a_seat_is_undone_or_withdrawn_once_it_has_set_out(home):
    game = offer(home.gm)
    signed = sign_ups.sign_up(by(home.player), game, home.veikko.pk)
    set_out(game)
    with pytest.raises(Refused, match="by hand"):
        corrections.undo(by(home.gm), signed)
    with pytest.raises(Refused, match="has set out"):
        sign_ups.withdraw_sign_up(by(home.player), game.sign_ups.get())


def test_signing_up_again_changes_the_character_and_keeps_the_place(home):
    game = offer(home.gm, seats=1)
    for character in (home.veikko, home.ansa, home.character(home.player, "Pyry")):
        sign_up(game, character)
    assert places(game) == ["Pyry seated", "Ansa waiting"]


def test_only_a_members_own_living_character_of_the_right_level_signs_up(home):
    game = offer(home.runner, min_level=2, max_level=3)
    with pytest.raises(Refused, match="Veikko is Level 1, and this game is for Levels 2 to 3"):
        sign_up(game, home.veikko)
    with pytest.raises(Refused, match="You run this game"):
        sign_up(game, change(home.runa, level=2))
    change(home.veikko, level=2, retired=True)
    for character in (home.veikko, change(home.ansa, level=2)):
        with pytest.raises(Gone):
            sign_ups.sign_up(by(home.player), game, character.pk)
    running.end(by(home.runner), game)
    with pytest.raises(Refused, match="is over"):
        sign_up(game, home.ansa)


def test_only_the_games_gm_picks_and_only_up_to_its_seats(home):
    game = offer(home.runner, seats=1, gm_picks=True)
    first, second = sign_up(game, home.veikko), sign_up(game, home.ansa)
    assert places(game) == ["Veikko waiting", "Ansa waiting"]
    assert Notice.objects.get(member=home.runner).text == "second asks for a seat in The Long Dark"
    for other in (home.gm, home.second):
        with pytest.raises(NotAllowed):
            sign_ups.pick_player(by(other), second)
    sign_ups.pick_player(by(home.runner), second)
    with pytest.raises(Refused, match="more players than seats"):
        sign_ups.pick_player(by(home.runner), first)
    sign_ups.unpick_player(by(home.runner), second)
    running.edit(by(home.runner), game, {"gm_picks": False})
    assert places(game) == ["Veikko seated", "Ansa waiting"]


def test_the_gm_alone_sees_who_has_gone_longest_without_a_seat(home):
    otso = home.character(home.seat("third"), "Otso")
    for character in (home.ansa, home.veikko):
        running.end(by(home.gm), set_out(offer(home.gm), character))
    sign_up(offer(home.gm), otso)
    game = offer(home.gm, gm_picks=True)
    for character in (otso, home.veikko, home.ansa, home.runa):
        sign_up(game, fresh(character))

    def shown_to(member):
        page = Visitor(member).text("community:game", game)
        return re.findall(r'(?<=class="name">)\w+|Longest', page)

    assert shown_to(home.gm) == ["Runa", "Longest", "Ansa", "Veikko", "Otso"]
    assert shown_to(home.player) == ["Otso", "Veikko", "Ansa", "Runa"]


def at_once(*attempts):
    """What each raised, or None."""
    start = threading.Barrier(len(attempts))

    def run(attempt):
        start.wait()
        try:
            attempt()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(attempts)) as threads:
        return [each.exception() for each in [threads.submit(run, each) for each in attempts]]


def test_a_race_for_the_last_seat_or_for_one_character_has_one_winner(shared_cast):
    home = make_home(shared_cast)
    game = offer(home.gm, seats=1)
    racers = (home.veikko, home.ansa, home.runa)
    assert at_once(*(lambda c=c: sign_up(game, c) for c in racers)) == [None] * 3
    assert [each.status for each in game.sign_ups.all()] == ["seated", "waiting", "waiting"]

    games = [offer(home.gm), offer(home.runner)]
    for each in games:
        sign_up(each, home.veikko)
    raised = at_once(*(lambda g=g: set_out(g) for g in games))
    winner, loser = (0, 1) if raised[0] is None else (1, 0)
    assert "Veikko is away in" in str(raised[loser])
    assert fresh(home.veikko).campaign_id == games[winner].pk
    assert [fresh(games[n]).state for n in (winner, loser)] == ["playing", "coming"]
