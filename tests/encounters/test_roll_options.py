"""The GM's roll options go with the action that they were set for, and no further."""

import pytest

from encounters.actions import attacks, marshalling
from rules.edge import Edge
from tests.cast import Visitor, by, told
from tests.encounters.fight import Fight


@pytest.fixture
def fight(cast):
    fight = Fight.begun(cast)
    fight.next()
    return fight


def test_a_foes_attack_passes_them_to_the_defence(cast, fight):
    blow = fight.attack("Husk", "Veikko", edge=Edge.DISADVANTAGE, modifier=-2, narration="It leaps")
    assert (blow.spends_options, "It leaps" in told(blow, cast.player)) == (True, True)
    assert "Dodge · DEX 8 · 16%" in Visitor(cast.player).text("sheets:panels", cast.veikko)
    assert "fails to dodge" in told(fight.defend(3, 9, 1))


def test_narration_for_a_hidden_foe_stays_with_the_gms(cast, fight):
    fight.add("Lurker", hidden=True)
    moved = marshalling.put_in_lane(by(cast.gm, narration="It creeps"), fight["Lurker"], 1)
    assert (moved.spends_options, "It creeps" in told(moved)) == (True, True)
    assert told(moved, cast.player) == ""


def test_an_open_step_without_a_roll_leaves_them_for_the_next(fight):
    entry = fight.next(narration="Later")
    assert (entry.spends_options, "Later" in told(entry)) == (False, False)


def test_the_gm_rolls_every_waiting_defence_at_once(cast, fight):
    fight.attack("Husk", "Veikko, Ansa")
    entry = attacks.defend_all(by(cast.gm, 12, 11, 4), fight.encounter)
    assert "Veikko parries" in told(entry)
    assert (fight.hp("Veikko"), fight.hp("Ansa"), fight.waiting()) == (12, 8, [])
