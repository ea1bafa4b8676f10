"""An action checks its own permission, with no request in sight."""

import inspect

import pytest

from campaigns.actions import campaign, corrections, membership, talk
from campaigns.refusals import Gone, NotAllowed, Refused
from engine.access import GM, MEMBER, Permission
from engine.log import action as action_module
from engine.log.action import ACTIONS, action
from engine.log.open_entry import OpenEntry
from engine.log.registry import load_actions
from library import actions as library
from rules.abilities import Ability
from rules.rests import Rest
from sheets.actions import ability_tests, characters, gear, harm, rests
from sheets.models import Character
from tests.cast import Cast, by, fresh
from tests.polarhack_site.world import ROUTES


def test_an_action_that_declares_no_permission_cannot_be_made():
    with pytest.raises(TypeError, match="permission"):
        action()
    with pytest.raises(TypeError, match="must say who may do it"):
        action(None)(lambda entry: None)
    assert all(isinstance(each.permission, Permission) for each in ACTIONS.values())


def test_only_these_actions_are_open_to_every_member():
    assert {name for name, each in ACTIONS.items() if each.permission.holds is MEMBER.holds} == {
        *("leave", "roll_dice", "write_journal", "add_to_stash", "advance_by_itself"),
        *("roll_scores", "create_character", "type_in_character", "import_character"),
        *("roll_table", "accept_seat", "take_character"),
        *("star", "unstar", "write_page"),
        *("sign_up", "lose_seat"),
    }


def test_a_player_is_refused_every_action_of_the_gms(cast):
    for each in (each for each in ACTIONS.values() if each.permission is GM):
        _, *names = inspect.signature(each.function).parameters
        with pytest.raises(NotAllowed, match="Only a GM"):
            each(by(cast.player), **dict.fromkeys(names))


def test_a_player_acts_only_for_their_own_character(cast):
    rope, before = cast.item(cast.veikko, "Rope"), cast.state()
    for attempt in (
        lambda who: ability_tests.roll_test(who, cast.veikko, Ability.STR),
        lambda who: harm.change_hp(who, body=cast.veikko, delta=-1),
        lambda who: gear.give_item(who, rope, cast.ansa),
        lambda who: rests.rest(who, [cast.ansa, cast.veikko], Rest.PLAIN),
        lambda who: rests.rest(who, (cast.veikko,), Rest.PLAIN),
        lambda who: characters.restore_character(who, cast.veikko.pk),
        lambda who: corrections.undo(who, cast.last_entry()),
    ):
        with pytest.raises(NotAllowed):
            attempt(by(cast.second, 5))
    assert cast.state() == before


def test_permission_is_judged_on_the_row_as_it_is_under_the_lock(cast):
    characters.hand_over(by(cast.gm), cast.veikko, cast.second.pk)
    with pytest.raises(NotAllowed):
        harm.change_hp(by(cast.player), cast.veikko, -1)
    harm.change_hp(by(cast.second), cast.veikko, -1)
    assert fresh(cast.veikko).hp == 11


def test_a_secret_row_is_refused_like_one_that_is_not_there(cast):
    notes = cast.ansa.notes.get(kind="private")
    with pytest.raises(Gone):
        talk.write_note(by(cast.player), notes, "Mine", notes.version)


def test_nobody_acts_without_a_seat_or_in_a_deleted_campaign(cast):
    membership.leave(by(cast.second))
    with pytest.raises(NotAllowed, match="seat"):
        talk.tell_table(by(fresh(cast.second)), "Still here")
    campaign.delete_campaign(by(cast.gm))
    with pytest.raises(Refused, match="deleted"):
        talk.tell_table(by(cast.player), "Anyone?")


def test_a_library_is_copied_only_by_a_gm_of_both_campaigns(cast):
    with pytest.raises(NotAllowed):
        library.copy_library(by(cast.gm), Cast("2").campaign)


def test_every_action_is_loaded_at_start_up_without_the_urls():
    assert ROUTES, "Loading the URLs registers any action that start-up would miss."
    loaded = [value for module in load_actions() for value in vars(module).values()]
    assert [name for name, each in ACTIONS.items() if not any(v is each for v in loaded)] == []


def followers_of(cast, **changes):
    entry = OpenEntry(by(cast.gm), cast.gm)
    entry.update(entry.read(Character, cast.veikko.pk), **changes)
    entry.say(cast.veikko, "waits")
    entry.close()
    return [each.__name__ for each in action_module.followers_of(entry)]


def test_an_entry_that_changes_nothing_is_only_reported(cast):
    assert followers_of(cast) == ["queue_entry", "follow_posts"]


def test_followers_report_an_entry_before_any_acts_on_it(cast):
    assert followers_of(cast, hp=3) == [
        "queue_entry",
        "follow_posts",
        "follow",
        "follow_given_seats",
        "reword_lines",
        "follow_reviews",
        "pass_on_seats",
        "tell_readers",
        "follow_entry",
        "tell_games",
        "end_session_on_finishing",
        "follow_the_party",
        "bring_home",
        "report_home",
        "answer_waiting",
        "keep_pace",
        "roll_in_post",
    ]
