"""What a page needs to notice a stigma, tarring, a fall or a new Level, and to show its card."""

from django.db.models import prefetch_related_objects

from engine.live.regions import Context, RegionRequest, members_and_room, region
from engine.live.revisions import Rows
from sheets import prefetch
from sheets.models import Character, Stigma
from sheets.regions.sheet import STIGMAS, own, sheet_context

TEMPLATE = "sheets/sheet/moments.html"


@region(TEMPLATE, own(), STIGMAS, of=Character)
def moments(request: RegionRequest, character: Character) -> Context | None:
    is_mine = character.owner_id == request.member.pk and sheet_context(request, character)
    return {"characters": [character]} if is_mine else None


@region(TEMPLATE, Rows(Character, counters=()), Rows(Stigma), can_see=members_and_room, slot="room")
def room_moments(request: RegionRequest) -> Context:
    characters = prefetch.living(request.member.campaign)
    prefetch_related_objects(characters, "stigmas")
    request.keep(characters)
    return {"characters": characters}
