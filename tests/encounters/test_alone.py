"""A player with no GM holds a GM's seat, and needs nothing but their sheet."""

import pytest

from accounts.models import User
from campaigns.actions import campaign, corrections, membership
from campaigns.log.intent import Intent
from encounters.actions import alone, attacks, opposition, running, turn
from encounters.models import Creature, Encounter
from rules.oracle import Odds
from tests.cast import PASSWORD, Visitor, by, told
from tests.live.pages import Page, listen


@pytest.fixture
def lone(cast):
    seat = campaign.found(cast.outsider, "Alone")
    return seat, cast.character(seat, "Runa")


def sheet(seat, character):
    return Visitor(seat).text("sheets:sheet", character)


def test_the_tools_are_only_for_a_table_where_nobody_is_just_a_player(cast, lone):
    seat, runa = lone
    assert "Ask the oracle" in sheet(seat, runa)
    assert "Ask the oracle" not in sheet(cast.player, cast.veikko)
    assert "Ask the oracle" not in sheet(cast.gm, cast.character(cast.gm, "Guide"))
    friend = membership.join(User.objects.create_user("friend", PASSWORD), seat.campaign)
    assert "Ask the oracle" not in sheet(seat, runa)
    membership.set_role(by(seat), friend.pk, is_gm=True)
    assert "Ask the oracle" in sheet(seat, runa)


def test_the_oracle_answers_in_the_log(lone):
    entry = alone.ask_oracle(by(lone[0], 20), Odds.LIKELY, "Is the ice safe?")
    assert told(entry) == "The oracle says no, and… Is the ice safe? · 20 against 15, likely"


def test_the_oracle_refuses_odds_that_it_does_not_know(lone):
    refused = Visitor(lone[0]).send("encounters:oracle", lone[0].campaign, odds="certain")
    assert refused.status_code == 409


def test_a_fight_starts_in_one_entry_and_moves_on_by_itself(lone):
    seat, runa = lone
    wolf = Creature.objects.get(campaign=seat.campaign, name="Drift wolf")
    Visitor(seat).send("encounters:pick_a_fight", runa, creature=wolf.pk, count="2")
    fight = lambda: Encounter.objects.get(campaign=seat.campaign)  # noqa: E731
    assert told(seat.entries.latest("pk")).startswith("Drift wolf fight begins")
    me = fight().present()[0]
    running.roll_initiative(by(seat, 3), [me])
    assert "Foes act" not in sheet(seat, runa)
    turn.finish_turn(by(seat), me)
    assert "Foes act" in sheet(seat, runa)
    opposition.foes_act(by(seat), fight())
    for defence in fight().defences.all():
        assert (fight().round, fight().phase) == (1, "opposition")
        attacks.defend(by(seat, 2), defence)
    assert (fight().round, fight().phase, fight().defences.count()) == (2, "before", 2)


def test_undoing_the_start_leaves_no_encounter_behind(cast):
    before = cast.state()
    wolf = Creature.objects.get(campaign=cast.campaign, name="Drift wolf")
    Visitor(cast.gm).send("encounters:pick_a_fight", cast.veikko, creature=wolf.pk, count="d4")
    assert Encounter.objects.get().is_running
    corrections.undo(by(cast.gm), cast.last_entry())
    assert cast.state() == before


def test_a_lone_players_open_sheet_is_never_stale(lone):
    seat, runa = lone
    wolf = Creature.objects.get(campaign=seat.campaign, name="Drift wolf")
    fight = lambda: Encounter.objects.get(campaign=seat.campaign)  # noqa: E731
    page = Page(seat, "sheets:sheet", runa)
    steps = [
        lambda: alone.pick_a_fight(Intent(seat), [runa], wolf),
        lambda: running.roll_initiative(by(seat, 20), fight().present()),
        lambda: opposition.foes_act(by(seat), fight()),
        lambda: attacks.defend(by(seat, 2), fight().defences.get()),
        lambda: running.pause(by(seat), fight()),
        lambda: running.resume(by(seat), fight()),
        lambda: running.end(by(seat), fight()),
    ]
    for number, step in enumerate(steps):
        step()
        listen([page])
        page.assert_is_fresh(f"after step {number}")
