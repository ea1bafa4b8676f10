"""A player with no GM holds a GM's seat, and needs nothing but their sheet."""

import pytest
from django.utils.html import escape

from accounts.models import User
from archive import actions as sessions
from archive.models import GameSession
from campaigns.actions import campaign, corrections, membership
from campaigns.models import Member
from encounters.actions import alone, attacks, opposition, running, turn
from encounters.models import Creature, Encounter
from engine.log.intent import Intent
from journeys.actions import planning, travelling
from journeys.models import Day, Journey
from rules.oracle import Odds
from sheets.actions import companions
from tests.archive.evenings import recapped
from tests.cast import PASSWORD, Visitor, by, told
from tests.live.pages import Page, listen
from tests.world.pages import write
from world.actions import pages, shop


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
    assert told(seat.entries.latest("pk")).startswith("The Drift wolf fight begins")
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


def follow(seat, to):
    assert Visitor(seat).send("world:follow", seat.campaign, to=to).status_code == 200
    return told(seat.entries.latest("pk"))


def test_an_events_links_act_at_once_on_a_party_of_one(lone):
    seat, runa = lone
    assert "calls for a WIS test" in follow(seat, "WIS -1")
    assert "Time for a WIS test" in sheet(seat, runa)
    assert follow(seat, "2 corruption").startswith("Runa gains 2 temporary corruption")
    assert follow(seat, "2 Drift wolf").startswith("The Drift wolf fight begins")
    assert Encounter.objects.get().advances_itself


def test_the_sheet_has_a_shop_and_sessions(lone):
    seat, runa = lone
    assert all(words in sheet(seat, runa) for words in ("Visit a shop", "Start a session"))
    shop.open_shop(by(seat), "Stall", {"Rope": 2})
    sessions.start_session(by(seat), "One", [])
    assert all(words in sheet(seat, runa) for words in ("Leave the shop", "End session"))


@pytest.mark.parametrize("comes", ["a player", "the room"])
def test_events_are_in_the_story_only_while_there_is_nobody_to_hide_them_from(lone, comes):
    seat, runa = lone
    sessions.start_session(by(seat), "One", [])
    session, page = GameSession.objects.get(), Page(seat, "sheets:sheet", runa)
    page.listen()
    plan = {"origin": "Here", "goal": "There"}
    planning.plan_journey(by(seat), [runa], plan, [{"ground": "open"}])
    travelling.set_out(by(seat, 2, 1), Journey.objects.get())
    day = Day.objects.get()

    def is_told(to):
        pages = [("archive:session", session), ("archive:index", seat.campaign)]
        return [escape(day.event) in Visitor(to).text(*each) for each in pages]

    assert f"{day.event} ({day.event_text})" in recapped(seat, session)
    assert day.event in Visitor(seat).open("archive:session", session).context["recap_markdown"]
    assert is_told(seat) == [True, True]
    assert "css/alone" in sheet(seat, runa)
    if comes == "a player":
        friend = membership.join(User.objects.create_user("friend", PASSWORD), seat.campaign)
        assert is_told(friend) == [False, False]
    else:
        campaign.set_room_link(by(seat), is_open=True)
    assert day.event not in str(recapped(Member.objects.get(pk=seat.pk), session))
    assert "css/alone" not in sheet(seat, runa)
    page.listen()
    page.assert_is_fresh()


def test_a_gm_who_is_still_preparing_keeps_the_marks_of_secrecy(cast):
    seat = campaign.found(cast.outsider, "Not yet")
    assert "css/alone" not in Visitor(seat).text("encounters:screen", seat.campaign)


def test_a_companion_that_has_acted_ends_its_turn_with_its_owner(lone):
    seat, runa = lone
    companions.add_companion(by(seat), runa, {"name": "Soot", "max_hp": 6})
    follow(seat, "1 Floe bear")
    fight = Encounter.objects.get
    running.roll_initiative(by(seat, 3), [fight().present()[0]])
    me, dog, _ = fight().present()
    waits = turn.finish_turn(by(seat), me)
    assert f"end-turn-{dog.pk}" in sheet(seat, runa)
    corrections.undo(by(seat), waits)
    turn.improvise(by(seat), dog, "Barks")
    assert f"end-turn-{dog.pk}" not in sheet(seat, runa)
    turn.finish_turn(by(seat), me)
    assert fight().phase == "opposition"


def test_a_quest_is_no_secret_in_a_lone_players_story(lone):
    seat, _ = lone
    sessions.start_session(by(seat), "One", [])
    pages.set_quest_status(by(seat), write(seat, "The bell", kind="quest"), "done")
    session = GameSession.objects.get()
    copied = Visitor(seat).open("archive:session", session).context["recap_markdown"]
    assert recapped(seat, session) == ["Quest done: The bell"]
    assert "The bell" in copied
    friend = membership.join(User.objects.create_user("friend", PASSWORD), seat.campaign)
    assert recapped(friend, session) == []
    assert recapped(seat, session) == ["Quest done: The bell (secret)"]
