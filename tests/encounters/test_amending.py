"""Amend plays an attack again as things stood, whatever has happened since."""

import pytest

from campaigns.actions import corrections
from campaigns.log import drawing
from campaigns.log.reversal import InTheWay
from campaigns.refusals import Refused
from encounters.actions import marshalling
from rules.attacks import Attack
from rules.hindrances import Hindrance
from sheets.actions import corruption, harm
from tests.cast import by, change, fresh, told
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


@pytest.fixture
def two_hits(cast, fight):
    """Veikko takes 4 and then 3, each with 1 corruption."""
    fight.add("Wight", attack=Attack("Touch", reach="ranged", damage="d6", corruption="1"))
    fight.next()
    hits = []
    for damage in (4, 3):
        fight.attack("Wight", "Veikko", anyway=True)
        hits.append(fight.defend(18, damage))
    return hits


def standing(character):
    return fresh(character).hp, fresh(character).temporary


@pytest.mark.parametrize(
    ("changes", "then"),
    [({"amount": 1}, (8, 2)), ({"amount": 0}, (9, 1)), ({"amount": 11}, (0, 2))],
)
def test_a_hit_is_amended_after_a_second_one(cast, fight, two_hits, changes, then):
    a_round_later(fight)
    corrections.amend(by(cast.gm), two_hits[0], changes)
    assert standing(cast.veikko) == then
    assert fresh(two_hits[1]).undone_by is None


def test_both_hits_can_be_amended_and_then_undone(cast, two_hits):
    first, second = two_hits
    amended = corrections.amend(by(cast.gm), first, {"amount": 1})
    corrections.undo(by(cast.gm), corrections.amend(by(cast.gm), second, {"amount": 2}))
    assert standing(cast.veikko) == (11, 1)
    corrections.undo(by(cast.gm), amended)
    assert standing(cast.veikko) == (12, 0)


def test_the_second_hit_can_be_undone_with_the_amendment(cast, two_hits):
    amended = corrections.amend(by(cast.gm), two_hits[0], {"amount": 1})
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), two_hits[1])
    corrections.undo(by(cast.gm), two_hits[1], [amended.public_id])
    assert standing(cast.veikko) == (12, 0)


@pytest.mark.parametrize("delta", [2, -5])
def test_healing_or_a_fall_since_is_in_the_way(cast, two_hits, delta):
    harm.change_hp(by(cast.gm), cast.veikko, delta)
    with pytest.raises(InTheWay):
        corrections.amend(by(cast.gm), two_hits[0], {"amount": 1})


def test_the_threshold_since_is_in_the_way(cast, two_hits):
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "4")
    with pytest.raises(InTheWay):
        corrections.amend(by(cast.gm), two_hits[0], {"amount": 0})


def test_the_table_reads_the_amended_amount_and_no_new_roller(cast, fight):
    amended = corrections.amend(by(cast.gm), fight.attack("Veikko", "Husk", 5, 7), {"amount": 2})
    assert "Husk is hit for 2 damage" in told(amended, cast.player)
    assert "Rolled by" not in drawing.draw([amended], cast.player)
