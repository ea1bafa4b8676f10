"""A turn offers and allows what the rules do."""

import re

import pytest

from campaigns.actions import corrections
from campaigns.refusals import AgainstTheRules, Refused
from encounters.actions import attacks, marshalling, preparing, running
from rules.abilities import Ability
from rules.hindrances import Hindrance
from rules.turns import Phase
from sheets.actions import ability_tests, characters, companions, gear, harm, using
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.notices.lists import listed


@pytest.fixture
def fight(cast):
    return Fight.begun(cast)


def sheet(cast):
    return Visitor(cast.player).text("sheets:sheet", cast.veikko)


def advance_by_itself(cast, fight):
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"advances_itself": True})


def test_an_ordinary_axe_takes_one_target_unless_it_says_otherwise(cast, fight):
    fight.add("Wolf")
    with pytest.raises(AgainstTheRules, match="2 at once, and Axe takes one target"):
        fight.attack("Veikko", "Husk, Wolf", 19, 19)
    assert fight["Veikko"].actions == 0
    marked = fight.attack("Veikko", "Husk, Wolf", 19, 19, anyway=True)
    assert "Done anyway: Veikko would attack 2 at once" in told(marked)
    corrections.undo(by(cast.gm), marked)
    player, axe = Visitor(cast.player), cast.veikko.items.get(name="Axe")
    form = submitted(player.text("sheets:edit_item", axe), takes_several="on")
    player.send("sheets:edit_item", axe, **form)
    assert "anyway" not in told(fight.attack("Veikko", "Husk, Wolf", 19, 19))


def test_attacking_a_foe_who_has_fallen_is_stopped_and_spends_nothing(cast, fight):
    fight.add("Wolf")
    harm.deal_damage(by(cast.gm), [fight["Husk"].body], "99")
    with pytest.raises(AgainstTheRules, match="Husk, who is already defeated"):
        fight.attack("Veikko", "Husk", 5, 5)
    assert (fight["Veikko"].actions, fight["Veikko"].moved) == (0, False)


def test_a_paralyzed_player_reads_that_they_can_do_nothing(cast, fight):
    assert "move and action left" in sheet(cast)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PARALYZED)
    assert "Veikko can neither move nor act" in sheet(cast)
    assert "Your turn" not in sheet(cast)
    assert listed(cast.player) == []


def test_a_blinded_player_who_has_attacked_has_no_move(cast, fight):
    marshalling.put_in_lane(by(cast.gm), fight["Veikko"], fight["Husk"].lane)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.BLINDED)
    assert "move or action left" in sheet(cast)
    fight.attack("Veikko", "Husk", 18, 19)
    assert "nothing left" in sheet(cast)
    assert fight["Veikko"].fighter.has_finished


def test_a_slow_fight_waits_for_nobody_who_is_paralyzed(cast, fight):
    advance_by_itself(cast, fight)
    harm.add_hindrance(by(cast.gm), fight["Husk"].body, Hindrance.PARALYZED)
    assert fight.clock == (1, "before")
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PARALYZED)
    assert fight.clock == (1, "after")


def test_a_slow_fight_in_which_nobody_can_act_waits_for_the_gm(cast, fight):
    advance_by_itself(cast, fight)
    for name in ("Husk", "Ansa", "Veikko"):
        harm.add_hindrance(by(cast.gm), fight[name].body, Hindrance.PARALYZED)
    assert fight.clock == (1, "before")


def test_a_slow_fight_waits_for_the_move_of_a_foe_that_cannot_act(cast, fight):
    harm.add_hindrance(by(cast.gm), fight["Husk"].body, Hindrance.DISTRACTED)
    advance_by_itself(cast, fight)
    fight.next()
    assert fight.clock == (1, "opposition")


def test_only_those_who_have_a_reaction_show_one(cast, fight):
    def with_reactions(member):
        where = (
            ("encounters:screen", cast.campaign) if member.is_gm else ("sheets:sheet", cast.veikko)
        )
        page = Visitor(member).text(*where)
        described = r'id="(?:turn|foe)-([0-9a-f-]{36})".*?aria-description="([^"]*)"'
        tokens = re.findall(described, page, re.DOTALL)
        showing = {pk for pk, label in tokens if "reaction" in label}
        return {str(each) for each in fight.encounter.present() if str(each.pk) in showing}

    assert with_reactions(cast.player) == set()
    gear.add_by_name(by(cast.player), cast.veikko, "Riposte", None)
    husk = fight["Husk"].foe
    change(husk, attacks=[husk.attacks[0] | {"is_reaction": True}])
    assert with_reactions(cast.player) == {"Veikko"}
    assert with_reactions(cast.gm) == {"Veikko", "Husk"}


def test_the_sheet_ticks_ongoing_damage_only_outside_a_fight(cast, fight):
    harm.start_ongoing(by(cast.gm), cast.ansa, "Bleeding")
    source, page = fresh(cast.ansa).ongoing[0]["id"], ("sheets:sheet", cast.ansa)
    fight.next()
    fight.next(3)
    with pytest.raises(AgainstTheRules, match="ticks as their turn starts"):
        harm.tick_ongoing(by(cast.second, 4), cast.ansa, source)
    assert "Tick Bleeding" not in Visitor(cast.second).text(*page)
    running.end(by(cast.gm), fight.encounter)
    assert "Tick Bleeding" in Visitor(cast.second).text(*page)
    harm.tick_ongoing(by(cast.second, 4), cast.ansa, source)
    assert fresh(cast.ansa).hp == 5


