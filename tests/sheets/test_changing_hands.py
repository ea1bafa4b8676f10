"""A thing stays itself, whoever has it."""

import contextlib
import io
import random
from collections import Counter

import pytest

from archive.transfer import campaign as campaign_file
from archive.transfer.formats import CAMPAIGN, check_and_upgrade
from campaigns.actions import corrections
from campaigns.models import Change
from campaigns.refusals import AgainstTheRules, Refused
from engine.log.intent import Intent
from rules.rollers import RandomRoller
from sheets.actions import gear, stash, using
from sheets.models import Character, Item, StashedItem
from tests.cast import Visitor, by, change, corruption_of, fresh, told
from tests.forms import submitted


def add(character, name, usage_die=None):
    gear.add_by_name(by(character.owner), character, name, usage_die)
    return character.items.order_by("position").last()


def through_the_stash(item, to):
    stash.put_in_stash(by(fresh(item).character.owner), item)
    stash.take_from_stash(by(to.owner), to, StashedItem.objects.get())
    return to.items.order_by("position").last()


def shoot(weapon, **options):
    return using.use_item(by(fresh(weapon).character.owner, 19, **options), weapon)


@pytest.fixture
def bow_and_darts(cast):
    darts = cast.item(cast.veikko, "Bone darts", usage_die=8)
    return cast.item(cast.veikko, "Bow", kind="weapon", reach="ranged", ammunition=darts), darts


@pytest.mark.parametrize("order", [1, -1])
def test_a_bow_given_with_its_ammunition_still_fires_it(cast, bow_and_darts, order):
    bow, darts = bow_and_darts
    for item in bow_and_darts[::order]:
        gear.give_item(by(cast.player), item, cast.ansa)
    shoot(bow)
    assert (fresh(darts).fired, fresh(bow).ammunition) == (True, darts)


def test_a_bow_and_its_ammunition_find_each_other_after_the_stash(cast, bow_and_darts):
    darts, bow = (through_the_stash(item, cast.ansa) for item in bow_and_darts[::-1])
    shoot(bow)
    assert fresh(darts).fired


def test_a_sling_whose_stones_were_dropped_is_stopped(cast):
    sling = add(cast.veikko, "Sling")
    gear.drop_item(by(cast.player), add(cast.veikko, "Stones"))
    with pytest.raises(AgainstTheRules, match="has no Stones left"):
        shoot(sling)
    assert "Done anyway" in told(shoot(sling, anyway=True))


def test_new_bolts_are_fired_beside_used_up_ones(cast):
    crossbow = add(cast.veikko, "Crossbow")
    change(add(cast.veikko, "Bolts"), usage_die=0)
    new = add(cast.veikko, "bolts", 8)
    shoot(crossbow)
    assert fresh(new).fired


def test_two_bows_fire_from_one_bundle_so_that_the_kind_rolls_once(cast):
    for n in "12":
        arrows = change(cast.item(cast.veikko, n, usage_die=8), name="Arrows")
        shoot(cast.item(cast.veikko, f"Bow {n}", kind="weapon", reach="ranged", ammunition=arrows))
    assert cast.veikko.items.filter(fired=True).count() == 1


def test_ammunition_is_named_in_the_form_and_follows_a_rename(cast, bow_and_darts):
    (bow, darts), player = bow_and_darts, Visitor(cast.player)

    def name_ammunition(typed):
        opened = player.text("sheets:edit_item", bow)
        player.send("sheets:edit_item", bow, **submitted(opened, fires=typed))
        return fresh(bow).ammunition, fresh(bow).why_not_use

    gear.edit_item(by(cast.player), darts, {"name": "Hunter’s darts"})
    assert fresh(bow).ammunition_name == "Hunter’s darts"
    assert name_ammunition("Quills") == (None, "has no Quills left")
    assert name_ammunition("hunter's darts Ud8") == (darts, "")
    assert name_ammunition("") == (None, "")


def test_thrown_weapons_stay_their_own_ammunition(cast):
    javelins = cast.item(cast.veikko, "Javelins", kind="weapon", reach="ranged", usage_die=6)
    gear.edit_item(by(cast.player), javelins, {"fires": "Javelins"})
    javelins = through_the_stash(javelins, cast.ansa)
    shoot(javelins)
    assert (fresh(javelins).fired, fresh(javelins).ammunition) == (True, javelins)


def test_a_bond_is_paid_for_once_by_each_character(cast):
    tooth = cast.item(cast.veikko, "Tooth", binding_cost="2")
    using.bind(by(cast.player), tooth)
    tooth = through_the_stash(tooth, cast.ansa)
    assert not tooth.bound
    using.bind(by(cast.second), tooth)
    gear.give_item(by(cast.second), tooth, cast.veikko)
    assert fresh(tooth).bound
    assert through_the_stash(tooth, cast.ansa).bound
    assert corruption_of(cast.veikko) == corruption_of(cast.ansa) == (0, 2, 0)


def test_bonds_outlast_an_export(cast):
    tooth = cast.item(cast.veikko, "Tooth", binding_cost="2")
    using.bind(by(cast.player), tooth)
    gear.give_item(by(cast.player), tooth, cast.ansa)
    file = io.BytesIO()
    campaign_file.write(cast.gm, file)
    copy = campaign_file.read(io.BytesIO(file.getvalue()), cast.outsider)
    tooth = Item.objects.get(campaign=copy)
    veikko = Character.objects.get(campaign=copy, name="Veikko")
    gear.give_item(by(cast.outsider.seats.get()), tooth, veikko)
    assert fresh(tooth).bound


