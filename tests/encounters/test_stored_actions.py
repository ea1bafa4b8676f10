"""What an entry stores for Amend must keep its meaning from release to release."""

import inspect

import pytest

from campaigns.actions import corrections
from campaigns.refusals import Refused
from engine import access
from engine.log.action import ACTIONS
from sheets.actions import harm
from tests.cast import by, change, fresh

STORED = {
    "answer_tests": "batch",
    "apply_hit": "defence",
    "attack": "attacker key targets improvised outright",
    "bind": "item",
    "change_hp": "body delta",
    "cleanse": "character amount",
    "deal_damage": "bodies amount source armor",
    "defend": "defence guard",
    "gain_corruption": "characters amount source permanent",
    "give_healing": "bodies amount source",
    "roll_ammunition": "item",
    "roll_dice": "text",
    "roll_initiative": "combatants",
    "roll_out_of_action": "character",
    "roll_stigma": "character",
    "roll_table": "table",
    "roll_test": "character ability label",
    "use_item": "item patients",
}


def test_stored_actions_keep_their_names_and_arguments():
    for name, stored in STORED.items():
        signature = inspect.signature(ACTIONS[name].function)
        assert signature.bind(None, **dict.fromkeys(stored.split()))


@pytest.mark.parametrize(
    "stored", [{"action": "summon_the_sun"}, {"arguments": {"sun": 1}}, {"throws": []}]
)
def test_what_this_version_cannot_replay_is_refused_before_the_form(cast, stored):
    entry = harm.deal_damage(by(cast.gm, 3), [cast.veikko], "d6")
    entry = change(entry, replay=entry.replay | stored)
    assert ("amend" in access.controls(cast.gm, entry)) == ("action" not in stored)
    with pytest.raises(Refused, match="cannot amend that entry"):
        corrections.amendment_of(entry, cast.gm)
    with pytest.raises(Refused, match="cannot amend that entry"):
        corrections.amend(by(cast.gm), entry, {"amount": 1})
    corrections.undo(by(cast.gm), entry)
    assert fresh(cast.veikko).hp == 12
