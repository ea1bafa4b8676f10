"""What a page needs to notice a stigma, tarring, a fall, a death or a Level, and show its card."""

from django.db.models import prefetch_related_objects

from engine.live.regions import Context, RegionRequest, members_and_room, region
from engine.live.revisions import Rows
from sheets.growth import Growth, classes_in
from sheets.models import Character, CharacterClass, Stigma
from sheets.regions.sheet import STIGMAS, own, sheet_context

TEMPLATE = "sheets/sheet/moments.html"


@region(TEMPLATE, own(), STIGMAS, of=Character)
def moments(request: RegionRequest, character: Character) -> Context | None:
    is_mine = character.owner_id == request.member.pk and sheet_context(request, character)
    return {"characters": [(character, None)]} if is_mine else None


@region(
    TEMPLATE,
    Rows(Character, counters=["effects"]),
    Rows(Stigma),
    Rows(CharacterClass),
    can_see=members_and_room,
    slot="room",
)
def room_moments(request: RegionRequest) -> Context:
    everyone = Character.objects.filter(campaign=request.member.campaign)
    if request.member.campaign.is_home:
        everyone = everyone.filter(benched=False)
    characters = list(everyone.filter(deleted=False, retired=False))
    prefetch_related_objects(characters, "stigmas")
    request.keep(characters)
    classes = request.load(classes_in)
    return {"characters": [(each, Growth.of(each, classes)) for each in characters]}
