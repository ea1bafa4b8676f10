"""What a turn holds besides a plain attack: spells, reactions, companions and aid."""

import pytest

from campaigns.refusals import AgainstTheRules, Refused
from encounters.actions import marshalling, turn
from rules.hindrances import Hindrance
from sheets.actions import companions, gear, harm, out_of_action
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight, attacked


def test_a_spell_hits_several_and_costs_once(cast):
    spell = cast.item(
        cast.veikko,
        "Frost",
        kind="feature",
        ability="INT",
        damage="d6",
        hindrance="Stuck",
        cost="2",
        takes_several=True,
    )
    fight = Fight.begun(cast)
    fight.add("Wolf")
    fight.attack("Veikko", "Husk, Wolf", 5, 4, 15, using=spell)
    assert (fight.hp("Husk"), fight.hp("Wolf"), fresh(cast.veikko).temporary) == (16, 20, 2)
    assert (fight["Husk"].body.hindrances, fight["Wolf"].body.hindrances) == (["Stuck"], [])


def test_healing_friends_takes_one_test_and_no_defence(cast):
    spell = cast.item(cast.veikko, "Warmth", kind="feature", ability="WIS", healing="d6")
    fight = Fight.begun(cast)
    change(cast.veikko, hp=1), change(cast.ansa, hp=0)
    fight.attack("Veikko", "Veikko, Ansa", 5, 3, 6, using=spell)
    assert (fight.hp("Veikko"), fresh(cast.ansa).fate, fresh(cast.ansa).healed_for) == (
        4,
        "aided",
        6,
    )


def test_an_improvised_attack_takes_its_own_name_and_damage(cast):
    fight = Fight.begun(cast)
    aim = {"targets": fight["Husk"].pk, "name": "a frozen fish", "reach": "ranged", "damage": "3"}
    Visitor(cast.player).send(
        "encounters:attack",
        fight["Veikko"],
        "improvised",
        **aim,
        roll__own_dice="on",
        roll__faces="9",
    )
    assert "hits Husk with a frozen fish 9 against DEX 10" in told(cast.last_entry())
    assert fight.hp("Husk") == 17


def test_a_reaction_works_in_any_phase_once_a_round(cast):
    riposte = cast.item(
        cast.veikko, "Riposte", kind="feature", is_reaction=True, reach="melee", damage="2"
    )
    fight = attacked(cast)
    assert (
        "Riposte"
        in Visitor(cast.player)
        .text("sheets:sheet", cast.veikko)
        .split("Dodge")[1]
        .split("</section>")[0]
    )
    fight.attack("Veikko", "Husk", using=riposte)
    assert (fight.hp("Husk"), fight["Veikko"].actions, len(fight.waiting())) == (18, 0, 1)
    with pytest.raises(AgainstTheRules, match="already reacted"):
        fight.attack("Veikko", "Husk", using=riposte)
    fight.next(), fight.next()
    assert not fight["Veikko"].reacted


def test_a_companion_acts_with_its_owner_who_tests_wis_for_it(cast):
    values = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(cast.player), change(cast.veikko, wisdom=14), values)
    fight = Fight.begun(cast)
    assert "14 against WIS 14" in told(fight.attack("Sisu", "Husk", 14, 3, using="own"))
    fight.next()
    fight.attack("Husk", "Sisu")
    assert "Sisu is down" in told(fight.defend(15, 6))
    with pytest.raises(Refused, match="until the GM decides"):
        harm.change_hp(by(cast.player), fight["Sisu"].body, 1)


def test_aid_is_an_action_at_close(cast):
    fight = Fight.begun(cast)
    change(cast.ansa, hp=0)
    marshalling.put_in_lane(by(cast.gm), fight["Ansa"], 2)
    with pytest.raises(AgainstTheRules, match="aid needs Close"):
        turn.aid(by(cast.player), fight["Veikko"], fight["Ansa"])
    turn.move(by(cast.player), fight["Veikko"], -1)
    turn.aid(by(cast.player), fight["Veikko"], fight["Ansa"])
    assert (fresh(cast.ansa).fate, fight["Veikko"].actions) == ("aided", 1)


def test_standing_up_spends_the_action_and_frees_the_move(cast):
    fight = Fight.begun(cast)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PRONE)
    with pytest.raises(AgainstTheRules, match="must stand first"):
        turn.move(by(cast.player), fight["Veikko"], 1)
    turn.stand_up(by(cast.player), fight["Veikko"])
    turn.move(by(cast.player), fight["Veikko"], 1)
    assert (fight["Veikko"].actions, fight["Veikko"].lane) == (1, 4)


def test_a_player_does_not_help_themselves_up_unmarked_in_a_fight(cast):
    Fight.begun(cast)
    with pytest.raises(AgainstTheRules, match="still in the fight"):
        out_of_action.receive_help(by(cast.player), change(cast.veikko, hp=0))


def test_the_stand_in_reactions_help_with_a_defence_that_waits(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    gear.add_by_name(by(cast.second), cast.ansa, "Ward", None)
    fight.attack("Ansa", "Husk", using=cast.ansa.items.get(name="Ward"))
    assert "Veikko dodges" in told(fight.defend(19, 4))
