"""The GM's roll options go with the action that they were set for, and no further."""

import pytest

from campaigns.actions import corrections, talk
from encounters.actions import marshalling
from engine.log import rendering
from rules.edge import Edge
from sheets.actions import harm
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
    assert "Dodge · DEX 8 · 16%" in Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert "fails to dodge" in told(fight.defend(3, 9, 1))


def test_narration_for_a_hidden_foe_stays_with_the_gms(cast, fight):
    fight.add("Lurker", hidden=True)
    moved = marshalling.put_in_lane(by(cast.gm, narration="It creeps"), fight["Lurker"], 1)
    assert (moved.spends_options, "It creeps" in told(moved)) == (False, True)
    assert told(moved, cast.player) == ""


def test_an_open_step_without_a_roll_leaves_them_for_the_next(fight):
    entry = fight.next(narration="Later")
    assert (entry.spends_options, "Later" in told(entry)) == (False, False)


def test_narration_beside_a_players_private_note_is_not_for_them(cast):
    note = cast.veikko.notes.get(kind="private")
    entry = talk.write_note(by(cast.gm, narration="The mayor"), note, "A dream", note.version)
    assert ("The mayor" in told(entry), "The mayor" in told(entry, cast.player)) == (True, False)


@pytest.mark.parametrize("damage", ["3", "d4"])
def test_narration_does_not_follow_an_amended_entry_into_the_open(cast, fight, damage):
    fight.add("Lurker", hidden=True)
    hit = harm.deal_damage(by(cast.gm, 2, narration="The mayor"), [fight["Lurker"].foe], damage)
    amended = corrections.amend(by(cast.gm), hit, {}, [fight["Husk"].foe])
    assert "Husk is hit" in told(amended, cast.player)
    assert "The mayor" not in rendering.render([amended], cast.player)


def test_the_gm_rolls_every_waiting_defence_at_once(cast, fight):
    attack = fight.attack("Husk", "Veikko, Ansa", anyway=True)
    Visitor(cast.gm).send("encounters:defend_all", fight.encounter)
    entries = cast.campaign.entries.filter(pk__gt=attack.pk).order_by("pk")
    assert [(told(entry).split()[0], entry.rolled) for entry in entries] == [
        ("Veikko", True),
        ("Ansa", True),
    ]
    assert fight.waiting() == []
