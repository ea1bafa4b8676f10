import re

import pytest

from campaigns.actions import campaign, corrections, membership
from encounters.actions import marshalling, preparing, running, turn
from engine import access
from engine.log.reversal import InTheWay
from rules.abilities import Ability
from rules.attacks import Attack
from rules.edge import Edge
from rules.turns import Phase
from sheets.actions import ability_tests, harm
from tests.cast import Visitor, by, change, told
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.notices.lists import listed


@pytest.mark.parametrize(
    ("standing", "reach", "rolled"),
    [
        ("parry", "melee", "parries"),
        ("parry", "ranged", "dodges"),
        ("dodge", "melee", "dodges"),
        ("better", "melee", "parries"),
    ],
)
def test_a_standing_defence_answers_at_once(cast, standing, reach, rolled):
    player = Visitor(cast.player)
    form = submitted(player.text("sheets:edit", cast.veikko, "defence"), standing_defence=standing)
    player.send("sheets:edit", cast.veikko, "defence", **form)
    fight = Fight.begun(cast, Attack("Hit", reach, "d6", takes_several=True))
    fight.next()
    assert f"Veikko {rolled} Husk’s Hit Standing defence" in told(
        fight.attack("Husk", "Veikko, Ansa", 5)
    )
    assert [str(defence.target) for defence in fight.waiting()] == ["Ansa"]


def test_an_attackers_advantage_does_not_pass_to_a_standing_defence(cast):
    change(cast.ansa, standing_defence="dodge")
    fight = Fight.begun(cast)
    fight.attack("Veikko", "Ansa", 19, 5, 15, 3, edge=Edge.ADVANTAGE)
    assert fight.hp("Ansa") == 9


def self_advancing(cast):
    fight = Fight(cast)
    fight.add("Husk")
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"advances_itself": True})
    running.start(by(cast.gm), fight.encounter, [cast.veikko, cast.ansa])
    for name in ("Veikko", "Ansa"):
        assert fight.clock == (0, "initiative")
        running.roll_initiative(by(cast.gm, 5), [fight[name]])
    return fight


def test_a_fight_advances_when_everyone_in_the_phase_is_done_and_no_roll_waits(cast):
    fight = self_advancing(cast)
    fight.attack("Veikko", "Husk", 19, using="unarmed")
    assert fight.clock == (1, "before")
    turn.finish_turn(by(cast.second), fight["Ansa"])
    fight.attack("Husk", "Veikko")
    assert fight.clock == (1, "opposition")
    fight.defend(2)
    assert fight.clock == (2, "before")


def test_only_a_gm_undoes_an_advance_and_it_then_stays_undone(cast):
    fight = self_advancing(cast)
    fight.add("Afterglow", hidden=True)
    marshalling.put_in_phase(by(cast.gm), fight["Afterglow"], Phase.BEFORE)
    turn.finish_turn(by(cast.player), fight["Veikko"])
    turn.finish_turn(by(cast.second), fight["Ansa"])
    advance = cast.last_entry()
    assert (fight.clock, access.controls(cast.second, advance)) == ((1, "opposition"), {"star"})
    corrections.undo(by(cast.gm), advance)
    marshalling.put_in_lane(by(cast.gm), fight["Afterglow"], 7)
    assert fight.clock == (1, "before")


def with_all_in_the_way(correct):
    with pytest.raises(InTheWay) as in_the_way:
        correct(())
    return correct([each.public_id for each in in_the_way.value.entries])


def test_undoing_an_attack_after_end_turn_gives_the_turn_back(cast):
    fight = self_advancing(cast)
    marshalling.put_in_lane(by(cast.gm), fight["Veikko"], fight["Husk"].lane)
    turn.finish_turn(by(cast.second), fight["Ansa"])
    miss = fight.attack("Veikko", "Husk", 19, using="unarmed")
    turn.finish_turn(by(cast.player), fight["Veikko"])
    assert fight.clock == (1, "opposition")
    with_all_in_the_way(lambda also: corrections.undo(by(cast.gm), miss, also))
    assert fight.clock == (1, "before")
    assert not fight["Veikko"].turn.why_not_act()


def test_a_burning_foe_that_amend_brings_back_still_burns_that_round(cast):
    fight = self_advancing(cast)
    harm.start_ongoing(by(cast.gm), fight["Husk"].foe, "Burning")
    blow = harm.deal_damage(by(cast.gm), [fight["Husk"].foe], "20")
    turn.finish_turn(by(cast.player), fight["Veikko"])
    turn.finish_turn(by(cast.second), fight["Ansa"])
    assert fight.clock == (1, "opposition")
    with_all_in_the_way(
        lambda also: corrections.amend(by(cast.gm), blow, {"amount": 2}, None, also)
    )
    assert fight.clock == (1, "opposition")
    assert 14 <= fight.hp("Husk") <= 17


def test_the_home_page_lists_what_waits_across_campaigns_with_links_to_it(cast):
    fight = Fight.begun(cast)
    fight.attack("Husk", "Veikko", anyway=True)
    elsewhere = campaign.found(cast.outsider, "Elsewhere")
    runa = cast.character(membership.join(cast.player.user, elsewhere.campaign), "Runa")
    ability_tests.call_test(by(elsewhere), [runa], Ability.WIS)
    player = Visitor(cast.player)
    notices = re.findall(
        r'href="([^"#]+)#([^"]+)">\s*<strong>([^<]+)', player.text("campaigns:home")
    )
    assert [text for *_, text in notices] == [
        "Veikko must defend against Husk’s Claws",
        "Runa is called to a WIS test",
        "It is the turn of Veikko",
    ]
    for page, anchor, _ in notices:
        assert f'id="{anchor}"' in player.get(page).text
    assert listed(cast.second) == listed(cast.gm) == []
    fight.next()
    fight.add("Wolf")
    assert listed(cast.gm) == ["Ambush waits for you"]


@pytest.mark.parametrize("ansas_initiative", [5, 15])
def test_a_phase_does_not_wait_for_someone_who_falls_by_their_sheet(cast, ansas_initiative):
    fight = Fight(cast)
    fight.add("Husk")
    fight.start((5, ansas_initiative))
    change(fight.encounter, advances_itself=True)
    if ansas_initiative == 5:
        turn.finish_turn(by(cast.second), fight["Ansa"])
    harm.deal_damage(by(cast.gm), [cast.veikko], "15")
    assert fight.clock == (1, "opposition")
