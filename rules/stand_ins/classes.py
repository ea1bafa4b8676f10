"""The six classes are the game's, and so is the Scoundrel's +1 DEX. The rest here is ours."""

from dataclasses import dataclass

from rules.abilities import Ability


@dataclass(frozen=True)
class StandIn:
    name: str
    summary: str
    bonus_ability: Ability
    hit_die: int
    starting_hp: str
    features: tuple[str, ...]
    kit: tuple[str, ...]


_ROAD = ("Rations", "Torches")

CLASSES = (
    StandIn(
        "Warrior",
        "A trained fighter.",
        Ability.STR,
        10,
        "d4+8",
        ("Riposte", "Second wind"),
        ("Ice axe", "Hide shield", *_ROAD),
    ),
    StandIn(
        "Shepherd",
        "Tames and butchers beasts, and is at home in the wild.",
        Ability.WIS,
        8,
        "d4+6",
        ("Gentle a beast", "Dress a carcass"),
        ("Hunting bow", "Arrows", "Seal knife", "Fur parka", *_ROAD),
    ),
    StandIn(
        "Wright",
        "A crafter of Rime-infused things.",
        Ability.INT,
        6,
        "d4+5",
        ("Rime charge", "Jury-rig"),
        ("Mallet", "Wright's tools", "Lamp oil", *_ROAD),
    ),
    StandIn(
        "Scoundrel",
        "A nimble schemer.",
        Ability.DEX,
        6,
        "d4+5",
        ("Low blow", "Snow in the eyes"),
        ("Seal knife", "Sling", "Stones", "Rope", *_ROAD),
    ),
    StandIn(
        "Theurg",
        "Heals and protects, by magic or without.",
        Ability.CON,
        8,
        "d4+6",
        ("Warming hands", "Ward"),
        ("Walking staff", "Bandages", *_ROAD),
    ),
    StandIn(
        "Evoker",
        "Casts by taboo means.",
        Ability.CHA,
        4,
        "d4+4",
        ("Black lance", "Still the limbs"),
        ("Seal knife", *_ROAD),
    ),
)

NAMES = (
    *("Aune", "Brannock", "Dagny", "Eero", "Frida", "Galdur", "Helve", "Isak", "Jorun", "Kaisa"),
    *("Lumi", "Mikkel", "Nanna", "Orm", "Pirkko", "Runa", "Sten", "Tuuli", "Ulla", "Vidar"),
)
