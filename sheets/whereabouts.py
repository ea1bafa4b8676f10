"""Where characters are. `journeys` knows, and registers how to ask, as it comes later."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from rules.journeys import Ground
from sheets.models import Character


class Place(NamedTuple):
    journey: UUID | None = None
    # None until the campaign's first journey says.
    ground: Ground | None = None


Locator = Callable[[Sequence[Character]], list[Place]]

_locators: list[Locator] = []


def register(locator: Locator) -> None:
    _locators.append(locator)


def places_of(characters: Sequence[Character]) -> list[Place]:
    return _locators[-1](characters) if characters else []


def ground_under(characters: Sequence[Character]) -> Ground | None:
    """None unless they all stand on the same."""
    grounds = {place.ground for place in places_of(characters)}
    return grounds.pop() if len(grounds) == 1 else None


def beside(character: Character, others: Sequence[Character]) -> list[Character]:
    """Those who are on the same journey, or like the character on none."""
    here, *places = places_of([character, *others])
    return [other for other, place in zip(others, places, strict=True) if place == here]
