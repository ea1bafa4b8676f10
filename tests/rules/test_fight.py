"""A fight as a plain value: whose turn it is, what each may do, and what creatures decide."""

from collections import Counter
from uuid import uuid4

import pytest

from rules import tactics
from rules.abilities import Ability
from rules.attacks import Attack, Guard
from rules.distance import Band
from rules.edge import Edge
from rules.fight import Fight
from rules.fighters import Choice, Fighter, Player
from rules.hindrances import Hindrance
from rules.turns import Phase, Turn, following, up_to_next

AXE = Choice(Attack("Axe", damage="d8"), ability=Ability.STR)
BITE, BOW = Choice(Attack("Bite", damage="d6")), Choice(Attack("Bow", "ranged", "d6"))
SCORES = dict(zip(Ability, range(8, 14), strict=True))


def hero(name="Ansa", hp=9, only_tests=None, **values):
    player = Player(SCORES, can_parry=True, only_tests=only_tests)
    values = {"phase": Phase.BEFORE, "lane": 3, "player": player, **values}
    return Fighter(uuid4(), name, hp, 9, with_party=True, is_creature=False, **values)


def foe(name="Husk", hp=5, **values):
    values = {"phase": Phase.OPPOSITION, "lane": 3, "choices": [BITE], **values}
    return Fighter(uuid4(), name, hp, 5, with_party=False, is_creature=True, **values)


def fight(*fighters, phase=Phase.BEFORE):
    for each in fighters:
        each.is_now = each.phase == phase
    return Fight(1, phase, list(fighters))


def test_a_round_runs_before_opposition_after_and_skips_only_the_partys_empty_phases():
    assert [following(3, phase) for phase in Phase] == [
        (4, "before"),
        (3, "opposition"),
        (3, "after"),
        (4, "before"),
    ]
    assert up_to_next(3, Phase.OPPOSITION, ()) == [(3, "after"), (4, "before"), (4, "opposition")]
    assert up_to_next(3, Phase.OPPOSITION, ["before"]) == [(3, "after"), (4, "before")]


def test_enemies_are_those_who_stand_in_sight_nearest_first():
    ansa, friend = hero(lane=4), hero("Oru")
    far, near = foe("Far", lane=1), foe("Near", lane=5)
    now = fight(ansa, friend, far, near, foe(hp=0), foe(hidden=True))
    assert (now.enemies_of(ansa), now.enemies_of(near)) == ([near, far], [ansa, friend])
    howl = Choice(Attack("Howl", "ranged", "d4", furthest="Nearby", on_all=True))
    assert (now.within_reach(ansa, howl), now.within_reach(near, howl)) == ([near], [ansa])


@pytest.mark.parametrize(
    ("phase", "fighters", "is_over"),
    [
        (Phase.INITIATIVE, [hero(), foe()], True),
        (Phase.INITIATIVE, [foe()], False),
        (Phase.BEFORE, [hero(), foe(actions=1)], False),
        (Phase.BEFORE, [hero(actions=1), foe()], False),
        (Phase.BEFORE, [hero(actions=1, moved=True), hero(done=True), foe()], True),
        (Phase.OPPOSITION, [hero(), foe(actions=1), foe(hidden=True)], True),
        (Phase.OPPOSITION, [hero(), foe(hp=0)], False),
        (Phase.AFTER, [hero(), foe()], True),
        (Phase.BEFORE, [hero(hindrances=[Hindrance.PARALYZED]), foe(hp=0)], False),
    ],
)
def test_when_a_phase_may_move_on_by_itself(phase, fighters, is_over):
    assert fight(*fighters, phase=phase).phase_is_over is is_over


def test_a_fight_is_decided_when_one_side_has_fallen_to_the_last():
    lineups = ([hero(), foe(hp=0)], [hero(), foe(hp=0), foe(hidden=True)], [hero()])
    assert [fight(*each).is_decided for each in lineups] == [True, False, False]


