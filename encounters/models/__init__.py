from encounters.models.creature import Creature, StatBlock
from encounters.models.defence import Defence
from encounters.models.encounter import Combatant, Encounter, Foe

__all__ = ["Combatant", "Creature", "Defence", "Encounter", "Foe", "StatBlock"]
