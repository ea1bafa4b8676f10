from collections.abc import Sequence

from journeys.models import Calendar, Journey
from journeys.road import Road
from rules.journeys import Ground
from sheets.models import Character
from sheets.whereabouts import Place


def locate(characters: Sequence[Character]) -> list[Place]:
    """Each is on today's leg of their journey, or else where the last journey began or ended."""
    campaign = characters[0].campaign
    on_the_road: dict[str, Place] = {}
    for journey in Journey.objects.filter(campaign=campaign, state=Journey.State.UNDER_WAY):
        place = Place(journey.pk, Road.of(journey).open_legs[0].terrain)
        on_the_road |= dict.fromkeys(journey.travellers, place)
    ground = Calendar.of(campaign).ground
    at_home = Place(ground=Ground(ground) if ground else None)
    return [on_the_road.get(str(character.pk), at_home) for character in characters]