def test_an_older_export_learns_from_its_library_what_a_weapon_takes():
    rows = {"sheets.equipment": {"1": {"name": "Sling", "fires": "Stones"}}}
    rows["sheets.stasheditem"] = {"2": {"name": "sling"}}
    check_and_upgrade({"format": CAMPAIGN, "version": 1, "rows": rows}, CAMPAIGN)
    assert rows["sheets.stasheditem"]["2"]["fires"] == "Stones"


def test_a_drop_logged_before_weapons_named_their_ammunition_is_undone(cast, bow_and_darts):
    bow, darts = bow_and_darts
    dropped = gear.drop_item(by(cast.player), bow)
    logged = dropped.changes.get(row=bow.pk)
    before = {name: v for name, v in logged.before.items() if name not in ("fires", "bonded")}
    Change.objects.filter(pk=logged.pk).update(before=before)
    corrections.undo(by(cast.gm), dropped)
    gear.drop_item(by(cast.player), darts)
    assert fresh(bow).why_not_use == "has no Bone darts left"


def test_a_used_up_thing_says_so_in_the_stash(cast):
    stash.put_in_stash(by(cast.player), cast.item(cast.veikko, "Oil", usage_die=0))
    assert "Oil <small>used up" in Visitor(cast.player).text("campaigns:table", cast.campaign)


def test_given_armor_is_worn_and_armor_taken_off_says_that_it_stops_nothing(cast):
    coat = cast.item(cast.veikko, "Coat", armor="2")
    assert "not worn, so it stops nothing" in Visitor(cast.gm).text("sheets:sheet", cast.veikko)
    gear.give_item(by(cast.player), coat, cast.ansa)
    assert fresh(cast.ansa).armor_shown == "2"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Short bow d6", ("Short bow", "weapon", "ranged", "d6", False, "Arrows")),
        ("Longsword (1D8+1)", ("Longsword", "weapon", "melee", "d8+1", True, "")),
        ("ice axe d10", ("Ice axe", "weapon", "melee", "d10", True, "")),
        ("Spear d8 (two-handed)", ("Spear", "weapon", "melee", "d8", True, "")),
        ("Bow", ("Bow", "weapon", "ranged", "d6", False, "Arrows")),
        ("Tonic d6", ("Tonic d6", "gear", "", "", False, "")),
    ],
)
def test_dice_typed_after_a_name_make_a_weapon_or_get_a_hint(cast, typed, expected):
    player = Visitor(cast.player)
    player.send("sheets:quick_add", cast.veikko, name=typed)
    fields = ("name", "kind", "reach", "damage", "can_parry", "fires")
    assert cast.veikko.items.values_list(*fields).get() == expected
    has_hint = "does nothing yet" in player.text("sheets:item", cast.veikko.items.get())
    assert has_hint == (expected[1] == "gear")


@pytest.mark.parametrize(("reach", "parries"), [("melee", True), ("ranged", False)])
def test_a_new_weapon_parries_only_in_melee(cast, reach, parries):
    player = Visitor(cast.player)
    opened = player.text("sheets:add_item", cast.veikko, "weapon")
    player.send(
        "sheets:add_item", cast.veikko, "weapon", **submitted(opened, name="X", reach=reach)
    )
    assert cast.veikko.items.get().can_parry == parries


def as_they_are(bonds):
    """Each thing by its notes. Only being taken up may differ after a move."""
    things = [*Item.objects.all(), *StashedItem.objects.all()]
    for item in Item.objects.all():
        assert item.bound == ((item.notes, item.character_id) in bonds)
        assert item.ammunition is None or item.ammunition.character == item.character
        if item.notes.startswith("bow"):
            loaded = item.character.items.filter(name="Arrows", usage_die__gt=0).exists()
            assert (item.why_not_use == "") == loaded
    return {thing.notes: thing.description | {"held": None} for thing in things}


@pytest.mark.parametrize("seed", range(3))
def test_in_a_random_game_giving_stashing_and_taking_back_lose_nothing(cast, seed):
    chance, roller, party = random.Random(seed), RandomRoller(seed), [cast.veikko, cast.ansa]
    for n, character in enumerate(party):
        arrows = cast.item(character, "Arrows", usage_die=4, notes=f"arrows {n}")
        cast.item(character, "Bow", kind="weapon", ammunition=arrows, notes=f"bow {n}")
        cast.item(character, "Tooth", binding_cost="1", uses_per_rest=9, notes=f"tooth {n}")
    first, entries, bonds, played = cast.state(), [], set(), Counter()
    moves = (gear.give_item, stash.put_in_stash, stash.take_from_stash)
    for _ in range(50):
        things = [*Item.objects.all(), *StashedItem.objects.all()]
        thing, someone = chance.choice(sorted(things, key=lambda t: t.notes)), chance.choice(party)
        use = using.roll_ammunition if thing.usage_die else using.use_item
        if thing.binding_cost and chance.random() < 0.7:
            use = using.bind
        action, *args = (
            chance.choice([(moves[0], thing, someone), (moves[1], thing), (use, thing)])
            if isinstance(thing, Item)
            else (moves[2], someone, thing)
        )
        before = as_they_are(bonds)
        with contextlib.suppress(Refused):
            entries.append(action(Intent(cast.gm, roller), *args))
            played[action] += 1
            if action is using.bind:
                assert (thing.notes, thing.character_id) not in bonds
                bonds.add((thing.notes, thing.character_id))
        if action in moves:
            assert as_they_are(bonds) == before
    assert all(played[action] for action in (*moves, using.bind))
    for entry in reversed(entries):
        corrections.undo(by(cast.gm), entry)
    assert cast.state() == first
