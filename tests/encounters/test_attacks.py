import pytest
from django.db import transaction

from campaigns.actions import corrections
from campaigns.refusals import AgainstTheRules, Refused
from encounters.actions import attacks, marshalling, preparing, turn
from rules.attacks import Attack
from sheets.actions import harm
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight, attacked
from tests.forms import submitted


def test_a_critical_hit_through_armor(cast):
    fight = Fight.begun(cast, armor="2")
    fight.attack("Veikko", "Husk", 1, 3)
    assert fight.hp("Husk") == 20 - 9


def test_a_foes_modifier_moves_the_score_of_attack_and_defence(cast):
    fight = Fight.begun(cast, modifier=-2)
    assert "misses Husk with Axe 11 against STR 10" in told(fight.attack("Veikko", "Husk", 11))
    fight.next()
    fight.attack("Husk", "Veikko")
    assert "9 against DEX 8" in told(fight.defend(9, 1))


@pytest.mark.parametrize(("face", "hp"), [(20, 7), (19, 10), (10, 12)])
def test_a_critical_failure_in_defence_ignores_armor(cast, face, hp):
    change(cast.veikko, armor="3")
    fight = attacked(cast)
    fight.defend(face, 5)
    assert fight.hp("Veikko") == hp


@pytest.mark.parametrize(
    ("reach", "target", "offered"),
    [
        ("melee", "Veikko", ["Parry · STR 12 · 60%", "Dodge"]),
        ("ranged", "Veikko", ["Dodge"]),
        ("melee", "Ansa", ["Dodge"]),
    ],
)
def test_only_the_legal_defences_are_offered(cast, reach, target, offered):
    fight = attacked(cast, Attack("Hit", reach, "d6"), target)
    character = fight[target].character
    page = Visitor(character.owner).text("sheets:sheet", character)
    assert [text for text in ("Parry · STR 12 · 60%", "Dodge") if text in page] == offered
    if len(offered) == 1:
        with pytest.raises(Refused, match="cannot parry"):
            fight.defend(1, guard="parry")


def test_the_gm_rolls_the_better_defence_or_applies_the_hit(cast):
    fight = attacked(cast, Attack("Claws", damage="d6", takes_several=True), "Veikko, Ansa")
    first, second = fight.waiting()
    assert "Veikko parries" in told(attacks.defend(by(cast.gm, 12), first))
    attacks.apply_hit(by(cast.gm, 4), second)
    assert (fight.hp("Veikko"), fight.hp("Ansa"), fight.waiting()) == (12, 8, [])


@pytest.mark.parametrize(
    ("riders_on", "faces", "armor", "takes_hold"),
    [
        ("attacked", [1], "", True),
        ("damage", [1], "", False),
        ("damage", [19, 2], "2", False),
        ("damage", [19, 2], "", True),
        ("severe", [19, 5], "", False),
        ("severe", [19, 6], "", True),
        ("severe", [19, 6], "1", False),
    ],
)
def test_when_riders_take_hold(cast, riders_on, faces, armor, takes_hold):
    change(cast.veikko, armor=armor)
    riders = {
        "ongoing": "Frostbite",
        "hindrance": "Stuck",
        "corruption": "2",
        "corruption_is_permanent": True,
    }
    attacked(cast, Attack("Touch", damage="d6", riders_on=riders_on, **riders)).defend(*faces)
    veikko = fresh(cast.veikko)
    assert (bool(veikko.ongoing), "Stuck" in veikko.hindered, veikko.permanent == 2) == (
        takes_hold,
    ) * 3


def test_one_defence_resolves_damage_corruption_stigma_and_out_of_action(cast):
    change(cast.veikko, hp=3, temporary=5)
    before_the_roll = attacked(cast, Attack("Claws", damage="d6", corruption="1"))
    state = cast.state()
    entry = before_the_roll.defend(19, 4, 1)
    assert (fresh(cast.veikko).hp, corruption_of(cast.veikko)) == (0, (6, 1, 1))
    amended = corrections.amend(by(cast.gm), entry, {"amount": 0})
    assert (fresh(cast.veikko).hp, corruption_of(cast.veikko)) == (3, (5, 0, 0))
    corrections.undo(by(cast.gm), amended)
    assert (fresh(cast.veikko).hp, corruption_of(cast.veikko)) == (0, (6, 1, 1))
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == state


def test_amending_a_killing_blow_brings_the_foe_back(cast):
    fight = Fight.begun(cast, hp="5")
    entry = fight.attack("Veikko", "Husk", 5, 8)
    assert "Husk is defeated" in told(entry)
    corrections.amend(by(cast.gm), entry, {"amount": 2})
    assert (fight.hp("Husk"), fight["Veikko"].actions) == (3, 1)


