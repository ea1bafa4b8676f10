"""The six classes are the game's, and so is the Scoundrel's +1 DEX. The rest here is ours."""

from dataclasses import dataclass

from rules.abilities import Ability

FEATURE_LEVELS = (1, 1, 3, 5, 7)


@dataclass(frozen=True)
class StandIn:
    name: str
    summary: str
    bonus_ability: Ability
    hit_die: int
    starting_hp: str
    # One for each of `FEATURE_LEVELS`.
    features: tuple[str, ...]
    kit: tuple[str, ...]

    @property
    def features_by_level(self) -> str:
        pairs = zip(FEATURE_LEVELS, self.features, strict=True)
        return "\n".join(f"Level {level}: {name}" for level, name in pairs)


_ROAD = ("Rations", "Torches")

CLASSES = (
    StandIn(
        "Warrior",
        "A trained fighter.",
        Ability.STR,
        10,
        "d4+8",
        ("Riposte", "Second wind", "Wide swing", "Old iron", "Break the floe"),
        ("Ice axe", "Hide shield", *_ROAD),
    ),
    StandIn(
        "Shepherd",
        "Tames and butchers beasts, and is at home in the wild.",
        Ability.WIS,
        8,
        "d4+6",
        ("Gentle a beast", "Dress a carcass", "Mark the quarry", "Whistle up", "Barbed shot"),
        ("Hunting bow", "Arrows", "Seal knife", "Fur parka", *_ROAD),
    ),
    StandIn(
        "Wright",
        "A crafter of Rime-infused things.",
        Ability.INT,
        6,
        "d4+5",
        ("Rime charge", "Jury-rig", "Rime edge", "Snap plate", "Bottled winter"),
        ("Mallet", "Wright's tools", "Lamp oil", *_ROAD),
    ),
    StandIn(
        "Scoundrel",
        "A nimble schemer.",
        Ability.DEX,
        6,
        "d4+5",
        ("Low blow", "Snow in the eyes", "Saw it coming", "Empty coat", "Between the ribs"),
        ("Seal knife", "Sling", "Stones", "Rope", *_ROAD),
    ),
    StandIn(
        "Theurg",
        "Heals and protects, by magic or without.",
        Ability.CON,
        8,
        "d4+6",
        ("Warming hands", "Ward", "Kindle courage", "Borrowed dawn", "Hearth circle"),
        ("Walking staff", "Bandages", *_ROAD),
    ),
    StandIn(
        "Evoker",
        "Casts by taboo means.",
        Ability.CHA,
        4,
        "d4+4",
        ("Black lance", "Still the limbs", "Skin of night", "Room for the guest", "Starless hour"),
        ("Seal knife", *_ROAD),
    ),
)

NAMES = (
    *("Aune", "Brannock", "Dagny", "Eero", "Frida", "Galdur", "Helve", "Isak", "Jorun", "Kaisa"),
    *("Lumi", "Mikkel", "Nanna", "Orm", "Pirkko", "Runa", "Sten", "Tuuli", "Ulla", "Vidar"),
)
