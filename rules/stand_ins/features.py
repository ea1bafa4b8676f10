"""The classes' features, each as the fields of a library entry.

An effect on its user counts down as the turn ends, so none of those lasts under two rounds.
"""

from typing import Any


def _feature(name: str, notes: str, *shared: dict[str, Any], **own: Any) -> dict[str, Any]:
    more = {field: value for each in shared for field, value in each.items()}
    return {"name": name, "kind": "feature", "notes": notes, **more, **own}


def _blow(ability: str, damage: str) -> dict[str, Any]:
    return {"ability": ability, "reach": "melee", "damage": damage}


def _shot(ability: str, damage: str = "", furthest: str = "") -> dict[str, Any]:
    return {"ability": ability, "reach": "ranged", "damage": damage, "furthest": furthest}


def _for_a_round(hindrance: str) -> dict[str, Any]:
    return {"hindrance": hindrance, "hindrance_rounds": 1}


def _on(whom: str, does: str) -> dict[str, Any]:
    return {"does": does, "does_to": whom}


def _uses(count: int) -> dict[str, Any]:
    return {"uses_per_rest": count}


_REACTION, _SEVERAL = {"is_reaction": True}, {"takes_several": True}
# Defending against someone Blinded has advantage, so this helps with a defence that waits.
_BLINDING = _REACTION | _uses(2) | _for_a_round("Blinded")

# fmt: off
FEATURES = (
    # The Warrior stands in the thick of it.
    _feature("Riposte", "Strike back.", _REACTION, _blow("STR", "d4")),
    _feature("Second wind", "Catch your own breath.", _uses(1), healing="d6"),
    _feature("Wide swing", "One sweep, at everyone who has come too close.",
             _uses(2), _blow("STR", "d8"), _SEVERAL),
    _feature("Old iron", "You have learned where to take a blow.", does="+1 armor"),
    _feature("Break the floe", "Everything that you have, from overhead.",
             _uses(1), _blow("STR", "3d8"), hindrance="Prone"),

    # The Shepherd hunts, and makes a beast or a friend hunt better.
    _feature("Gentle a beast", "A low voice and an open hand. It works on beasts alone.",
             _uses(2), _shot("WIS", furthest="Nearby"), _for_a_round("Distracted")),
    _feature("Dress a carcass", "Fresh meat for all, and someone can refill their rations.",
             _uses(1), _on("friend", "+1 to CON tests until a rest"), _SEVERAL, ability="DEX"),
    _feature("Mark the quarry", "You see how it moves, and tell the others.",
             _uses(3), _shot("WIS"), _on("enemy", "-2 to defences for 3 rounds")),
    _feature("Whistle up", "Two notes, and your beast or a friend finds its legs again.",
             _uses(2), _on("friend", "advantage on attacks for 3 rounds"), healing="d6"),
    _feature("Barbed shot", "What it hits leaves a trail.",
             _uses(2), _shot("DEX", "2d6"), ongoing="Bleeding"),

    # The Wright's devices run down, and never corrupt.
    _feature("Rime charge", "A thrown bead that bursts into frost.",
             _uses(2), _shot("INT", "d6", "Nearby"), _for_a_round("Stuck")),
    _feature("Jury-rig", "Scraps become a breastplate, or a broken thing works once more.",
             _uses(1), _on("friend", "+1 armor until a rest"), ability="INT"),
    _feature("Rime edge", "Brush it on a weapon. Refill the pot at a Rime-spring.",
             _on("friend", "+2 to attacks for 3 rounds"), full_usage_die=6),
    _feature("Snap plate", "Pull the cord, and ice closes over your chest.",
             _REACTION, _uses(2), does="+3 armor for 2 rounds"),
    _feature("Bottled winter", "A whole night's cold in a flask. Refill it at a Rime-spring.",
             _shot("INT", "2d6", "Nearby"), _for_a_round("Stuck"), _SEVERAL, full_usage_die=4),

    # The Scoundrel goes first, hits once and is elsewhere.
    _feature("Low blow", "Fight dirty.", _uses(1), _blow("DEX", "2d6")),
    _feature("Snow in the eyes", "A fistful, as they close in.", _BLINDING, reach="melee"),
    _feature("Saw it coming", "You always sit facing the door.", does="advantage on initiative"),
    _feature("Empty coat", "They hit where you were.",
             _REACTION, _uses(2), does="advantage on defences for 2 rounds"),
    _feature("Between the ribs", "It ends the fight, or leaves you wide open.",
             _uses(1), _blow("DEX", "4d6"), does="-2 to defences for 2 rounds"),

    # The Theurg keeps the others standing, and the Shade off them.
    _feature("Warming hands", "Close a wound.", _uses(3), reach="melee", healing="d8"),
    _feature("Ward", "A flash of Light between a friend and a foe.", _BLINDING),
    _feature("Kindle courage", "Remind them what they are walking home to.",
             _uses(2), _on("friend", "+2 to all tests for 3 rounds"), _SEVERAL),
    _feature("Borrowed dawn", "The Shade must reach further to mark them.",
             _uses(2), _on("friend", "+3 threshold until a rest")),
    _feature("Hearth circle", "For one breath, everyone is indoors.",
             _uses(1), _SEVERAL, healing="2d6"),

    # The Evoker never runs out, and pays every time.
    _feature("Black lance", "A patron's gift.", _shot("CHA", "d10"), cost="1"),
    _feature("Still the limbs", "A patron's gift.",
             _shot("CHA"), _for_a_round("Paralyzed"), cost="d4"),
    _feature("Skin of night", "Your shadow climbs up and hardens.",
             _REACTION, does="+2 armor for 2 rounds", cost="1"),
    _feature("Room for the guest", "You have hollowed out a place for your patron.",
             does="-2 maximum HP, +3 threshold"),
    _feature("Starless hour", "The sky goes out over your enemies.",
             _shot("CHA", "3d6"), _for_a_round("Blinded"), _SEVERAL, cost="d6"),
)
# fmt: on
