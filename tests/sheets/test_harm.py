import pytest

from campaigns.refusals import AgainstTheRules, Refused
from rules.abilities import Ability
from rules.hindrances import Hindrance
from sheets.actions import ability_tests, characters, companions, harm, out_of_action
from tests.cast import Visitor, by, change, fresh, told


def test_the_sheets_minus_ignores_armor_and_the_gm_chooses(cast):
    cast.item(change(cast.veikko, armor="1"), "Parka", armor="d4", held=True)
    harm.change_hp(by(cast.player), cast.veikko, -2)
    harm.deal_damage(by(cast.gm), [cast.veikko], "2", armor=False)
    harm.deal_damage(by(cast.gm, 2), [cast.veikko], "5", armor=True)
    assert fresh(cast.veikko).hp == 6


def test_hp_stays_between_0_and_its_maximum(cast):
    harm.change_hp(by(cast.player), change(cast.veikko, hp=11), 50)
    assert fresh(cast.veikko).hp == 12
    assert "is Out of Action" in told(harm.change_hp(by(cast.player), cast.veikko, -50))
    assert fresh(cast.veikko).hp == 0


def test_ongoing_damage_ignores_armor_and_deals_its_last_die(cast):
    harm.start_ongoing(by(cast.gm), change(cast.veikko, armor="3"), "Bleeding")
    for face in (4, 3, 1):
        harm.tick_ongoing(by(cast.player, face), cast.veikko, fresh(cast.veikko).ongoing[0]["id"])
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).ongoing) == (4, [])


def test_ongoing_damage_ends_at_0_hp(cast):
    harm.start_ongoing(by(cast.gm), cast.veikko, "Bleeding")
    harm.change_hp(by(cast.player), cast.veikko, -12)
    assert fresh(cast.veikko).ongoing == []


def test_a_hindrance_applies_itself_and_says_why(cast):
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.WEAKENED)
    entry = ability_tests.roll_test(by(cast.player, 3, 17), cast.veikko, Ability.STR)
    assert told(entry) == "Veikko fails STR 12 Disadvantage: Weakened"


def test_the_table_waits_for_help(cast):
    change(cast.veikko, hp=0)
    with pytest.raises(AgainstTheRules, match="no help"):
        out_of_action.roll_out_of_action(by(cast.player), cast.veikko)
    out_of_action.receive_help(by(cast.player), cast.veikko)
    out_of_action.roll_out_of_action(by(cast.player, 1, 3), cast.veikko)
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).fate) == (3, "")


@pytest.mark.parametrize(("healed", "hp"), [("7", 7), ("1", 3)])
def test_healing_is_aid_and_the_survivor_gets_the_larger_amount(cast, healed, hp):
    harm.give_healing(by(cast.gm), [change(cast.veikko, hp=0)], healed)
    assert fresh(cast.veikko).hp == 0
    out_of_action.roll_out_of_action(by(cast.player, 2, 3), cast.veikko)
    assert fresh(cast.veikko).hp == hp


def test_a_fatal_row_waits_for_the_gm(cast):
    for character in (cast.veikko, cast.ansa):
        out_of_action.roll_out_of_action(by(cast.gm, 6), change(character, hp=0, fate="aided"))
    with pytest.raises(Refused):
        out_of_action.roll_out_of_action(by(cast.player, 1, 1), cast.veikko)
    out_of_action.confirm_death(by(cast.gm), cast.veikko)
    out_of_action.spare(by(cast.gm, 2), cast.ansa)
    assert (fresh(cast.veikko).is_dead, fresh(cast.ansa).hp) == (True, 2)


def test_editing_hp_by_hand_clears_out_of_action(cast):
    characters.edit_character(by(cast.player), change(cast.veikko, hp=0, fate="aided"), {"hp": 4})
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).fate) == (4, "")


def test_ongoing_damage_that_fells_someone_is_not_said_to_go_on(cast):
    harm.start_ongoing(by(cast.gm), change(cast.veikko, hp=3), "Frostbite")
    (source,) = fresh(cast.veikko).ongoing
    assert "Frostbite ends" in told(
        harm.tick_ongoing(by(cast.player, 3), cast.veikko, source["id"])
    )


def test_only_a_gm_is_offered_to_get_a_companion_up(cast):
    companions.add_companion(by(cast.player), cast.veikko, {"name": "Soot", "max_hp": 6})
    soot = change(cast.veikko.companions.get(), hp=0)
    dialogs = [Visitor(who).text("sheets:edit_companion", soot) for who in (cast.gm, cast.player)]
    assert ["Get up with 1 HP" in each for each in dialogs] == [True, False]
