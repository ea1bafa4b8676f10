from encounters.models.combatant import Combatant
from encounters.models.creature import Creature, StatBlock
from encounters.models.defence import Defence
from encounters.models.encounter import Encounter
from encounters.models.foe import Foe

__all__ = ["Combatant", "Creature", "Defence", "Encounter", "Foe", "StatBlock"]
