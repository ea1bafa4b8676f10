"""Telling from a name, such as “Short bow”, what kind of weapon or armor it is."""

import re
from typing import Any

from rules.attacks import Reach, usual_weapon

_FIRES = {"crossbow": "Bolts", "bow": "Arrows", "sling": "Stones", "slingshot": "Stones"}
_RANGED = ("blowgun", "blowpipe", "dart", "gun", "javelin", "musket", "pistol", "rifle")
_MELEE = (
    *("axe", "blade", "club", "dagger", "flail", "hammer", "harpoon", "hatchet", "knife"),
    *("lance", "mace", "mallet", "maul", "pike", "rapier", "sabre", "spear", "staff", "sword"),
    *("cudgel", "cutlass", "glaive", "halberd", "machete", "morningstar", "saber", "scimitar"),
    *("trident", "whip"),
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
_WEAPON_PREFIXES = ("", "battle", "broad", "great", "hand", "long", "quarter", "short", "war")
_ARMOR = ("armor", "armour", "chainmail", "breastplate", "cuirass", "gambeson", "hauberk")
# These are armor only with a number after them.
_CLOTHES = ("coat", "helm", "helmet", "jerkin", "lamellar", "leather", "mail", "parka", "plate")
_CONTAINER = re.compile(
    r"(?i)(?:(?:an? )?(?:bag|box|bundle|case|flask|pouch|quiver|sack|sheaf) of (?:[0-9]+ )?(?=\w))?"
    r"(?:crossbow (?=bolts)|sling (?=stones))?"
)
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


def is_plainly_a_weapon(name: str) -> bool:
    """Whether the name is enough with no dice beside it. A spike is no pike."""
    is_bare = not re.search(r"[0-9]", name)
    nouns = {_noun(name).removeprefix(prefix) for prefix in _WEAPON_PREFIXES}
    return is_bare and not nouns.isdisjoint((*_FIRES, *_RANGED, *_MELEE))


def is_shield(name: str) -> bool:
    return _noun(name) in ("shield", "buckler")


def is_armor(name: str, *, is_numbered: bool) -> bool:
    is_mail = re.search(r"(?i)\b(?:chain|plate|ring|scale) ?mail$", name)
    return bool(is_mail) or _noun(name) in (*_ARMOR, *_CLOTHES * is_numbered)


def contents_of(name: str) -> str:
    """The arrows of “Quiver of arrows”. Any other name is its own contents."""
    is_quiver = name.casefold() in ("quiver", "a quiver", "arrow quiver")
    return "Arrows" if is_quiver else _CONTAINER.sub("", name, count=1)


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
