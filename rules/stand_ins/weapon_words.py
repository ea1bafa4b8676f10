"""Telling from a name, such as “Short bow”, what kind of weapon it is."""

from typing import Any

from rules.attacks import Reach, usual_weapon

_FIRES = {"crossbow": "Bolts", "bow": "Arrows", "sling": "Stones"}
_MELEE = (
    *("axe", "blade", "club", "dagger", "flail", "hammer", "harpoon", "hatchet", "knife"),
    *("lance", "mace", "mallet", "maul", "pike", "rapier", "sabre", "spear", "staff", "sword"),
)


def weapon_called(name: str) -> dict[str, Any]:
    """A weapon's fields, guessed from the end of its name. Empty if it names no weapon."""
    name = name.casefold()
    for word, fires in _FIRES.items():
        if name.endswith(word):
            return usual_weapon(Reach.RANGED) | {"fires": fires}
    return usual_weapon(Reach.MELEE) if name.endswith(_MELEE) else {}
