"""What the regions read. `RegionRequest.load` calls each once for all viewers and regions."""

from uuid import UUID

from campaigns.models import Campaign
from campaigns.text.names import by_name
from journeys.floor_plan import FloorPlan
from journeys.models import Day, Journey, Site
from journeys.packs import Packs
from journeys.road import Road
from sheets.models import Character


def unfinished(campaign: Campaign) -> list[Journey]:
    return list(Journey.objects.filter(campaign=campaign).exclude(state=Journey.State.ENDED))


def road(campaign: Campaign, journey: Journey) -> Road:
    return Road.of(journey)


def days(campaign: Campaign, journey_id: UUID) -> list[Day]:
    return list(Day.objects.filter(journey=journey_id))


def party(campaign: Campaign, journey: Journey) -> list[Character]:
    found = list(journey.party())
    for character in found:
        character.campaign = campaign
    return found


def sites(campaign: Campaign) -> list[Site]:
    return by_name(Site.objects.filter(campaign=campaign).select_related("page"))


def entered(campaign: Campaign) -> list[Site]:
    inside = Site.objects.filter(campaign=campaign, here__isnull=False)
    return by_name(inside.select_related("page"))


def site_of(entered: list[Site], character: Character) -> Site | None:
    return next((site for site in entered if str(character.pk) in site.explorers), None)


def floor_plan(campaign: Campaign, site: Site) -> FloorPlan:
    return FloorPlan.of(site)


def packs(campaign: Campaign, *travellers: Character) -> Packs:
    return Packs.of(campaign, travellers)
