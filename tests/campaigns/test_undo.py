import pytest

from campaigns.actions import corrections, membership, talk
from campaigns.refusals import Refused
from engine import access
from engine.log import rendering
from engine.log.reversal import InTheWay
from rules.abilities import Ability
from rules.edge import Edge
from rules.hindrances import Hindrance
from rules.rests import Rest
from sheets.actions import (
    ability_tests,
    characters,
    corruption,
    gear,
    harm,
    out_of_action,
    rests,
    using,
)
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.forms import submitted


def test_undo_reverses_a_whole_threshold_chain_and_the_entry_stays(cast):
    before = cast.state()
    entry = corruption.gain_corruption(by(cast.player, 7), [cast.veikko], "6")
    assert corruption_of(cast.veikko) == (6, 1, 1)
    undo = corrections.undo(by(cast.gm), entry)
    assert cast.state() == before
    assert "entry--undone" in rendering.announcement(undo, cast.player)


def test_undo_brings_back_what_was_deleted_and_its_links(cast):
    arrows = cast.item(cast.veikko, "Arrows", usage_die=8)
    cast.item(cast.veikko, "Bow", ammunition=arrows)
    before = cast.state()
    corrections.undo(by(cast.player), gear.drop_item(by(cast.player), arrows))
    assert cast.state() == before


def test_an_unrelated_later_change_is_not_in_the_way(cast):
    hit = harm.change_hp(by(cast.player), cast.veikko, -3)
    characters.change_coins(by(cast.player), cast.veikko, 5)
    corrections.undo(by(cast.gm), hit)
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).coins) == (12, 5)


def test_later_entries_are_named_and_a_gm_can_undo_them_too(cast):
    hit = harm.change_hp(by(cast.player), cast.veikko, -3)
    harm.change_hp(by(cast.player), cast.veikko, -9)
    out_of_action.receive_help(by(cast.player), cast.veikko)
    gm = Visitor(cast.gm)
    asked = gm.send("campaigns:undo", hit)
    assert "Veikko takes 9 damage" in asked.text
    assert "Undo these too" in asked.text
    assert fresh(cast.veikko).hp == 0

    with pytest.raises(InTheWay) as in_the_way:
        corrections.undo(by(cast.gm), hit)
    gm.send("campaigns:undo", hit, also=[e.public_id for e in in_the_way.value.entries])
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).fate) == (12, "")


def test_a_gm_is_asked_about_later_entries_without_the_lock(cast, monkeypatch):
    hit = harm.change_hp(by(cast.player), cast.veikko, -3)
    harm.change_hp(by(cast.player), cast.veikko, -9)
    monkeypatch.setattr("engine.log.action.holding", lambda _: pytest.fail("It took the lock."))
    assert "Veikko takes 9 damage" in Visitor(cast.gm).send("campaigns:undo", hit).text


def test_a_player_cannot_undo_what_is_in_the_way(cast):
    hit = harm.change_hp(by(cast.player), cast.veikko, -3)
    later = harm.deal_damage(by(cast.gm), [cast.veikko], "2")
    asked = Visitor(cast.player).send("campaigns:undo", hit, also=later.public_id)
    assert "Undo these too" not in asked.text
    assert fresh(cast.veikko).hp == 7


def test_undo_never_puts_hp_above_a_lowered_maximum(cast):
    hit = harm.change_hp(by(cast.player), cast.veikko, -7)
    characters.edit_character(by(cast.player), cast.veikko, {"max_hp": 8})
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), hit)


def test_a_row_that_something_refers_to_is_not_deleted(cast):
    arrows = cast.item(cast.veikko, "Arrows", usage_die=8)
    added = cast.last_entry()
    cast.item(cast.veikko, "Bow", ammunition=arrows)
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), added)


def test_a_character_who_has_played_is_not_unmade(cast):
    made = cast.last_entry()
    ability_tests.roll_test(by(cast.second, 4), cast.ansa, Ability.STR)
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.second), made)


def test_who_may_undo_what(cast):
    tap = harm.change_hp(by(cast.player), cast.veikko, -1)
    roll = talk.roll_dice(by(cast.player, 3), "d6")
    seat = membership.replace_invite(by(cast.gm))
    undo = corrections.undo(by(cast.gm), talk.tell_table(by(cast.gm), "oops"))

    def may_undo(member):
        return ["undo" in access.controls(fresh(member), e) for e in (tap, roll, seat, undo)]

    assert may_undo(cast.gm) == [True, True, False, False]
    assert may_undo(cast.player) == [True, False, False, False]
    assert may_undo(cast.second) == [False] * 4
    cast.house_rules(players_undo_rolls=True)
    assert Visitor(cast.player).send("campaigns:undo", roll).status_code == 200


