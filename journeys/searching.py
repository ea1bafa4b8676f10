"""Journeys for the archive's search. Their days are in the log, and are found there."""

from collections.abc import Iterator

from engine.seats import Seats
from journeys.models import Journey
from sheets.models import Character


def seen_by(seats: Seats, character: Character | None) -> Iterator[tuple[str, str, str]]:
    """Each one's address, title and text. Only GMs find one by its legs."""
    journeys = Journey.objects.filter(campaign__in=seats.campaigns).order_by("-position")
    for journey in journeys.prefetch_related("legs") if seats.run else journeys:
        viewer = seats[journey.campaign_id]
        if viewer.hears(journey.audience) and (
            not character or str(character.pk) in journey.travellers
        ):
            legs = map(str, journey.legs.all()) if viewer.is_gm else ()
            text = " · ".join([f"A journey from {journey.origin}", *legs])
            yield journey.get_absolute_url(), journey.heading, text
