"""Equipment and features, each as the fields of a library entry."""

from typing import Any

from rules.attacks import Reach, usual_weapon


def _melee(name: str, damage: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, **usual_weapon(Reach.MELEE), **more}


def _ranged(name: str, damage: str, fires: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, "fires": fires, **usual_weapon(Reach.RANGED), **more}


def _supply(name: str, size: int, **more: Any) -> dict[str, Any]:
    return {"name": name, "full_usage_die": size, **more}


def _feature(name: str, notes: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "kind": "feature", "notes": notes, **more}


# Defending against someone Blinded has advantage, so this helps with a defence that waits.
_BLINDING = {"is_reaction": True, "uses_per_rest": 2, "hindrance": "Blinded", "hindrance_rounds": 1}

# In coins. What has no price here is not for sale.
PRICES = {
    "Seal knife": 4,
    "Ice axe": 12,
    "Mallet": 4,
    "Walking staff": 1,
    "Flensing spear": 18,
    "Sling": 2,
    "Hunting bow": 15,
    "Crossbow": 30,
    "Stones": 1,
    "Arrows": 4,
    "Bolts": 5,
    "Rations": 5,
    "Torches": 2,
    "Lamp oil": 4,
    "Firewood": 3,
    "Bandages": 3,
    "Spring water": 12,
    "Wright's tools": 25,
    "Fur parka": 15,
    "Bone lamellar": 60,
    "Hide shield": 10,
    "Rope": 3,
    "Snowshoes": 6,
    "Tent": 14,
}

EQUIPMENT: tuple[dict[str, Any], ...] = (
    _melee("Seal knife", "d6"),
    _melee("Ice axe", "d8"),
    _melee("Mallet", "d6"),
    _melee("Walking staff", "d4"),
    _melee("Flensing spear", "d10", notes="Takes both hands."),
    _ranged("Sling", "d4", "Stones", furthest="Faraway"),
    _ranged("Hunting bow", "d6", "Arrows"),
    _ranged("Crossbow", "d8", "Bolts"),
    _supply("Stones", 12),
    _supply("Arrows", 8),
    _supply("Bolts", 6),
    _supply("Rations", 8, provision="food"),
    _supply("Torches", 6, provision="light"),
    _supply("Lamp oil", 6, provision="light"),
    _supply("Firewood", 8),
    _supply("Bandages", 4, healing="d4"),
    _supply("Spring water", 4, healing="d6", notes="From a Rime-spring. It never freezes."),
    _supply("Wright's tools", 12),
    {"name": "Fur parka", "armor": "1"},
    {"name": "Bone lamellar", "armor": "2"},
    {"name": "Hide shield", "armor": "1", "can_parry": True},
    {"name": "Rope", "notes": "Fifty feet of braided walrus hide."},
    {"name": "Snowshoes"},
    {"name": "Tent"},
    {
        "name": "Black tooth",
        "notes": "Cursed. Bite on it, and it tells you what is following.",
        "cost": "d4",
        "binding_cost": "1",
    },
    _supply("Warmed through", 4, kind="effect", notes="Roll for each hour out in the cold."),
    _feature(
        "Riposte", "Strike back.", is_reaction=True, ability="STR", reach="melee", damage="d4"
    ),
    _feature("Second wind", "Catch your own breath.", uses_per_rest=1, healing="d6"),
    _feature("Gentle a beast", "On a pass it will not attack first.", ability="WIS"),
    _feature("Dress a carcass", "On a pass, refill someone's rations.", ability="DEX"),
    _feature(
        "Rime charge",
        "A thrown bead that bursts into frost.",
        uses_per_rest=2,
        ability="INT",
        reach="ranged",
        furthest="Nearby",
        damage="d6",
        hindrance="Stuck",
        hindrance_rounds=1,
    ),
    _feature("Jury-rig", "On a pass, a broken thing works once more.", ability="INT"),
    _feature(
        "Low blow", "Fight dirty.", uses_per_rest=1, ability="DEX", reach="melee", damage="2d6"
    ),
    _feature("Snow in the eyes", "A fistful, as they close in.", reach="melee", **_BLINDING),
    _feature("Warming hands", "Close a wound.", uses_per_rest=3, reach="melee", healing="d8"),
    _feature("Ward", "A flash of Light between a friend and a foe.", **_BLINDING),
    _feature(
        "Black lance", "A patron's gift.", ability="CHA", reach="ranged", damage="d10", cost="1"
    ),
    _feature(
        "Still the limbs",
        "A patron's gift.",
        ability="CHA",
        reach="ranged",
        hindrance="Paralyzed",
        hindrance_rounds=1,
        cost="d4",
    ),
)