def test_an_entry_is_undone_once(cast):
    hit = harm.change_hp(by(cast.player), cast.veikko, -3)
    corrections.undo(by(cast.gm), hit)
    with pytest.raises(Refused, match="already been undone"):
        corrections.undo(by(cast.gm), hit)


def test_undoing_a_rest_in_light_brings_the_stigma_back(cast):
    corruption.gain_corruption(by(cast.player, 7), [change(cast.veikko, hp=3)], "6")
    before = cast.state()
    corrections.undo(by(cast.gm), rests.rest(by(cast.gm), [cast.veikko], Rest.IN_LIGHT))
    assert cast.state() == before


def test_amend_keeps_the_dice_and_works_the_rest_out_again(cast):
    axe = cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8")
    miss = using.use_item(by(cast.player, 14), axe)
    hit = corrections.amend(by(cast.gm, 5), miss, {"modifier": 2})
    assert "14 against STR 14" in told(hit)
    assert "deals 5 damage" in told(hit)
    again = corrections.amend(by(cast.gm, 19), hit, {"edge": Edge.DISADVANTAGE})
    assert "19 against STR 14" in told(again)


def test_amending_the_target_and_amount_and_then_undoing_that(cast):
    before = cast.state()
    entry = harm.deal_damage(by(cast.gm, 6), [cast.veikko], "d6")
    gm = Visitor(cast.gm)
    form = submitted(gm.text("campaigns:amend", entry), target=cast.ansa.pk, amount=12)
    gm.send("campaigns:amend", entry, **form)
    assert (fresh(cast.veikko).hp, fresh(cast.ansa).hp) == (12, 0)
    assert "Ansa is Out of Action" in told(cast.last_entry())
    corrections.undo(by(cast.gm), cast.last_entry())
    assert (fresh(cast.veikko).hp, fresh(cast.ansa).hp) == (6, 12)
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


def test_the_player_may_switch_rows_with_advantage_and_only_the_gm_with_disadvantage(cast):
    lucky = corruption.roll_stigma(by(cast.player, 9, 2, edge=Edge.ADVANTAGE), cast.veikko)
    assert "The other row: Drifted Memory" in told(lucky)
    corrections.switch_row(by(cast.player), lucky)
    assert cast.veikko.stigmas.get().name == "Drifted Memory"
    unlucky = corruption.roll_stigma(by(cast.player, 9, 2, edge=Edge.DISADVANTAGE), cast.veikko)
    assert "switch" in access.controls(cast.gm, unlucky) - access.controls(cast.player, unlucky)


def test_amend_tests_as_things_stood_and_names_the_first_roller(cast):
    missed = ability_tests.roll_test(by(cast.player, 11), cast.veikko, Ability.DEX)
    characters.edit_character(by(cast.gm), cast.veikko, {"dexterity": 3})
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PRONE)
    amended = corrections.amend(by(cast.gm), missed, {"modifier": 2})
    assert told(amended).startswith("Veikko passes DEX 12 Difficulty +2\n")
    rolled = talk.roll_dice(by(cast.player, 2), "d6")
    assert "player rolls d6: 5" in told(
        corrections.amend(by(cast.gm, 5), rolled, {"edge": Edge.ADVANTAGE})
    )


def test_amend_keeps_each_targets_own_dice(cast):
    entry = harm.deal_damage(by(cast.gm, 6, 1), [cast.veikko, cast.ansa], "d6")
    corrections.amend(by(cast.gm), entry, {}, [cast.ansa])
    assert (fresh(cast.veikko).hp, fresh(cast.ansa).hp) == (12, 11)


def test_the_spare_die_of_a_dropped_advantage_never_becomes_a_stigma(cast):
    spell = cast.item(cast.veikko, "Lance", kind="feature", ability="CHA", cost="6")
    entry = using.use_item(by(cast.player, 4, 15, 1, edge=Edge.ADVANTAGE), spell)
    assert "Frostless Breath" in told(corrections.amend(by(cast.gm), entry, {"edge": Edge.NONE}))


def test_a_dropped_bow_does_not_come_back_with_someone_elses_arrows(cast):
    arrows = cast.item(cast.veikko, "Arrows", usage_die=8)
    dropped = gear.drop_item(by(cast.player), cast.item(cast.veikko, "Bow", ammunition=arrows))
    gear.give_item(by(cast.player), arrows, cast.ansa)
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), dropped)
