"""Amend plays an attack again as things stood, whatever has happened since."""

import pytest

from campaigns.actions import corrections
from campaigns.log.reversal import InTheWay
from campaigns.refusals import Refused
from encounters.actions import marshalling
from rules.hindrances import Hindrance
from sheets.actions import harm
from tests.cast import by, change
from tests.encounters.fight import Fight


@pytest.fixture
def fight(cast):
    fight = Fight.begun(cast)
    marshalling.put_in_lane(by(cast.gm), fight["Veikko"], fight["Husk"].lane)
    return fight


def a_round_later(fight):
    for _ in range(3):
        fight.next()


def test_it_does_not_bring_back_a_foe_hidden_since(cast, fight):
    fight.next()
    change(cast.veikko, standing_defence="dodge")
    blow = fight.attack("Husk", "Veikko", 18, 3)
    marshalling.hide_foe(by(cast.gm), fight["Husk"].foe)
    with pytest.raises(InTheWay):
        corrections.amend(by(cast.gm), blow, {"amount": 1})
    assert fight["Husk"].is_hidden


def test_someone_who_was_helpless_gets_no_defence(cast, fight):
    fight.next()
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PARALYZED, 1)
    blow = fight.attack("Husk", "Veikko", 5)
    harm.remove_hindrance(by(cast.gm), cast.veikko, Hindrance.PARALYZED)
    corrections.amend(by(cast.gm), blow, {"amount": 2})
    assert (fight.hp("Veikko"), fight.waiting()) == (10, [])


def test_a_standing_defence_given_up_since_still_answers(cast, fight):
    fight.next()
    change(cast.veikko, standing_defence="dodge")
    blow = fight.attack("Husk", "Veikko", 18, 5)
    change(cast.veikko, standing_defence="")
    corrections.amend(by(cast.gm), blow, {"amount": 2})
    assert (fight.hp("Veikko"), fight.waiting()) == (10, [])


def test_undoing_an_old_amendment_leaves_this_rounds_action_spent(cast, fight):
    miss = fight.attack("Veikko", "Husk", 18)
    a_round_later(fight)
    fight.attack("Veikko", "Husk", 17)
    corrections.undo(by(cast.gm), corrections.amend(by(cast.gm), miss, {"modifier": 1}))
    assert fight["Veikko"].actions == 1


def test_an_earlier_rounds_attack_cannot_spend_this_rounds_action(cast, fight):
    fight.add("Wolf")
    miss = fight.attack("Veikko", "Husk", 18)
    a_round_later(fight)
    amended = corrections.amend(by(cast.gm), miss, {"modifier": 1})
    with pytest.raises(Refused, match="has moved on"):
        corrections.amend(by(cast.gm), amended, {}, [fight["Wolf"]])
    assert fight["Veikko"].actions == 0
