"""An amendment that changes nothing changes nothing, and undoing one gives back what stood."""

import pytest

from campaigns.actions import corrections
from campaigns.refusals import Refused
from encounters.actions import bestiary, marshalling, preparing, running
from engine import access
from engine.log import rendering
from engine.log.reversal import InTheWay
from rules.abilities import Ability
from rules.attacks import Attack
from rules.edge import Edge
from rules.hindrances import Hindrance
from rules.rollers import RandomRoller
from sheets.actions import ability_tests, corruption, gear, harm
from sheets.models import Call
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight
from tests.forms import submitted

# Stored entries name these. Renaming one, or an argument, needs a migration of `Entry.replay`.


def amend(cast, entry, *faces, **changes):
    return corrections.amend(by(cast.gm, *faces), entry, changes)


def amend_with_all_in_the_way(cast, entry, **changes):
    with pytest.raises(InTheWay) as asked:
        amend(cast, entry, **changes)
    also = [each.public_id for each in asked.value.entries]
    return corrections.amend(by(cast.gm), entry, changes, None, also)


def dialog(cast, entry):
    return submitted(Visitor(cast.gm).text("campaigns:amend", entry))


def test_the_difficulty_of_a_call_is_shown_and_replaced(cast):
    ability_tests.call_test(by(cast.gm), [change(cast.veikko, strength=14)], Ability.STR, -3)
    failed = ability_tests.answer_tests(by(cast.player, 12), [Call.objects.get()])
    form = dialog(cast, failed)
    assert form["modifier"] == "-3"
    Visitor(cast.gm).send("campaigns:amend", failed, **form | {"modifier": -1})
    assert told(cast.last_entry()).startswith("Veikko passes STR 13 Difficulty -1\n")
    assert (Call.objects.get().state, dialog(cast, cast.last_entry())["modifier"]) == (
        "passed",
        "-1",
    )


def test_disadvantage_set_before_a_foes_attack_is_shown_and_replaced(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko", edge=Edge.DISADVANTAGE)
    hit = fight.defend(4, 17, 5)
    assert dialog(cast, hit)["edge"] == "disadvantage"
    assert "dodges" in told(amend(cast, hit, edge=Edge.NONE))
    assert fight.hp("Veikko") == 12


def test_undoing_an_amendment_brings_back_the_hit_of_1(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    hit, before = fight.defend(18, 1), cast.state()
    undone = corrections.undo(by(cast.gm), amend(cast, hit, amount=6))
    assert (cast.state(), fight.hp("Veikko"), fight.waiting()) == (before, 11, [])
    assert "brings back: Veikko fails to dodge" in told(undone)
    assert f'class="entry" id="entry-{hit.public_id}"' in rendering.announcement(
        undone, cast.player
    )
    amend(cast, hit, amount=2)
    assert fight.hp("Veikko") == 10


def test_paralysis_since_does_not_turn_a_dodge_into_a_hit(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    dodge = fight.defend(3)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.PARALYZED)
    before = cast.state()
    assert told(amend(cast, dodge, modifier=1)).startswith("Veikko dodges")
    assert cast.state() == before


def test_armor_a_dropped_weapon_and_a_house_rule_since_do_not_leak_in(cast):
    fight = Fight.begun(cast, armor="1")
    hit = fight.attack("Veikko", "Husk", 5, 6)
    bestiary.edit_foe(by(cast.gm), fight["Husk"].foe, {"armor": "4"})
    gear.drop_item(by(cast.player), cast.veikko.items.get())
    cast.house_rules(armor="off")
    before = cast.state()
    assert "hits Husk with Axe" in told(amend(cast, hit, modifier=1))
    assert (cast.state(), fight.hp("Husk")) == (before, 15)


def test_ammunition_still_rolls_after_the_first_shot_is_amended_and_that_undone(cast):
    fight = Fight.begun(cast)
    for name in ("Hunting bow", "Arrows"):
        gear.add_by_name(by(cast.player), cast.veikko, name, None)
    bow = cast.veikko.items.get(name="Hunting bow")
    first = fight.attack("Veikko", "Husk", 5, 3, using=bow)
    for _ in range(3):
        fight.next()
    fight.attack("Veikko", "Husk", 19, using=bow)
    corrections.undo(by(cast.gm), amend(cast, first, amount=1))
    assert "runs lower on Arrows" in told(running.end(by(cast.gm, 1), fight.encounter))


def test_amending_one_roll_of_a_group_judges_the_group_again(cast):
    ability_tests.call_test(by(cast.gm), [cast.veikko, cast.ansa], Ability.DEX, is_group=True)
    first, second = (
        ability_tests.answer_tests(by(cast.gm, face), [call])
        for face, call in zip((11, 18), Call.objects.all(), strict=True)
    )
    assert "The group fails" in told(second)
    assert "The group passes DEX 1 of 2 passed" in told(amend(cast, first, modifier=1))
    assert fresh(second).undone_by is None
    assert "The group passes DEX 1 of 2 passed" in told(amend(cast, second, modifier=1))


def test_a_slow_fight_goes_on_after_undo_these_too(cast, monkeypatch):
    # An advance rolls the server's dice. A 1 ends the burning, and so builds on the hit.
    monkeypatch.setattr(RandomRoller, "roll", lambda self, count, sides, purpose: [1] * count)
    fight = Fight.begun(cast)
    harm.start_ongoing(by(cast.gm), fight["Husk"].body, "Burning")
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"advances_itself": True})
    hit = fight.attack("Veikko", "Husk", 5, 2)
    advance, before = cast.last_entry(), cast.state()
    assert fight.clock == (1, "opposition")
    amended = amend_with_all_in_the_way(cast, hit, amount=20)
    assert (fresh(advance).undone_by, fight.hp("Husk")) == (amended, 0)
    assert fight.clock == (1, "opposition")
    corrections.undo(by(cast.gm), cast.last_entry())
    assert fight.clock == (1, "before")
    corrections.undo(by(cast.gm), amended)
    assert (cast.state(), fresh(advance).undone_by) == (before, None)


