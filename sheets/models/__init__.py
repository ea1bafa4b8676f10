from sheets.models.body import Body
from sheets.models.call import Call
from sheets.models.character import Character, CharacterNote, OnSheet
from sheets.models.companion import Companion
from sheets.models.creation import CharacterClass, RolledScores
from sheets.models.equipment import Equipment
from sheets.models.item import Item
from sheets.models.portrait import Portrait
from sheets.models.stash import Stash, StashedItem
from sheets.models.stigma import Stigma

__all__ = [
    "Body",
    "Call",
    "Character",
    "CharacterClass",
    "CharacterNote",
    "Companion",
    "Equipment",
    "Item",
    "OnSheet",
    "Portrait",
    "RolledScores",
    "Stash",
    "StashedItem",
    "Stigma",
]
