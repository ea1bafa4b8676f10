import pytest

from campaigns.actions import corrections
from campaigns.refusals import Gone, Refused
from encounters.actions import preparing, running
from encounters.models import Encounter
from engine.log.reversal import InTheWay
from sheets.actions import characters
from sheets.models import Stash, StashedItem
from tests.cast import Visitor, by, fresh, told
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.world.things import carried, hide, place, reveal
from world.actions import loot
from world.models import Loot


def purses(cast):
    return [fresh(each).coins for each in (cast.veikko, cast.ansa, Stash.objects.get())]


def test_the_form_reads_coins_quantities_dice_and_looks(cast):
    page, gm = place(cast), Visitor(cast.gm)
    things = "3 x Rime shard\r\n\r\n- lamp oil Ud8\r\nBlack tooth | a dark pebble"
    gm.send("world:page_loot", page, coins="2D6x100", things=things)
    hoard = page.loot.get()
    assert hoard.contents == "2d6×100 coins, 3 × Rime shard, Lamp oil Ud8, Black tooth"
    tooth = hoard.things.last()
    assert (tooth.name, tooth.cost, tooth.truth.cost) == ("A dark pebble", "", "d4")
    form = submitted(gm.text("world:edit_loot_item", tooth), damage="d6", gm_note="Osk’s")
    gm.send("world:edit_loot_item", tooth, **form)
    assert (fresh(tooth).truth.damage, fresh(tooth).gm_note) == ("d6", "Osk’s")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"things": "Rope\nBell |"}, "Line 2: After the bar"),
        ({"things": "Rope\n" * 51}, "up to 50 things"),
        ({"coins": "d100x1000x1000"}, "invalid-feedback"),
    ],
)
def test_bad_loot_gets_a_message_and_changes_nothing(cast, typed, said):
    assert said in Visitor(cast.gm).send("world:page_loot", place(cast), **typed).text
    assert not Loot.objects.exists()


def test_coins_are_split_evenly_with_the_rest_to_the_stash(cast):
    hoard = hide(cast, place(cast, is_open=True), "Rope", coins="2d6")
    before = cast.state()
    entry = loot.reveal_loot(by(cast.gm, 3, 4), hoard)
    assert told(entry, cast.player) == (
        "The party finds 7 coins, Rope The ferry house · 3 coins each, and 1 coin to the stash"
    )
    assert purses(cast) == [3, 3, 1]
    with pytest.raises(Refused, match="already been revealed"):
        loot.reveal_loot(by(cast.gm), hoard)
    amended = corrections.amend(by(cast.gm), entry, {"amount": 10})
    assert purses(cast) == [5, 5, 0]
    for each in (amended, entry):
        corrections.undo(by(cast.gm), each)
    assert cast.state() == before


@pytest.mark.parametrize(("playing", "after"), [(1, [7, 0, 0]), (0, [0, 0, 7])])
def test_the_bench_has_no_share(cast, playing, after):
    characters.pick_party(by(cast.gm), [cast.veikko][:playing])
    loot.reveal_loot(by(cast.gm), hide(cast, place(cast), coins="7"))
    assert purses(cast) == after


def test_the_first_tap_wins_and_the_second_is_told_who(cast):
    axe, _ = reveal(cast, "Ice axe", "Rope")
    assert "Take Ice axe" in Visitor(cast.second).text("sheets:sheet", cast.ansa)
    Visitor(cast.player).send("world:claim_one", cast.veikko, axe)
    late = Visitor(cast.second).send("world:claim_one", cast.ansa, axe)
    assert "Veikko got Ice axe first." in late.text
    assert (carried(cast.veikko), carried(cast.ansa)) == (["Ice axe"], [])
    assert cast.veikko.items.get().damage == "d8"


def test_a_stack_is_claimed_one_at_a_time_and_the_rest_is_stashed(cast):
    (shards,) = reveal(cast, "4 x Rime shard")
    for _ in range(2):
        loot.claim_loot(by(cast.player), cast.veikko, shards, one=True)
    loot.stash_loot(by(cast.gm), shards.loot)
    assert carried(cast.veikko) == ["2 × Rime shard"]
    assert StashedItem.objects.get().full_name == "2 × Rime shard"
    assert "The first to tap" not in Visitor(cast.player).text("sheets:sheet", cast.veikko)


def test_hidden_loot_cannot_be_claimed_nor_hidden_again_from_under_a_claim(cast):
    hoard = hide(cast, place(cast), "Rope")
    with pytest.raises(Gone):
        loot.claim_loot(by(cast.player), cast.veikko, hoard.things.get())
    revealing = loot.reveal_loot(by(cast.gm), hoard)
    loot.claim_loot(by(cast.player), cast.veikko, hoard.things.get())
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), revealing)


def test_a_fights_loot_is_copied_with_it_and_waits_on_the_screen_after_it(cast):
    fight = Fight.begun(cast)
    hide(cast, fight.encounter, "Rope", coins="d6")
    running.end(by(cast.gm), fight.encounter)
    assert "Reveal the loot of Ambush" in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    preparing.duplicate_encounter(by(cast.gm), fight.encounter, "Again")
    assert Encounter.objects.get(name="Again").loot.get().contents == "d6 coins, Rope"
