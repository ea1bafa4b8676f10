"""Who is on which journey."""

from collections.abc import Iterable

from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry
from journeys import loading
from journeys.models import Journey
from journeys.road import Road
from journeys.steps import calendar
from sheets.models import Character


def road_of(entry: OpenEntry, journey: Journey) -> Road:
    return Road(journey, entry.read_all(journey.legs.all()))


def under_way(entry: OpenEntry, journey: Journey, day: int) -> Road:
    """A button names the day that it ends, so two GMs who press it end that day once."""
    if journey.state == Journey.State.ENDED:
        raise Refused("That journey is over.")
    if journey.is_prepared or day > journey.day:
        raise Refused(f"The journey has not come to day {max(day, 1)}.")
    if day < journey.day:
        raise Refused(f"Day {day} has already ended.")
    return road_of(entry, journey)


def of(entry: OpenEntry, journey: Journey) -> list[Character]:
    return entry.read_all(journey.party())


def ready(entry: OpenEntry, journey: Journey) -> list[Character]:
    """The travellers, if they are free to go on."""
    party = of(entry, journey)
    if not party:
        raise Refused("Nobody is on this journey. Change it, and pick its travellers.")
    if fighter := next((each for each in party if each.fighting_in), None):
        entry.insist(fighter, "is in a fight, and the journey waits for it")
    for site in loading.entered(entry.campaign):
        if explorer := next((each for each in party if str(each.pk) in site.explorers), None):
            entry.insist(explorer, f"is still in {site}")
    return party


def take_the_road(entry: OpenEntry, characters: Iterable[Character]) -> None:
    kept = calendar.opened(entry)
    joining = {str(character.pk): character for character in characters}
    if busy := [character for pk, character in joining.items() if pk in kept.on_the_road]:
        raise Refused(f"{busy[0]} is on another journey. Take them off one of the two.")
    entry.update(kept, on_the_road=[*kept.on_the_road, *joining])


def leave_the_road(entry: OpenEntry, ids: Iterable[str]) -> None:
    kept, leaving = calendar.opened(entry), set(ids)
    entry.update(kept, on_the_road=[pk for pk in kept.on_the_road if pk not in leaving])
