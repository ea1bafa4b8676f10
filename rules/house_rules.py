from dataclasses import dataclass

from rules.harm import ArmorRule

MAX_CHARACTERS_EACH = 99


@dataclass(frozen=True)
class HouseRules:
    """The rulings that a GM can change for one campaign."""

    ud10: bool = False
    round_threshold_up: bool = False
    threshold_corruption: str = "1"
    armor: ArmorRule = ArmorRule.REDUCE
    survivor_hp: str = "d4"
    players_undo_rolls: bool = False
    # What a shop pays for a thing, in percent of its price.
    shop_pays: int = 50
    players_level_up: bool = True
    # Only a community's organisers are offered these. 0 characters each means any number.
    players_edit_sheets: bool = True
    needs_approval: bool = False
    characters_each: int = 0
