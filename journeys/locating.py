from collections.abc import Sequence

from journeys import loading
from journeys.models import Calendar, Journey
from journeys.road import Road
from rules.journeys import Ground
from sheets.models import Character
from sheets.whereabouts import Place


def locate(characters: Sequence[Character]) -> list[Place]:
    """Each is in a site, on today's leg of a journey, or where the last one began or ended."""
    campaign = characters[0].campaign
    away: dict[str, Place] = {}
    for journey in Journey.objects.filter(campaign=campaign, state=Journey.State.UNDER_WAY):
        place = Place(journey.pk, Road.of(journey).open_legs[0].terrain)
        away |= dict.fromkeys(journey.travellers, place)
    for site in loading.entered(campaign):
        away |= dict.fromkeys(site.explorers, Place(site.pk, site.terrain))
    # A community's characters live in its town, wherever its own last journey ended.
    ground = Ground.LIGHT if campaign.is_home else Calendar.of(campaign).ground
    at_home = Place(ground=Ground(ground) if ground else None)
    return [away.get(str(character.pk), at_home) for character in characters]
