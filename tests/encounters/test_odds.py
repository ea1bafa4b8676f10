from dataclasses import replace

import pytest

from encounters import snapshots
from encounters.actions import attacks, opposition, preparing, running, turn
from encounters.models import Combatant
from engine.log.intent import Intent
from rules import odds
from rules.attacks import Attack
from rules.hindrances import Hindrance
from rules.recall import Recall
from rules.rollers import RandomRoller
from rules.skirmish import Skirmish
from rules.turns import Phase
from sheets.actions import companions
from tests.cast import Visitor, by, change, fresh
from tests.encounters.fight import Fight


def test_they_are_always_the_same_and_within_their_margin_of_the_worked_example(cast):
    change(cast.ansa, benched=True)
    change(cast.veikko, strength=12, dexterity=12, hp=6, max_hp=6)
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d6")
    fight = Fight(cast)
    fight.add("Wolf", hp="6")
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"uses_distance": False})
    found = odds.of(snapshots.of(fight.encounter))
    assert abs(found.wins - 0.6866) <= found.margin < 0.02
    assert found.falls == (("Veikko", pytest.approx(1 - found.wins)),)
    assert f"The party wins {found.wins:.0%}" in Visitor(cast.gm).text(
        "encounters:odds", fight.encounter
    )


def test_a_fight_that_nobody_can_win_is_undecided(cast):
    fight = Fight(cast)
    fight.add("Rock", attack=Attack("Loom", damage="0"), armor="99")
    found = odds.of(snapshots.of(fight.encounter), plays=3)
    assert (found.undecided, found.word) == (1, "endless")


def play_for_real(fight, roller):
    """As a table would that made the simulation's choices."""

    def how():
        return Intent(fight.gm, roller)

    def state():
        return Skirmish(snapshots.of(fight.encounter), None)

    running.roll_initiative(how(), [c for c in fight.encounter.present() if c.character])
    while not (state().is_won or state().is_lost):
        encounter = fight.encounter
        running.next_phase(how(), encounter, encounter.round, Phase(encounter.phase))
        for place, fighter in enumerate(state().fight.fighters):
            if not (fighter.is_now and fighter.player):
                continue
            row = Combatant.objects.get(pk=fighter.id)
            if Hindrance.PRONE in fighter.hindrances and fighter.may_act:
                turn.stand_up(how(), row)
            while move := (now := state()).next_move(now.everyone[place]):
                target, choice = Combatant.objects.get(pk=now.everyone[move[0]].id), move[1]
                if choice:
                    attacks.attack(how(), row, choice.key, [target])
                else:
                    turn.move(how(), row, 1 if target.lane > fresh(row).lane else -1)
        if state().fight.creatures_to_act:
            opposition.foes_act(how(), encounter)
    return state()


def ending(play):
    return play.fight.round, [
        (f.name, f.hp, f.lane, set(f.hindrances), f.condition.corruption) for f in play.everyone
    ]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.deep) for n in (1, 2))])
def test_a_simulated_fight_and_a_real_one_end_alike_with_the_same_dice(cast, seed):
    if seed % 2:
        cast.house_rules(armor="pool")
    for character in (cast.veikko, cast.ansa):
        change(character, standing_defence="better", hp=20, max_hp=20, armor="d2")
    axe = {"damage": "d8", "ongoing": "Bleeding", "held": True, "can_parry": True}
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", **axe)
    cast.item(cast.ansa, "Sling", kind="weapon", reach="ranged", damage="d6", furthest="Nearby")
    hound = {"name": "Hound", "max_hp": 5, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(cast.second), cast.ansa, hound)
    fight = Fight(cast)
    fight.add("Husk", 2, Attack("Claws", damage="d6", corruption="d4", hindrance="Prone"), hp="9")
    wail = Attack("Wail", "ranged", "d4", resisted_by="WIS", on_all=True)
    hexed = {"does": "-2 to attacks for 2 rounds", "does_to": "enemy"}
    fight.add("Wight", attack=Attack(**vars(wail) | hexed), hp="8", armor="1")
    change(fight["Wight"], lane=6)
    simulated = Skirmish(snapshots.of(fight.encounter), RandomRoller(seed)).play()
    running.start(by(cast.gm), fight.encounter, [cast.veikko, cast.ansa])
    assert ending(play_for_real(fight, RandomRoller(seed))) == ending(simulated)


def test_what_is_recalled_from_earlier_plays_changes_no_later_one(cast):
    for character in (cast.veikko, cast.ansa):
        change(character, hp=20, max_hp=20, armor="d2")
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8", held=True)
    cast.item(cast.ansa, "Sling", kind="weapon", reach="ranged", damage="d6", furthest="Nearby")
    fight = Fight(cast)
    fight.add("Husk", 3, Attack("Claws", damage="d6", corruption="d4", hindrance="Prone"), hp="9")
    hexed = Attack("Hex", "ranged", "d4", does="-2 to attacks for 2 rounds", does_to="enemy")
    fight.add("Wight", attack=hexed, hp="8", armor="1")
    change(fight["Wight"], lane=7)
    seasoned = snapshots.of(fight.encounter)

    class Forgetful(Recall):
        def answer(self, key, rule, *arguments):
            return rule(*arguments)

        def roll(self, key, roller, rule, *arguments):
            return rule(*arguments, roller)

    plain = replace(seasoned, recall=Forgetful())
    for seed in range(100):
        plays = [Skirmish(each, RandomRoller(seed)).play() for each in (seasoned, plain)]
        assert ending(plays[0]) == ending(plays[1])
