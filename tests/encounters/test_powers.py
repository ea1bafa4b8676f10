import pytest

from campaigns.actions import corrections
from campaigns.refusals import Refused
from encounters.actions import marshalling
from library import writing
from rules.attacks import Attack
from sheets.describing import summary
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight
from tests.forms import submitted

CHORUS = Attack("Chorus", "ranged", corruption="d4", resisted_by="WIS", on_all=True)


def foes_turn(cast, attack):
    fight = Fight.begun(cast, attack)
    fight.next()
    return fight


def test_a_power_on_all_is_one_click_and_each_answer_resolves_it(cast):
    fight = foes_turn(cast, CHORUS)
    husk = fight["Husk"]
    Visitor(cast.gm).send("encounters:attack", husk, husk.foe.attack_choices[0].key)
    assert told(cast.last_entry()) == "Husk uses Chorus WIS resists it · Veikko, Ansa"
    assert [str(defence.target) for defence in fight.waiting()] == ["Veikko", "Ansa"]
    assert "WIS 10" in Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert "Veikko gains 3 temporary corruption" in told(fight.defend(11, 3, guard="resist"))
    assert "Ansa resists Husk’s Chorus" in told(fight.defend(10, guard=""))
    assert (corruption_of(cast.veikko), corruption_of(cast.ansa)) == ((3, 0, 0), (0, 0, 0))
    assert fight["Husk"].actions == 1
    assert summary(CHORUS) == "WIS or d4 corruption, on all"


def test_a_power_on_one_cannot_be_dodged_and_can_be_amended(cast):
    fight = foes_turn(cast, Attack("Gaze", "ranged", "d6", hindrance="Stuck", resisted_by="STR"))
    fight.attack("Husk", "Veikko")
    with pytest.raises(Refused, match="cannot dodge"):
        fight.defend(1)
    failed = fight.defend(13, 4, guard="resist")
    assert (fight.hp("Veikko"), fresh(cast.veikko).hindered) == (8, {"Stuck": None})
    corrections.amend(by(cast.gm), failed, {"modifier": 1})
    assert (fight.hp("Veikko"), fresh(cast.veikko).hindered) == (12, {})


def test_a_standing_defence_answers_a_power_with_its_test(cast):
    fight = foes_turn(cast, CHORUS)
    change(cast.veikko, standing_defence="parry")
    assert "Veikko resists" in told(fight.attack("Husk", "", 2))


def test_a_power_on_all_spares_whoever_is_out_of_reach(cast):
    fight = foes_turn(cast, Attack("Stamp", "melee", "d4", resisted_by="DEX", on_all=True))
    with pytest.raises(Refused, match="Nobody is within reach"):
        fight.attack("Husk", "")
    marshalling.put_in_lane(by(cast.gm), fight["Ansa"], fight["Husk"].lane)
    fight.attack("Husk", "")
    assert [str(defence.target) for defence in fight.waiting()] == ["Ansa"]


def test_a_power_is_set_in_the_attacks_form_and_downloads_with_the_bestiary(cast):
    creature, gm = Fight.begun(cast).creature, Visitor(cast.gm)
    where = ("encounters:creature_attacks:edit", creature, creature.attack_choices[0].key)
    gm.send(*where, **submitted(gm.text(*where), resisted_by="CON", on_all="on"))
    assert summary(fresh(creature).attack_choices[0].attack) == "CON or d6, on all"
    assert writing.bestiary_csv([fresh(creature)]).rstrip().endswith(b",CON,yes")
