"""Journeys for the tests that try every URL."""

from engine.log.intent import Intent
from journeys.models import Room
from rules.rollers import RandomRoller
from tests.cast import change
from tests.journeys.ruin import Ruin
from tests.journeys.trip import Trip, leg


def one_of_each(cast):
    """By the route and parameter that take them. Ansa is on the road, despite the fight."""
    going = Trip(cast, leg("light", 3), party=[cast.ansa])
    going.go(intent=Intent(cast.gm, RandomRoller(1), anyway=True))
    prepared = Trip(cast, leg("open")).journey
    ruin = Ruin(cast, party=[cast.ansa], picture=True)
    return {
        "site_id": ruin.site,
        "room_id": ruin["Hall"],
        "way_id": ruin.way("Loose stone"),
        "journey_id": going.journey,
        "day_id": going.journey.days.get(),
        "journeys:set_out journey_id": prepared,
        "journeys:discard journey_id": prepared,
    }


def _today(world):
    return {"day": 1}


def _last_day(world):
    change(world.journey.legs.get(), days=1)
    return _today(world)


def _torches(provision):
    def scene(world):
        sizes = {"usage_die": 6, "full_usage_die": 6}
        return {
            "light": world.cast.item(world.cast.ansa, "Torches", provision=provision, **sizes).pk
        }

    return scene


def _unmarked(world):
    world.cast.item(world.cast.ansa, "Bread")


def _two_rooms(world):
    start, end, *_ = Room.objects.all()
    return {"start": start.pk, "end": end.pk}


SCENES = {
    **{
        f"journeys:{name}": lambda world: {"turn": 0}
        for name in ("go", "search", "wait_a_turn", "rest_in_site")
    },
    "journeys:new_site": lambda world: {"title": "The Barrow"},
    "journeys:add_room": lambda world: {"target": "Crypt"},
    "journeys:add_way": _two_rooms,
    **{f"journeys:{name}": _today for name in ("next_day", "wait", "turn_back", "end")},
    "journeys:arrive": _last_day,
    "journeys:plan": lambda world: {"origin": "Here", "goal": "There"},
    "journeys:change": lambda world: {"goal": "Elsewhere"},
    "journeys:show_road": lambda world: {"days": "all"},
    "journeys:pick_light": _torches("light"),
    "journeys:provisions": _unmarked,
}
