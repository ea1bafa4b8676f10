"""Loot: hidden where it lies, and then on every sheet until it is taken."""

from django.db.models import Exists, OuterRef

from campaigns.models import Campaign
from encounters.models import Encounter
from engine import access
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets.models import Character
from world.models import Loot, LootItem

LOOT = (Rows(Loot), Rows(LootItem))


def on_offer(campaign: Campaign) -> list[Loot]:
    """The revealed loot that still has something to claim."""
    untaken = LootItem.objects.filter(loot=OuterRef("pk"), taken_by="")
    revealed = Loot.objects.filter(Exists(untaken), campaign=campaign, page=None, encounter=None)
    return list(revealed.prefetch_related("things"))


def may_play(request: RegionRequest, character: Character) -> bool:
    member = request.member
    is_in_play = character.is_living and not member.campaign.finished
    return is_in_play and access.may_edit(member, character)


@region(
    "world/loot/claims.html",
    *LOOT,
    Rows(Character, own=True, counters=()),
    of=Character,
    slot="scene",
    needs=Loot,
)
def loot_to_claim(request: RegionRequest, character: Character) -> Context | None:
    hoards = request.load(on_offer) if may_play(request, character) else []
    return {"hoards": hoards, "character": character} if hoards else None


@region(
    "world/loot/stage.html",
    *LOOT,
    Rows(Encounter),
    can_see=gms,
    shared=True,
    slot="under-stage",
    needs=Loot,
)
def loot_in_play(request: RegionRequest) -> Context | None:
    """An ended fight has left the screen, so its loot waits here."""
    campaign = request.member.campaign
    if campaign.finished:
        return None
    won = Loot.objects.filter(campaign=campaign, encounter__state=Encounter.State.ENDED)
    context = {"hoards": request.load(on_offer), "won": list(won.select_related("encounter"))}
    return context if any(context.values()) else None


@region(
    "world/loot/in_encounter.html",
    *LOOT,
    Rows(Encounter),
    of=Encounter,
    can_see=gms,
    shared=True,
    slot="encounter-extras",
)
def encounter_loot(request: RegionRequest, encounter: Encounter) -> Context:
    return {"encounter": encounter, "loot": encounter.loot.first()}
