"""Equipment and features, each as the fields of a library entry."""

from typing import Any

from rules.attacks import Reach, usual_weapon
from rules.stand_ins.features import FEATURES


def _melee(name: str, damage: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, **usual_weapon(Reach.MELEE), **more}


def _ranged(name: str, damage: str, fires: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, "fires": fires, **usual_weapon(Reach.RANGED), **more}


def _supply(name: str, size: int, **more: Any) -> dict[str, Any]:
    return {"name": name, "full_usage_die": size, **more}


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
    *FEATURES,
)
