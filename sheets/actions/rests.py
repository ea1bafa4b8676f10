from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.journeys import Ground
from rules.rests import GLOAM_CORRUPTION, Rest
from sheets import whereabouts
from sheets.models import Character
from sheets.steps import rests


@action(keeper_of("characters"))
def rest(
    entry: OpenEntry,
    characters: list[Character],
    kind: Rest,
    healing: str = "",
    gloam_corruption: str = GLOAM_CORRUPTION,
) -> None:
    in_shade = kind.corrupts and whereabouts.ground_under(characters) is Ground.SHADE
    rests.rest(entry, characters, kind, healing, gloam_corruption, in_shade=in_shade)