def test_only_a_defeated_enemy_is_no_target():
    ansa, salve = hero(is_now=True), Choice(Attack("Leech", damage="1", healing="1"))
    assert "already defeated" in ansa.why_not_at(AXE, foe(hp=0))
    assert [ansa.why_not_at(AXE, each) for each in (foe(hp=1), hero(hp=0))] == ["", ""]
    assert (ansa.harms(salve, foe()), ansa.harms(salve, hero())) == (True, False)
    assert foe().harms(salve, ansa)


def test_a_sweep_closes_in_on_the_nearest_and_must_reach_the_rest_from_there():
    ansa, near, far = hero(is_now=True, lane=4), foe("Near", lane=5), foe("Far", lane=2)
    sweep = Choice(Attack("Sweep", damage="d6", takes_several=True))
    assert ansa.closes_in_on(sweep, [far, near]) is near
    assert ansa.closes_in_on(Choice(sweep.attack, is_reaction=True), [near]) is None
    assert list(filter(None, ansa.objections(sweep, [far, near]))) == [
        "is Distant from Far, which Sweep does not reach"
    ]


def test_players_roll_every_test_and_the_helpless_are_hit_without_one():
    ansa, husk = hero(), foe(modifier=-2, hindrances=[Hindrance.IMPAIRED])
    test = ansa.attack_test(AXE, husk)
    assert (str(test), test.edge) == ("STR 6", Edge.ADVANTAGE)
    assert str(hero(only_tests=Ability.WIS).attack_test(AXE, foe())) == "WIS 11"
    paralyzed = foe(hindrances=[Hindrance.PARALYZED])
    assert husk.attack_test(BITE, ansa) is ansa.attack_test(AXE, paralyzed) is None
    assert hero(hp=0).defence_tests(BITE.attack, husk) == {}


@pytest.mark.parametrize(
    ("attack", "tests"),
    [
        (BITE.attack, {Guard.PARRY: "STR 8", Guard.DODGE: "DEX 9"}),
        (BOW.attack, {Guard.DODGE: "DEX 9"}),
        (Attack("Toll", resisted_by="CHA"), {Guard.RESIST: "CHA 13"}),
    ],
)
def test_the_defences_against_an_attack(attack, tests):
    assert {
        guard: str(test) for guard, test in hero().defence_tests(attack, foe()).items()
    } == tests


@pytest.mark.parametrize(
    ("lane", "choice", "expected"),
    [(4, BITE, "Bite"), (6, BITE, "step"), (1, BITE, "step"), (6, BOW, "Bow")],
)
def test_a_creature_attacks_if_it_can_and_otherwise_comes_closer(lane, choice, expected):
    ansa, husk = hero(), foe(lane=lane, choices=[choice])
    plan = tactics.plan(fight(ansa, husk, phase=Phase.OPPOSITION), husk, Counter())
    assert (plan.target, str(plan.choice or "step")) == (ansa, expected)


def test_a_creature_goes_for_the_nearest_however_hard_pressed():
    near, far, husk = hero(lane=4), hero("Veikko", lane=3), foe(lane=4)
    pressed = Counter({near.id: 3})
    assert (
        tactics.plan(fight(far, near, husk, phase=Phase.OPPOSITION), husk, pressed).target is near
    )


def test_a_creature_stays_put_once_it_has_shot_or_has_nobody_to_go_for():
    archer, husk = foe(lane=6, choices=[BOW], actions=1), foe()
    assert tactics.plan(fight(hero(), archer, phase=Phase.OPPOSITION), archer, Counter()) is None
    assert tactics.plan(fight(hero(hp=0), husk, phase=Phase.OPPOSITION), husk, Counter()) is None


def test_powers_are_used_in_turn_and_a_draining_bite_counts_as_an_attack():
    powers = [Attack(name, "", resisted_by="WIS") for name in "ABC"]
    picked = [tactics.pick_attack(powers, Band.CLOSE, Turn(True, 5), n) for n in (2, 4, 6, 8)]
    assert [each.name for each in picked] == list("ABCA")
    leech = Attack("Leech", damage="d4", healing="d4")
    assert tactics.pick_attack([leech], Band.CLOSE, Turn(True, 5)) == leech
