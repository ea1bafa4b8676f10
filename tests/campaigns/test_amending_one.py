"""A correction changes what it says and no more, and says so beforehand."""

import re

import pytest

from campaigns.actions import corrections
from encounters.actions import opposition
from engine.log import rendering
from rules.abilities import Ability
from rules.attacks import Attack
from rules.rests import Rest
from sheets.actions import ability_tests, characters, harm, rests
from sheets.models import Call
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight, attacked
from tests.forms import submitted


@pytest.fixture
def four(cast):
    return [cast.veikko, cast.ansa, *(cast.character(cast.player, n) for n in ("Oru", "Ilse"))]


def group_test(cast, party):
    ability_tests.call_test(by(cast.gm), party, Ability.DEX, is_group=True)
    return list(Call.objects.filter(campaign=cast.campaign))


def states(calls):
    return [fresh(call).state for call in calls]


def html(entry, viewer):
    return rendering.render([fresh(entry)], viewer)


def test_one_of_four_rolls_is_amended_alone_after_a_preview(cast, four):
    calls, gm = group_test(cast, four), Visitor(cast.gm)
    rolled = ability_tests.answer_tests(by(cast.gm, 11, 11, 11, 11), calls)
    choices = dict(re.findall(r'\?part=([^"]*)">([^<]+)', gm.text("campaigns:amend", rolled)))
    assert list(choices.values()) == [f"{each} fails DEX 10" for each in four] + ["All of them"]

    ansa = str(calls[1].pk)
    preview = gm.text("campaigns:amend", rolled, preview="", part=ansa, modifier=1)
    assert re.findall(r"<(del|ins)>(.*?) <", preview) == [
        ("del", "Ansa fails DEX 10"),
        ("del", "The group fails DEX"),
        ("ins", "Ansa passes DEX 11"),
        ("ins", "The group fails DEX"),
    ]
    assert states(calls) == ["failed"] * 4

    form = submitted(gm.text("campaigns:amend", rolled, part=ansa), modifier=1)
    gm.post(f"/entries/{rolled.public_id}/amend/?part={ansa}", form)
    assert states(calls) == ["failed", "passed", "failed", "failed"]
    corrections.amend(by(cast.gm), cast.last_entry(), {"modifier": -1})
    assert states(calls) == ["failed"] * 4


def test_the_damage_of_a_miss_that_becomes_a_hit_falls_as_the_preview_showed(cast):
    fight, gm = Fight.begun(cast, hp="900"), Visitor(cast.gm)
    axe = change(cast.veikko.items.get(name="Axe"), damage="20d20")
    miss = fight.attack("Veikko", "Husk", 13, using=axe)
    form = submitted(gm.text("campaigns:amend", miss), modifier=1)
    preview = gm.text("campaigns:amend", miss, preview="", **form)
    gm.send("campaigns:amend", miss, **form)
    assert f"Husk is hit for {900 - fight.hp('Husk')} damage" in preview


@pytest.fixture
def two_hits(cast):
    """Two Husks hit Veikko in one entry, for 2 and for 5."""
    fight = Fight(cast)
    fight.add("Husk", 2, attack=Attack("Spit", reach="ranged", damage="d6"))
    fight.start()
    fight.next()
    change(cast.veikko, standing_defence="dodge")
    husks, veikko = [fight["Husk 1"], fight["Husk 2"]], fight["Veikko"]
    entry = opposition.attack_together(by(cast.gm, 11, 2, 11, 5), husks, [veikko, veikko])
    return entry, [part.key for part in corrections.amendment_of(entry, cast.gm).parts]


def test_one_hit_of_several_on_the_same_target_is_amended_alone(cast, two_hits):
    entry, (first, second) = two_hits
    entry = corrections.amend(by(cast.gm), entry, {"amount": 1}, part=second)
    assert fresh(cast.veikko).hp == 12 - 2 - 1
    corrections.amend(by(cast.gm), entry, {"modifier": 1}, part=first)
    assert fresh(cast.veikko).hp == 12 - 1


@pytest.mark.parametrize("is_from_an_old_release", [False, True])
def test_a_hit_keeps_its_die_when_the_one_before_misses(cast, two_hits, is_from_an_old_release):
    entry, (first, _) = two_hits
    if is_from_an_old_release:
        del entry.replay["adjustment"]["parts"]
        throws = [[first, *rest] for _, *rest in entry.replay["throws"]]
        entry = change(entry, replay=entry.replay | {"throws": throws})
    corrections.amend(by(cast.gm), entry, {"modifier": 1}, part=first)
    assert fresh(cast.veikko).hp == 12 - 5


def test_an_amended_amount_meets_armor_as_the_first_did(cast):
    change(cast.veikko, armor="1", hp=14, max_hp=14)
    entry = harm.deal_damage(by(cast.gm), [cast.veikko], "40", armor=True)
    amended = corrections.amend(by(cast.gm), entry, {"amount": 4})
    assert "takes 3 damage Set to 4 by the GM · Armor stops 1 · HP 14 → 11" in told(amended)


def test_an_old_releases_amount_was_past_armor_and_can_be_amended_again(cast):
    entry = harm.deal_damage(by(cast.gm), [cast.veikko], "9", armor=True)
    old = corrections.amend(by(cast.gm), entry, {"amount": 4})
    change(cast.veikko, armor="1")
    del old.replay["adjustment"]["parts"]
    corrections.amend(by(cast.gm), change(old, replay=old.replay), {"amount": 3})
    assert fresh(cast.veikko).hp == 10


def test_a_verdict_names_all_who_failed_and_is_struck_out_while_amended(cast, four):
    veikko, ansa, *rest = group_test(cast, four)
    own = ability_tests.answer_tests(by(cast.second, 11), [ansa])
    last = ability_tests.answer_tests(by(cast.gm, 2, 15, 15), [veikko, *rest])
    assert "Failed: Ansa, Oru, Ilse" in html(last, cast.player)

    amended = corrections.amend(by(cast.gm), own, {"modifier": 1})
    assert "The group passes DEX 2 of 4 passed · Failed: Oru, Ilse" in told(amended)
    assert "entry--outdated" in html(last, cast.player)
    assert "entry--outdated" not in html(amended, cast.player)
    assert "<span>Amended</span>" in html(own, cast.player)
    assert html(last, cast.player) in rendering.announcement(amended, cast.player)

    undo = corrections.undo(by(cast.gm), amended)
    assert "entry--outdated" not in html(last, cast.player)
    assert "<span>Undone</span>" in html(amended, cast.player)
    assert html(last, cast.player) in rendering.announcement(undo, cast.player)


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (2, "undoes: Veikko rests in Light; Ansa rests in Light"),
        (4, "undoes: The group rests in Light (Veikko, Ansa, Oru, Ilse)"),
    ],
)
def test_undoing_a_partys_rest_names_the_party(cast, four, count, words):
    entry = rests.rest(by(cast.gm), four[:count], Rest.IN_LIGHT)
    assert words in told(corrections.undo(by(cast.gm), entry))


def test_choosing_a_standing_defence_rolls_the_one_that_waits(cast):
    fight = attacked(cast)
    characters.edit_character(by(cast.player, 18, 3), cast.veikko, {"standing_defence": "parry"})
    assert (fight.waiting(), fight.hp("Veikko")) == ([], 9)
    assert "fails to parry" in told(cast.last_entry())