def test_all_that_is_offered_after_the_fight_ends_can_be_amended(cast):
    fight, gm = Fight.begun(cast), Visitor(cast.gm)
    attack = fight.attack("Veikko", "Husk", 5, 4)
    fight.next()
    fight.attack("Husk", "Veikko")
    wound = fight.defend(18, 5)
    running.end(by(cast.gm), fight.encounter)
    assert "target" not in dialog(cast, attack)
    before = cast.state()
    for entry in cast.campaign.entries.exclude(pk=wound.pk).order_by("pk"):
        if "amend" in access.controls(cast.gm, entry):
            assert gm.send("campaigns:amend", entry, **dialog(cast, entry)).status_code == 200
    assert (cast.state(), bool(fresh(attack).undone_by)) == (before, True)
    gm.send("campaigns:amend", wound, **dialog(cast, wound) | {"amount": 2})
    assert fresh(cast.veikko).hp == 10


def test_an_amendment_opens_no_defence_in_a_fight_that_has_ended(cast):
    fight = Fight.begun(cast)
    miss = fight.attack("Veikko", "Ansa", 13)
    running.end(by(cast.gm), fight.encounter)
    with pytest.raises(Refused, match="moved on"):
        amend(cast, miss, modifier=1)


def test_a_miss_that_becomes_a_hit_adds_to_the_wounds_since(cast):
    fight = Fight.begun(cast)
    miss = fight.attack("Veikko", "Husk", 13)
    harm.deal_damage(by(cast.gm), [fight["Husk"].body], "15")
    hit = amend(cast, miss, 5, modifier=1)
    assert "Husk is defeated" in told(hit)
    missed_again = amend(cast, hit, modifier=0)
    assert fight.hp("Husk") == 5
    amend(cast, missed_again, modifier=1)
    assert fight.hp("Husk") == 0


def test_the_threshold_is_judged_on_the_total_with_later_gains(cast):
    first = corruption.gain_corruption(by(cast.gm), [cast.veikko], "1")
    corruption.gain_corruption(by(cast.gm), [cast.veikko], "3")
    amend(cast, first, 1, amount=3)
    assert corruption_of(cast.veikko) == (6, 1, 1)


def test_the_amendment_of_a_hit_keeps_the_ongoing_damage_that_it_began(cast):
    fight = Fight.begun(cast, attack=Attack("Bite", damage="d6", ongoing="Venom"))
    fight.next()
    fight.attack("Husk", "Veikko")
    bite = fight.defend(18, 3)
    venom = fresh(cast.veikko).ongoing
    amend(cast, bite, amount=1)
    assert (fresh(cast.veikko).ongoing, fight.hp("Veikko")) == (venom, 11)


def test_an_amendment_does_not_tell_of_wounds_dealt_out_of_sight(cast):
    fight = Fight.begun(cast)
    husk = fight["Husk"].foe
    marshalling.show_stats(by(cast.gm), husk, shown=True)
    hit = fight.attack("Veikko", "Husk", 5, 4)
    marshalling.hide_foe(by(cast.gm), husk)
    harm.deal_damage(by(cast.gm), [husk], "9")
    assert "HP 20 → 16" in told(amend(cast, hit, modifier=1), cast.player)


def test_undoing_what_lies_under_an_amended_entry_names_both_versions(cast):
    wound = harm.deal_damage(by(cast.gm), [cast.veikko], "2")
    second = harm.deal_damage(by(cast.gm, 3), [cast.veikko], "d6")
    amended = amend(cast, second)
    with pytest.raises(InTheWay) as asked:
        corrections.undo(by(cast.gm), wound)
    assert asked.value.entries == [amended, second]
    corrections.undo(by(cast.gm), wound, [amended.public_id, second.public_id])
    assert fresh(cast.veikko).hp == 12
