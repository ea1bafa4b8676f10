import pytest

from campaigns.actions import corrections
from campaigns.refusals import Refused
from encounters.actions import bestiary, marshalling, preparing, running
from encounters.models import Creature
from engine.log.reversal import InTheWay
from library.actions import remove_from_library
from rules.hindrances import Hindrance
from rules.turns import ROUND, Phase
from sheets.actions import characters, harm
from sheets.models import Call
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight
from tests.live.pages import Page
from tests.sheets.test_sheet import queries


def test_initiative_places_each_side_of_the_opposition(cast):
    fight = Fight.begun(cast)
    assert [fight[name].phase for name in ("Veikko", "Husk", "Ansa")] == list(ROUND)
    clocks = [fight.clock] + [(fight.next(), fight.clock)[1] for _ in range(3)]
    assert clocks == [(1, "before"), (1, "opposition"), (1, "after"), (2, "before")]


def test_four_husks_are_numbered_and_each_rolls_its_hp(cast):
    fight = Fight(cast)
    faces = " ".join("11223344")
    Visitor(cast.gm).send(
        "encounters:quick_add",
        fight.encounter,
        wanted="4 x husk",
        roll__own_dice="on",
        roll__given=faces,
    )
    assert [(str(c), c.body.hp) for c in fight.encounter.present()] == [
        (f"Husk {n}", 2 * n + 2) for n in (1, 2, 3, 4)
    ]


def test_an_empty_phase_is_skipped_but_never_the_oppositions(cast):
    fight = Fight(cast)
    fight.start(faces=(15, 15))
    assert fight.clock == (1, "opposition")
    fight.next(), fight.next()
    assert fight.clock == (2, "opposition")


def test_ongoing_damage_ticks_once_a_round_and_hindrances_run_out(cast):
    fight = Fight.begun(cast)
    harm.start_ongoing(by(cast.gm), cast.ansa, "Bleeding")
    harm.start_ongoing(by(cast.gm), cast.ansa, "Burning")
    harm.add_hindrance(by(cast.gm), fight["Husk"].body, Hindrance.STUCK, 1)
    fight.next()
    assert fight["Husk"].body.hindrances == ["Stuck"]
    assert "Husk is no longer Stuck" in told(fight.next(3, 2))
    assert (fight.hp("Ansa"), [o["source"] for o in fresh(cast.ansa).ongoing]) == (7, ["Bleeding"])
    marshalling.put_in_phase(by(cast.gm), fight["Ansa"], Phase.BEFORE)
    marshalling.put_in_phase(by(cast.gm), fight["Ansa"], Phase.AFTER)
    running.end(by(cast.gm), fight.encounter)
    assert (fight.hp("Ansa"), len(fresh(cast.ansa).ongoing)) == (7, 1)


def test_editing_or_deleting_a_bestiary_entry_leaves_its_foes_alone(cast):
    fight = Fight.begun(cast)
    bestiary.edit_creature(by(cast.gm), fight.creature, {"name": "Other", "armor": "9"})
    remove_from_library(by(cast.gm), fight.creature)
    fight.attack("Veikko", "Husk", 5, 4)
    assert fight.hp("Husk") == 16


