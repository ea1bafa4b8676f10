"""Journeys for the tests that try every URL."""

from engine.log.intent import Intent
from rules.rollers import RandomRoller
from tests.cast import change
from tests.journeys.trip import Trip, leg


def one_of_each(cast):
    """By the route and parameter that take them. Ansa is on the road, despite the fight."""
    going = Trip(cast, leg("light", 3), party=[cast.ansa])
    going.go(intent=Intent(cast.gm, RandomRoller(1), anyway=True))
    prepared = Trip(cast, leg("open")).journey
    return {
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


SCENES = {
    **{f"journeys:{name}": _today for name in ("next_day", "wait", "turn_back", "end")},
    "journeys:arrive": _last_day,
    "journeys:plan": lambda world: {"origin": "Here", "goal": "There"},
    "journeys:change": lambda world: {"goal": "Elsewhere"},
    "journeys:show_road": lambda world: {"days": "all"},
    "journeys:pick_light": _torches("light"),
    "journeys:provisions": _unmarked,
}
