from engine.live.regions import Context, RegionRequest, region
from engine.live.revisions import Rows
from sheets.growth import Growth, classes_in
from sheets.models import Character, CharacterClass
from sheets.regions.sheet import ITEMS, own, sheet_context


@region("sheets/sheet/growth.html", own(), ITEMS, Rows(CharacterClass), of=Character)
def next_levels(request: RegionRequest, character: Character) -> Context | None:
    if not (character.class_name and character.is_living):
        return None
    context = sheet_context(request, character)
    return context and context | {"growth": Growth.of(character, request.load(classes_in))}