def test_next_phase_warns_about_waiting_defences_and_keeps_them(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    assert "1 defence still waits" in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    fight.next()
    assert "dodges" in told(fight.defend(2))


def test_undo_does_not_cross_a_phase_change_that_stands(cast):
    fight = Fight.begun(cast)
    hit = fight.attack("Veikko", "Husk", 5, 4)
    phase_change = fight.next()
    with pytest.raises(InTheWay) as in_the_way:
        corrections.undo(by(cast.gm), hit)
    assert in_the_way.value.entries == [phase_change]
    corrections.undo(by(cast.gm), phase_change)
    corrections.undo(by(cast.gm), hit)
    assert (fight.clock, fight.hp("Husk")) == ((1, "before"), 20)


def test_ending_rolls_fired_ammunition_once_and_offers_the_table_to_the_fallen(cast):
    arrows, bolts = (cast.item(cast.veikko, name, usage_die=8) for name in ("Arrows", "Bolts"))
    bow = cast.item(
        cast.veikko, "Bow", kind="weapon", reach="ranged", damage="d6", ammunition=arrows
    )
    fight = Fight.begun(cast, hp="6")
    fight.attack("Husk", "Veikko", anyway=True)
    fight.attack("Veikko", "Husk", 19, using=bow)
    fight.attack("Veikko", "Husk", 5, 6, using=bow, anyway=True)
    change(cast.ansa, hp=0)
    entry = running.end(by(cast.gm, 2), fight.encounter)
    assert "1 round · Defeated: Husk · Fallen: Ansa" in told(entry)
    assert (fresh(arrows).usage_die, fresh(arrows).fired, fresh(bolts).usage_die) == (6, False, 8)
    assert (fresh(cast.ansa).fate, fresh(cast.veikko).fighting_in) == ("aided", None)
    assert not Call.objects.filter(state="open").exists()


def test_a_character_is_in_one_running_encounter_at_a_time(cast):
    first, second = Fight.begun(cast), Fight(cast, "Second front")
    with pytest.raises(Refused, match="Veikko is in Ambush"):
        second.start()
    pause = running.pause(by(cast.gm), first.encounter)
    second.start()
    with pytest.raises(Refused, match="Veikko is in Second front"):
        running.resume(by(cast.gm), first.encounter)
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), pause)
    running.end(by(cast.gm), second.encounter)
    running.resume(by(cast.gm), first.encounter)
    assert first["Veikko"].turn.is_now


def test_two_encounters_run_at_once(cast):
    first, second = Fight.begun(cast), Fight(cast, "Second front")
    oru = cast.character(cast.player, "Oru")
    running.start(by(cast.gm), second.encounter, [oru])
    screen = Visitor(cast.gm).text("encounters:screen", cast.campaign, fight=second.encounter.pk)
    assert ("Oru" in screen, "Husk</button>" in screen) == (True, False)
    assert first.clock == (1, "before")


def test_queries_are_the_same_for_2_foes_and_for_50(cast):
    fight = Fight.begun(cast)
    fight.add("Wolf")
    fight.attack("Husk", "Veikko", anyway=True)
    gm, player = Visitor(cast.gm), Visitor(cast.player)
    few = (
        queries(gm, "encounters:screen", cast.campaign),
        queries(player, "sheets:sheet", cast.veikko),
    )
    preparing.add_foes(by(cast.gm), fight.encounter, fight.creature, 48)
    for n in range(1, 6):
        fight.attack(f"Wolf {n}", "Veikko", anyway=True)
    assert (
        queries(gm, "encounters:screen", cast.campaign),
        queries(player, "sheets:sheet", cast.veikko),
    ) == few


def test_the_bestiary_starts_with_a_dozen_stand_ins(cast):
    assert Creature.objects.filter(stand_in=True).count() == 30


def test_a_prepared_encounter_is_discarded_and_brought_back_with_its_foes(cast):
    fight = Fight(cast)
    fight.add("Husk", 2)
    before, discarded = cast.state(), preparing.discard_encounter(by(cast.gm), fight.encounter)
    assert len(cast.state()) == len(before) - 5
    corrections.undo(by(cast.gm), discarded)
    assert cast.state() == before


def test_a_changed_modifier_refreshes_a_waiting_players_chances(cast):
    fight = Fight.begun(cast)
    fight.attack("Husk", "Veikko", anyway=True)
    sheet = Page(cast.player, "sheets:sheet", cast.veikko)
    bestiary.edit_foe(by(cast.gm), fight["Husk"].foe, {"modifier": -4})
    assert "Dodge · DEX 6 · 30%" in sheet.listen()


def test_someone_in_a_fight_keeps_their_card(cast):
    Fight.begun(cast)
    with pytest.raises(Refused, match="Ansa is in a fight"):
        characters.pick_party(by(cast.gm), [cast.veikko])
