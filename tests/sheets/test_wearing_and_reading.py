import re

import pytest

from campaigns.actions import corrections
from sheets import prefetch
from sheets.actions import gear, using
from sheets.describing import summary
from sheets.reading import Reader
from tests.cast import Visitor, by, change, fresh, told


def add(character, name, usage_die=None):
    gear.add_by_name(by(character.owner), character, name, usage_die)
    return character.items.order_by("position").last()


def test_a_second_parka_stays_off_a_shield_adds_and_two_of_a_name_count_once(cast):
    first, second, _ = (add(cast.veikko, n) for n in ("Fur parka", "Fur parka", "Hide shield"))
    assert (first.held, second.held, fresh(cast.veikko).armor_shown) == (True, False, "2")
    assert "Armor stays 2" in told(gear.wear(by(cast.player), second, on=True))


def test_wear_and_take_off_are_one_logged_tap_that_can_be_undone(cast):
    parka, player = add(cast.veikko, "Fur parka"), Visitor(cast.player)
    assert 'aria-label="Take off Fur parka"' in player.text("sheets:sheet", cast.veikko)
    player.send("sheets:take_off", parka)
    assert re.search("takes off Fur parka.*Armor 1 → 0", told(cast.last_entry()), re.S)
    corrections.undo(by(cast.player), cast.last_entry())
    assert fresh(cast.veikko).armor_shown == "1"


def test_a_charm_bears_only_on_whoever_has_put_it_on(cast):
    charm = cast.item(cast.veikko, "Charm", does="+1 to DEX")
    Visitor(cast.player).send("sheets:wear", charm)
    assert fresh(cast.veikko).test("DEX").modifier == 1
    gear.give_item(by(cast.player), charm, cast.ansa)
    assert [fresh(each).test("DEX").modifier for each in (cast.veikko, cast.ansa)] == [0, 0]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Leather armor 2", {"name": "Leather armor", "armor": "2", "can_parry": False}),
        ("Sealskin vest (armor 1)", {"name": "Sealskin vest", "armor": "1"}),
        ("Chain mail 3 (heavy)", {"name": "Chain mail", "armor": "3", "notes": "heavy"}),
        ("fur parka 2", {"name": "Fur parka", "armor": "2", "price": 15}),
        ("Shield", {"armor": "1", "can_parry": True}),
        ("Spear d8 (two-handed)", {"name": "Spear", "damage": "d8", "notes": "two-handed"}),
        *[
            (f"Spear {each}", {"name": "Spear", "damage": "d8", "notes": "two-handed"})
            for each in (
                *("(d8, two-handed)", "(two-handed, d8)", "(two-handed) d8", "d8 two-handed"),
                "d8 damage, two-handed",
            )
        ],
        ("Sword d6 + d4 (burning)", {"name": "Sword", "damage": "d6+d4", "notes": "burning"}),
        ("Staff (heals d4)", {"damage": "d6", "notes": "heals d4"}),
        ("Halberd d10", {"kind": "weapon", "damage": "d10"}),
        ("2 daggers d4", {"name": "Dagger", "damage": "d4", "quantity": 2}),
        ("Leather armor d4", {"name": "Leather armor", "armor": "d4"}),
        ("Leather armor: 2, stiff", {"name": "Leather armor", "armor": "2", "notes": "stiff"}),
        ("Spiked shield (d4 damage)", {"armor": "1", "notes": "d4 damage"}),
        ("Chain mail", {"armor": "1"}),
        ("Crossbow bolts", {"name": "Crossbow bolts", "usage_die": 6}),
        ("20 crossbow bolts", {"name": "Bolts", "quantity": 1, "usage_die": 6}),
        ("2 x Dagger d4", {"name": "Dagger", "damage": "d4", "quantity": 2}),
        ("Flask of lamp oil", {"name": "Flask of lamp oil", "provision": "light", "usage_die": 6}),
        ("20 arrows", {"name": "Arrows", "quantity": 1, "usage_die": 8}),
        *[
            (name, {"name": name, "kind": "gear", "armor": None})
            for name in ("Iron spike", "Balance", "Bag of mail", "Coat", "Map (torn)", "Room key 2")
        ],
    ],
)
def test_typed_gear_is_read(cast, typed, expected):
    values = Reader(cast.campaign).read(typed).values
    assert {name: values.get(name) for name in expected} == expected


def test_one_of_a_supply_with_a_usage_die_is_that_supply(cast):
    torch = Reader(cast.campaign).read("Torch", 8).values
    assert (torch["name"], torch["provision"], torch["usage_die"]) == ("Torches", "light", 8)


def test_a_feature_says_that_its_drawback_is_its_users(cast):
    assert "4d6 + its user has -2 to defences" in summary(
        add(cast.veikko, "Between the ribs").attack
    )


def test_a_bow_fires_from_a_quiver(cast):
    bow, quiver = add(cast.veikko, "Bow"), add(cast.veikko, "Quiver of arrows", 8)
    using.use_item(by(cast.player, 19), bow)
    assert (quiver.name, fresh(quiver).fired) == ("Quiver of arrows", True)


def test_the_reading_shows_first_and_tells_only_names_of_the_library(cast):
    def shown(typed):
        return Visitor(cast.player).text("sheets:suggest", cast.campaign, name=typed)

    assert "Adds Bow · a weapon · Ranged · DEX · d6 · uses Arrows" in shown("Bow")
    assert 'value="Hunting bow"' in shown("Bow")
    assert "From the library" not in shown("Map of the pass")
    assert 'value="Snowshoes"' in shown("snowshoos")
    assert "Adds Black tooth · as the library has Black tooth</p>" in shown("black tooth")
    assert cast.veikko.items.count() == 0


def test_only_what_can_be_done_is_offered(cast):
    player = Visitor(cast.player)
    patron = cast.item(cast.veikko, "Patron: the Drowned", kind="feature")
    cast.item(cast.veikko, "Hush", kind="feature", uses_per_rest=1)
    assert re.findall(r'aria-label="Use (.+?)"', player.text("sheets:sheet", cast.veikko)) == [
        "Hush"
    ]
    assert "Give</button>" in player.text("sheets:item", patron)
    change(cast.ansa, retired=True)
    assert "Give</button>" not in player.text("sheets:item", patron)


def test_a_full_supply_is_not_low(cast):
    add(cast.veikko, "Bandages")
    change(add(cast.veikko, "Torches"), usage_die=4)
    (card,) = prefetch.for_cards(cast.campaign, fresh(cast.veikko))
    assert [item.name for item in card.running_out] == ["Torches"]
    assert [item.name for item in cast.veikko.items.all() if item.is_running_out] == ["Torches"]