def test_a_melee_attack_on_someone_nearby_spends_the_move(cast):
    fight = Fight.begun(cast)
    fight.attack("Veikko", "Husk", 19)
    assert (fight["Veikko"].lane, fight["Veikko"].moved) == (fight["Husk"].lane, True)


def test_what_the_rules_forbid_is_stopped_and_can_be_done_anyway(cast):
    fight = Fight.begun(cast)
    marshalling.put_in_lane(by(cast.gm), fight["Husk"], 5)
    with pytest.raises(AgainstTheRules, match="Veikko is Faraway from Husk, and melee needs Close"):
        fight.attack("Veikko", "Husk")
    turn.move(by(cast.player), fight["Veikko"], 1)
    with pytest.raises(AgainstTheRules, match="has already moved, so cannot close in"):
        fight.attack("Veikko", "Husk")
    assert "Done anyway: Veikko has already moved" in told(
        fight.attack("Veikko", "Husk", 19, anyway=True)
    )
    with pytest.raises(AgainstTheRules, match="has already acted"):
        fight.attack("Veikko", "Husk")
    with pytest.raises(AgainstTheRules, match="must wait for their turn"):
        fight.attack("Ansa", "Husk", using="unarmed")


def test_a_ranged_weapon_stops_at_its_furthest_band_unless_distance_is_off(cast):
    sling = cast.item(
        cast.veikko, "Sling", kind="weapon", reach="ranged", furthest="Nearby", damage="d4"
    )
    fight = Fight.begun(cast)
    marshalling.put_in_lane(by(cast.gm), fight["Husk"], 5)
    with pytest.raises(AgainstTheRules, match="reaches Nearby at most"):
        fight.attack("Veikko", "Husk", using=sling)
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"uses_distance": False})
    assert "10 against DEX 10" in told(fight.attack("Veikko", "Husk", 10, 2, using=sling))


def test_between_characters_the_attacker_tests_and_the_other_defends(cast):
    fight = Fight.begun(cast)
    fight.attack("Veikko", "Ansa", 1)
    assert fight.hp("Ansa") == 12
    fight.defend(15, 2)
    assert fight.hp("Ansa") == 2


def test_a_creature_makes_as_many_attacks_as_its_stat_block_says(cast):
    fight = attacked(cast, attacks_per_turn=2)
    fight.attack("Husk", "Veikko")
    assert len(fight.waiting()) == 2
    with pytest.raises(AgainstTheRules, match="already acted"):
        fight.attack("Husk", "Veikko")


def test_damage_between_creatures_that_no_player_owns_just_lands(cast):
    fight = Fight.begun(cast)
    fight.add("Guide", ally=True, armor="1")
    fight.next()
    fight.attack("Husk", "Guide", 5)
    assert (fight.hp("Guide"), fight.waiting()) == (16, [])


def test_a_hit_can_be_amended_rounds_later(cast):
    fight = Fight.begun(cast)
    hit = fight.attack("Veikko", "Husk", 5, 8)
    turn.finish_turn(by(cast.player), fight["Veikko"])
    for _ in range(3):
        fight.next()
    amended = corrections.amend(by(cast.gm), hit, {"amount": 2}, [fight["Husk"]])
    assert (fight.hp("Husk"), fight.clock, fight["Veikko"].actions) == (18, (2, "before"), 0)
    assert "anyway" not in told(amended)
    corrections.undo(by(cast.gm), amended)
    assert fight.hp("Husk") == 12


def test_undoing_an_amendment_and_then_its_attack_gives_the_turn_back(cast):
    fight = Fight.begun(cast)
    before = cast.state()
    hit = fight.attack("Veikko", "Husk", 5, 8)
    corrections.undo(by(cast.gm), corrections.amend(by(cast.gm), hit, {"amount": 2}))
    corrections.undo(by(cast.gm), hit)
    assert cast.state() == before


def test_a_miss_stays_a_miss_when_it_is_amended_after_the_foe_fell(cast):
    fight = Fight.begun(cast)
    missed = fight.attack("Veikko", "Husk", 19)
    harm.deal_damage(by(cast.gm), [fight["Husk"].body], "99")
    assert "misses" in told(corrections.amend(by(cast.gm), missed, {"modifier": 1})).splitlines()[0]


def test_the_gms_damage_to_a_foe_can_be_amended(cast):
    fight, gm = Fight.begun(cast), Visitor(cast.gm)
    entry = harm.deal_damage(by(cast.gm), [fight["Husk"].body], "9")
    gm.send("campaigns:amend", entry, **submitted(gm.text("campaigns:amend", entry), amount=4))
    assert fight.hp("Husk") == 16


def test_a_foes_dice_fall_the_same_while_a_player_types_their_own(cast):
    fight = attacked(cast, Attack("Touch", damage="d100"))

    def damage():
        with transaction.atomic():
            text = told(fight.defend(19, own_dice=True))
            transaction.set_rollback(True)
        return text

    assert damage() == damage() == damage()
