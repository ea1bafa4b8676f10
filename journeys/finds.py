"""What “Find or do anything” offers of journeys."""

from collections.abc import Iterator

from campaigns.models import Member
from engine.web.finder import Opens, Result, finds
from journeys import loading
from journeys.models import Journey
from journeys.road import Road


@finds
def commands(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    yield Result(
        "Plan a journey", "map", "journeys:plan", here, Opens.DIALOG, keywords="travel new"
    )
    yield Result("Journeys", "map", "journeys:index", here, keywords="days travel diary")
    words = "calendar downtime time place"
    yield Result("Days pass", "hourglass", "journeys:days_pass", here, Opens.DIALOG, keywords=words)
    words = "rations torches supplies mark"
    yield Result(
        "Food and light", "wheat", "journeys:provisions", here, Opens.DIALOG, keywords=words
    )


@finds
def journeys(gm: Member, typed: str) -> Iterator[Result]:
    for journey in Journey.objects.filter(campaign=gm.campaign).prefetch_related("legs"):
        road = Road.of(journey)
        places = " ".join(["journey", journey.origin, *map(str, road.legs)])
        page = ("map", "journeys:index", [gm.campaign_id])
        hint = f"A journey from {journey.origin}"
        yield Result(
            journey.heading, *page, hint=hint, keywords=places, suffix=f"?journey={journey.pk}"
        )
        if journey.state != Journey.State.ENDED:
            yield from _controls(road)


@finds
def sites(gm: Member, typed: str) -> Iterator[Result]:
    words = "site ruin dungeon rooms"
    here = [gm.campaign_id]
    yield Result("New site", "castle", "journeys:new_site", here, Opens.DIALOG, keywords=words)
    for site in loading.sites(gm.campaign):
        title = f"Who is in {site}" if site.here else f"Explore {site}"
        yield Result(title, "castle", "journeys:enter", [site.pk], Opens.DIALOG, keywords=words)


def _controls(road: Road) -> Iterator[Result]:
    journey = road.journey

    def offer(title: str, icon: str, view: str, opens: Opens, is_common: bool = False) -> Result:
        return Result(
            title,
            icon,
            view,
            [journey.pk],
            opens,
            hint=journey.heading,
            keywords=f"journey travel {journey.goal}",
            values={"day": str(journey.day)},
            is_common=is_common,
        )

    if journey.is_prepared:
        yield offer("Set out", "footprints", "journeys:set_out", Opens.DIALOG)
    else:
        if road.ahead:
            yield offer("Next day", "chevron-right", "journeys:next_day", Opens.ACTION, True)
        else:
            yield offer("Arrive", "map-pin", "journeys:arrive", Opens.ACTION, True)
        yield offer("Wait a day", "hourglass", "journeys:wait", Opens.ACTION)
        yield offer(journey.turn_label, "undo-2", "journeys:turn_back", Opens.ACTION)
    yield offer("Change the journey", "pencil", "journeys:change", Opens.DIALOG)
    yield offer("Show the road", "eye", "journeys:show_road", Opens.DIALOG)