def test_the_attack_of_a_foe_killed_by_a_reaction_no_longer_waits(cast):
    fight = Fight.begun(cast, hp="2")
    gear.add_by_name(by(cast.player), cast.veikko, "Riposte", None)
    fight.next()
    fight.attack("Husk", "Veikko")
    (defence,) = fight.waiting()
    riposte = fight.attack("Veikko", "Husk", 5, 4, using=cast.veikko.items.get(name="Riposte"))
    assert "Veikko is spared Husk’s Claws" in told(riposte)
    assert fresh(defence.call).state == "cancelled"
    corrections.undo(by(cast.gm), riposte)
    assert fight.waiting() == [defence]


def test_nor_does_that_of_a_foe_that_falls_in_any_other_way(cast, fight):
    fight.next()
    fight.attack("Husk", "Veikko")
    (defence,) = fight.waiting()
    assert "Husk attacks you" in sheet(cast)
    harm.deal_damage(by(cast.gm), [fight["Husk"].body], "99")
    assert "Husk attacks you" not in sheet(cast)
    with pytest.raises(Refused, match="has fallen"):
        attacks.apply_hit(by(cast.gm, 3), defence)


def rejoin(cast, fight):
    marshalling.join_fight(by(cast.gm), fight.encounter, [cast.veikko])
    marshalling.put_in_phase(by(cast.gm), fight["Veikko"], Phase.BEFORE)


def test_leaving_and_rejoining_gives_no_second_action_in_that_round(cast, fight):
    fight.attack("Veikko", "Husk", 19)
    marshalling.remove_combatant(by(cast.gm), fight["Veikko"])
    rejoin(cast, fight)
    with pytest.raises(AgainstTheRules, match="already acted"):
        fight.attack("Veikko", "Husk", 19)
    marshalling.remove_combatant(by(cast.gm), fight["Veikko"])
    for _ in range(3):
        fight.next()
    rejoin(cast, fight)
    assert (fight.clock[0], fight["Veikko"].actions, fight["Veikko"].moved) == (2, 0, False)


def test_the_latecomer_dialog_ticks_nobody_who_is_in_the_fight(cast, fight):
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(cast.second), cast.ansa, dog)
    brand = cast.character(cast.second, "Brand")
    page = Visitor(cast.gm).text("encounters:join", fight.encounter)
    assert re.findall(r'value="([\w-]+)"[^>]*checked', page) == [str(brand.pk)]
    joined = marshalling.join_fight(by(cast.gm), fight.encounter, [cast.ansa])
    assert told(joined).strip() == "Sisu joins Ambush"
    with pytest.raises(Refused, match="already in"):
        marshalling.join_fight(by(cast.gm), fight.encounter, [cast.veikko])


@pytest.mark.parametrize("fate", ["dying", "dead"])
def test_only_a_gm_brings_back_the_dying_and_the_dead(cast, fate):
    change(cast.veikko, hp=0, fate=fate)
    with pytest.raises(Refused, match="Only a GM can bring them back"):
        harm.change_hp(by(cast.player), cast.veikko, 1)
    with pytest.raises(Refused, match="Only a GM can bring them back"):
        characters.edit_character(by(cast.player), cast.veikko, {"hp": 5})
    harm.change_hp(by(cast.gm), cast.veikko, 1)
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).fate) == (1, "")


def test_the_dead_take_no_tests_or_actions(cast):
    torch = cast.item(cast.veikko, "Torches", usage_die=6)
    change(cast.veikko, hp=0, fate="dead")
    for attempt in (
        lambda who: ability_tests.roll_test(who, cast.veikko, Ability.STR),
        lambda who: ability_tests.call_test(who, [cast.veikko], Ability.STR),
        lambda who: using.use_item(who, torch),
        lambda who: characters.level_up(who, cast.veikko, "1", {}),
    ):
        with pytest.raises(Refused, match="is dead"):
            attempt(by(cast.gm, 5, anyway=True))
    assert re.search(r'id="test-STR" disabled', sheet(cast))


def test_on_someone_opens_with_nobody_ticked(cast):
    bandage = cast.item(cast.veikko, "Bandage", healing="2")
    assert "characters" not in submitted(Visitor(cast.player).text("sheets:use_on", bandage))


def test_the_likeliest_attack_that_costs_nothing_is_picked_to_begin_with(cast):
    change(cast.veikko, strength=5, dexterity=14, charisma=18)
    shot = {"reach": "ranged", "damage": "d4"}
    cast.item(cast.veikko, "Lance", kind="feature", ability="CHA", cost="1", **shot)
    cast.item(cast.veikko, "Trick", kind="feature", ability="CHA", uses_per_rest=1, **shot)
    Fight.begun(cast)
    sling = cast.item(cast.veikko, "Sling", kind="weapon", **shot)
    page = Visitor(cast.player).text("sheets:sheet", cast.veikko)
    picks = re.findall(r'name="pick" value="\w+-(\w+)"( checked)?', page)
    assert len(picks) == 4
    assert [key for key, checked in picks if checked] == [sling.pk.hex[:8]]


def test_a_turn_shows_what_hinders_me(cast, fight):
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PRONE)
    page = Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert ">Prone<" in page.partition('id="own-fight"')[2].partition('id="tray"')[0]
