"""The small drawings that stand for creatures, classes and gear.

A row's `emblem` is the name of a drawing, or a GM's own picture as a data URL. A picture is small
enough to live in its row, so undo, copies, exports and secrecy treat it like any other field.
A blank emblem follows the row's name, and so tells nothing that the name does not.
"""

import re

from django.core.exceptions import ValidationError
from django.db import models

FOLDER = "vendor/game-icons-1.2.4"
PICTURE = "data:image/webp;base64,"
MAX_LENGTH = 8000

# Each drawing, with the words in a name that call for it. The first word is what it is called.
CLASSES = {
    "battle-axe": "warrior fighter axe",
    "shepherds-crook": "shepherd ranger staff",
    "anvil-impact": "wright smith tools",
    "domino-mask": "scoundrel rogue",
    "sunbeams": "theurg healer priest",
    "warlock-eye": "evoker witch sorcerer",
}
CREATURES = {
    "wolf-head": "wolf wolves",
    "polar-bear": "bear",
    "raven": "bird skua raven crow gull",
    "deer-head": "elk deer reindeer stag",
    "fox-head": "fox",
    "barn-owl": "owl",
    "walrus-head": "walrus seal",
    "mammoth": "mammoth",
    "eel": "eel serpent worm pike",
    "hound": "dog hound",
    "butterfly": "moth",
    "hanging-spider": "spider",
    "hood": "thief bandit robber",
    "barbute": "warden guard soldier knight",
    "sickle": "snuffer",
    "cloak-dagger": "runner smuggler",
    "bowman": "hunter archer",
    "cultist": "caller cultist",
    "miner": "cutter miner",
    "cowled": "husk fleshless",
    "floating-ghost": "veil ghost spirit wraith",
    "hooded-figure": "tallyman stranger",
    "ringing-bell": "ringer bell bellringer",
    "ice-golem": "sentinel golem giant",
    "candle-light": "candle",
    "shadow-follower": "shadow",
    "shadow-grasp": "hand",
    "lantern-flame": "afterglow lantern lamp oil",
    "eclipse-flare": "dawn",
    "death-skull": "skull skeleton",
}
GEAR = {
    "plain-dagger": "blade knife dagger sword",
    "barbed-spear": "spear harpoon",
    "claw-hammer": "hammer mallet",
    "high-shot": "bow crossbow sling arrows bolts",
    "round-shield": "shield",
    "fur-shirt": "armor parka",
    "meat": "food rations",
    "torch": "light torch torches firewood",
    "round-potion": "remedy water potion",
    "knapsack": "gear",
    "magic-swirl": "power",
    "cursed-star": "curse",
}
DRAWINGS = CLASSES | CREATURES | GEAR


def fitting(name: str, among: dict[str, str]) -> str:
    """The drawing for a name, or "". The last word counts most: a wolf spider is a spider."""
    for word in reversed(re.findall(r"\w+", name.casefold())):
        for drawing, words in among.items():
            if {word, word.removesuffix("s")} & set(words.split()):
                return drawing
    return ""


def label(emblem: str) -> str:
    return DRAWINGS[emblem].split()[0].capitalize()


def validate_emblem(value: str) -> None:
    if value not in DRAWINGS and not re.fullmatch(f"{PICTURE}[A-Za-z0-9+/]+=*", value):
        raise ValidationError("That is not one of the emblems.")


def field() -> "models.CharField[str, str]":
    return models.CharField(max_length=MAX_LENGTH, blank=True, validators=[validate_emblem])
