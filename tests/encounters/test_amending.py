"""Amend plays an attack again as things stood, whatever has happened since."""

import pytest

from archive import history
from archive.lives import Life
from campaigns.actions import corrections
from campaigns.refusals import Refused
from encounters.actions import marshalling
from engine.log import rendering
from engine.log.reversal import InTheWay
from rules.attacks import Attack
from rules.hindrances import Hindrance
from rules.rests import Rest
from sheets.actions import characters, corruption, harm, rests
from tests.cast import Visitor, by, change, fresh, told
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
    corrections.amend(by(cast.gm), blow, {"amount": 1})
    assert (fight["Husk"].is_hidden, fight.hp("Veikko")) == (True, 11)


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
    characters.edit_character(by(cast.player), cast.veikko, {"standing_defence": ""})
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
    assert standing(cast.veikko) == (8, 2)
    corrections.undo(by(cast.gm), amended)
    assert standing(cast.veikko) == (5, 2)
    corrections.undo(by(cast.gm), second)
    corrections.undo(by(cast.gm), first)
    assert standing(cast.veikko) == (12, 0)


def test_the_second_hit_can_be_undone_with_the_amendment(cast, two_hits):
    amended = corrections.amend(by(cast.gm), two_hits[0], {"amount": 1})
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), two_hits[1])
    corrections.undo(by(cast.gm), two_hits[1], [amended.public_id])
    assert standing(cast.veikko) == (8, 1)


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
    assert "Rolled by" not in rendering.render([amended], cast.player)


def test_a_share_is_never_taken_out_past_the_limits(cast):
    first, _, second = (harm.change_hp(by(cast.gm), cast.veikko, n) for n in (-4, 4, -4))
    gained = corruption.gain_corruption(by(cast.gm), [cast.veikko], "2")
    rests.rest(by(cast.gm), [cast.veikko], Rest.ENTER_LIGHT)
    gained_again = corruption.gain_corruption(by(cast.gm), [cast.veikko], "2")
    for earlier, later in ((first, second), (gained, gained_again)):
        corrections.undo(by(cast.gm), earlier)
        with pytest.raises(Refused, match="changed again"):
            corrections.undo(by(cast.gm), later)
    assert standing(cast.veikko) == (12, 0)


def test_an_edit_by_hand_is_in_the_way(cast, two_hits):
    Visitor(cast.gm).send("sheets:edit", cast.veikko, "vitals", hp=2, max_hp=12, coins=0)
    with pytest.raises(InTheWay):
        corrections.amend(by(cast.gm), two_hits[0], {"amount": 0})


def test_a_tick_of_what_the_hit_began_is_in_the_way(cast, fight):
    fight.add("Adder", attack=Attack("Spit", reach="ranged", damage="d6", ongoing="Venom"))
    fight.next()
    fight.attack("Adder", "Veikko")
    bite = fight.defend(11, 3)
    harm.tick_ongoing(by(cast.gm, 4, anyway=True), cast.veikko, fresh(cast.veikko).ongoing[0]["id"])
    with pytest.raises(InTheWay):
        corrections.amend(by(cast.gm), bite, {"modifier": 2})


def test_the_chart_follows_an_amendment_of_an_earlier_hit(cast, two_hits):
    amended = corrections.amend(by(cast.gm), two_hits[0], {"amount": 1})
    assert history.course(Life(fresh(cast.veikko), cast.gm.user))[-1].hp == 8
    corrections.undo(by(cast.gm), amended)
    assert history.course(Life(fresh(cast.veikko), cast.gm.user))[-1].hp == 5


def test_the_chart_follows_a_hit_amended_to_nothing(cast, two_hits):
    amended = corrections.amend(by(cast.gm), two_hits[0], {"amount": 0})
    now = history.course(Life(fresh(cast.veikko), cast.gm.user))[-1]
    assert (now.hp, now.corruption) == standing(cast.veikko) == (9, 1)
    corrections.undo(by(cast.gm), amended)
    now = history.course(Life(fresh(cast.veikko), cast.gm.user))[-1]
    assert (now.hp, now.corruption) == standing(cast.veikko) == (5, 2)


def test_the_chart_keeps_a_hit_whose_amendment_changed_nothing(cast, two_hits):
    corrections.amend(by(cast.gm), two_hits[0], {"modifier": 1})
    assert [point.hp for point in history.course(Life(fresh(cast.veikko), cast.gm.user))] == [
        12,
        8,
        5,
    ]
