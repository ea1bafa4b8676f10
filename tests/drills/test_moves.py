"""A move beside another, a crash in the middle of one, and a backup while characters are away."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from archive.moves import move
from campaigns.models import Change, Line
from campaigns.refusals import Refused
from community import running
from tests.archive.test_moves import owned
from tests.cast import by, fresh
from tests.community.home import campaign_of, make_home, offer, set_out
from tests.connections import close_every_connection
from tests.server import manage

# By then one log has seen the character go, and their rows belong to the other campaign.
KILLED_HALF_WAY = """
import os, signal
from archive import left_secrets
from community import running
from engine.log.intent import Intent

left_secrets.exchange = lambda *given: os.kill(os.getpid(), signal.SIGKILL)
game = Game.objects.get()
running.end(Intent(game.gm), game)
"""


@pytest.fixture
def cast(shared_cast):
    shared_cast.item(shared_cast.veikko, "Rope")
    return make_home(shared_cast)


def test_of_two_gms_who_set_out_with_one_character_at_once_one_gets_them(cast):
    games = [campaign_of(offer(gm)) for gm in (cast.gm, cast.runner)]
    together = threading.Barrier(2)

    def take(game):
        together.wait()
        try:
            return move(by(cast.gm), [cast.veikko.pk], cast.campaign, game)[1].campaign
        except Refused as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        outcomes = set(threads.map(take, games))
    winner = fresh(cast.veikko).campaign
    assert outcomes == {winner, "Veikko is no longer in The Thaw. Nobody was moved."}
    assert cast.veikko.items.get().campaign == winner
    assert Line.objects.filter(tag="move").count() == 2


def test_a_kill_during_a_move_and_a_restore_each_leave_the_character_whole_in_their_game(
    cast, tmp_path
):
    game = set_out(offer(cast.runner), cast.veikko)

    def state():
        return owned(cast.veikko), fresh(cast.veikko).campaign_id, Change.objects.count()

    before = state()
    assert manage("shell", "-c", KILLED_HALF_WAY)[0] == -signal.SIGKILL
    assert (state(), fresh(game).state) == (before, "playing")
    assert manage("backup", tmp_path / "backup")[0] == 0
    running.end(by(cast.runner), game)
    assert fresh(cast.veikko).campaign == cast.campaign
    close_every_connection()
    assert manage("restore", tmp_path / "backup", "--force")[0] == 0
    assert state() == before
    assert campaign_of(game).home == cast.campaign
