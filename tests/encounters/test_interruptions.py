"""A fight goes on when people act at once, someone leaves, or the server dies."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.refusals import Refused
from encounters.actions import attacks, marshalling, running
from rules.hindrances import Hindrance
from rules.turns import ROUND, Phase
from sheets.actions import characters, harm
from tests.campaigns.test_stream import connect
from tests.cast import Visitor, by, change, element, fresh, told, url
from tests.encounters.fight import Fight
from tests.server import Server


def together(*steps):
    """Run the steps at once, and count those that were not refused."""

    def run(step):
        try:
            return bool(step())
        except Refused:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(steps)) as pool:
        return sum(pool.map(run, steps))


@pytest.mark.parametrize("phase", range(3))
@pytest.mark.parametrize("event", ["add", "remove", "defeat", "latecomer"])
def test_the_round_goes_on_whatever_happens_in_each_phase(cast, phase, event):
    fight = Fight.begun(cast)
    for _ in range(phase):
        fight.next()
    acting = fight[("Veikko", "Husk", "Ansa")[phase]]
    if event == "add":
        fight.add("Wolf")
        assert fight["Wolf"].turn.is_now == (phase == 1)
    elif event == "remove":
        marshalling.remove_combatant(by(cast.gm), acting)
        assert acting not in fight.encounter.present()
    elif event == "defeat":
        harm.deal_damage(by(cast.gm), [acting.body], "99")
        assert fresh(acting).turn.why_not_act() == "is down"
    else:
        marshalling.join_fight(by(cast.gm), fight.encounter, [cast.character(cast.player, "Oru")])
        running.roll_initiative(by(cast.player, 3), [fight["Oru"]])
        assert fight["Oru"].turn.is_now == (phase == 0)
    assert fight.clock == (1, ROUND[phase])
    fight.next()
    assert fight.clock == [(1, "opposition"), (1, "after"), (2, "before")][phase]
    assert "Ambush" in Visitor(cast.gm).text("encounters:screen", cast.campaign)


@pytest.mark.parametrize("event", ["dies", "leaves", "deleted"])
def test_a_defence_is_void_once_its_target_is_gone(cast, event):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    (defence,) = fight.waiting()
    if event == "dies":
        change(cast.veikko, hp=0, fate="dead")
    elif event == "leaves":
        marshalling.remove_combatant(by(cast.gm), fight["Veikko"])
    else:
        characters.delete_character(by(cast.player), cast.veikko)
    assert "Waiting for" not in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    with pytest.raises(Refused, match="no longer in the fight"):
        attacks.defend(by(cast.gm), defence)


def test_a_target_who_falls_while_a_defence_waits_takes_the_hit_without_a_test(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    change(cast.veikko, hp=0)
    assert "They cannot defend" in told(fight.defend(3))


def test_a_character_deleted_mid_fight_comes_back_where_they_were(cast):
    fight = Fight.begun(cast)
    characters.delete_character(by(cast.player), cast.veikko)
    fight.next()
    assert "Veikko" not in element(
        Visitor(cast.second).text("sheets:sheet", cast.ansa), 'id="sheet"'
    )
    characters.restore_character(by(cast.player), cast.veikko.pk)
    assert fight["Veikko"] in fight.encounter.present()


def test_two_gms_press_next_phase_together_and_it_advances_once(shared_cast):
    fight = Fight.begun(shared_cast)
    encounter = fight.encounter
    press = lambda: running.next_phase(by(shared_cast.gm), encounter, 1, Phase.BEFORE)  # noqa: E731
    assert (together(press, press), fight.clock) == (1, (1, "opposition"))


def test_the_player_and_the_gm_answer_one_defence_together_and_it_resolves_once(shared_cast):
    fight = Fight.begun(shared_cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    (defence,) = fight.waiting()
    answers = [
        lambda m=m: attacks.defend(by(m, 19, 4), defence)
        for m in (shared_cast.gm, shared_cast.player)
    ]
    assert (together(*answers), fight.hp("Veikko")) == (1, 8)


def test_a_fight_survives_the_server_being_killed_mid_round(shared_cast):
    fight = Fight.begun(shared_cast)
    fight.next()
    husk = fight["Husk"]
    with Server() as server, connect(server, shared_cast.gm) as gm:
        gm.post(
            url("encounters:attack", husk, husk.foe.attack_choices[0].key),
            data={"targets": str(fight["Veikko"].pk)},
        )
        server.kill()
        server.start()
        assert (
            "Veikko</strong> must defend"
            in gm.get(url("encounters:screen", shared_cast.campaign)).text
        )
        assert gm.post(url("encounters:defend", fight.waiting()[0])).status_code == 200
    assert (fight.clock, fight.waiting()) == ((1, "opposition"), [])


def test_someone_taken_out_of_a_fight_rolls_ammunition_and_sheds_timed_hindrances(cast):
    arrows, fight = cast.item(cast.veikko, "Arrows", usage_die=8, fired=True), Fight.begun(cast)
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.STUCK, 2)
    marshalling.remove_combatant(by(cast.gm, 1), fight["Veikko"])
    assert (fresh(arrows).usage_die, fresh(cast.veikko).hindered) == (6, {})


def test_a_character_restored_after_a_pause_is_still_in_the_fight(cast):
    fight = Fight.begun(cast)
    characters.delete_character(by(cast.player), cast.veikko)
    running.pause(by(cast.gm), fight.encounter)
    running.resume(by(cast.gm), fight.encounter)
    characters.restore_character(by(cast.player), cast.veikko.pk)
    assert "Your turn" in Visitor(cast.player).text("sheets:sheet", cast.veikko)
