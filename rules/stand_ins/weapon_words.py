"""Telling from a name, such as “Short bow”, what kind of weapon it is."""

import re
from typing import Any

from rules.attacks import Reach, usual_weapon

_FIRES = {"crossbow": "Bolts", "bow": "Arrows", "sling": "Stones", "slingshot": "Stones"}
_RANGED = ("blowgun", "blowpipe", "dart", "gun", "javelin", "musket", "pistol", "rifle")
_MELEE = (
    *("axe", "blade", "club", "dagger", "flail", "hammer", "harpoon", "hatchet", "knife"),
    *("lance", "mace", "mallet", "maul", "pike", "rapier", "sabre", "spear", "staff", "sword"),
)
_AMMUNITION = (
    "ammo",
    "ammunition",
    "arrow",
    "arrows",
    "bolts",
    "bullets",
    "quarrels",
    "quiver",
    "stones",
)
_NO_WEAPONS = ("elbow", "rainbow", "oxbow", "gosling")
# What comes after one of these only qualifies the name: "Bow (heavy)", "Crossbow, light".
_QUALIFIER = re.compile(r"[(\[,:;+]| (?:[-–—]|of|with|and|&) ")


def weapon_called(name: str) -> dict[str, Any]:
    """A weapon's fields, guessed from its name. Empty if it names no weapon."""
    noun = _noun(name)
    for word, fires in _FIRES.items():
        if noun.removesuffix("s").endswith(word):
            return usual_weapon(Reach.RANGED) | {"fires": fires}
    if noun.endswith(_RANGED):
        return usual_weapon(Reach.RANGED)
    return usual_weapon(Reach(reach_in(name) or Reach.MELEE)) if noun.endswith(_MELEE) else {}


def is_ammunition(name: str) -> bool:
    return _noun(name) in _AMMUNITION


def reach_in(words: str) -> str:
    """The reach that a category such as "Martial ranged weapons" names. Blank if both or none."""
    words = words.casefold()
    is_melee = "melee" in words
    is_ranged = re.search(r"\b(?:ranged|missiles?|throwing|firearms?|\w*bows)\b", words)
    return "" if is_melee == bool(is_ranged) else "melee" if is_melee else "ranged"


def _noun(name: str) -> str:
    words = re.findall(r"[^\W\d]{2,}", _QUALIFIER.split(name.casefold())[0])
    return words[-1] if words and words[-1] not in _NO_WEAPONS else ""
