"""What a new campaign can begin with, besides an empty table. Later apps add to this."""

from collections.abc import Callable
from typing import NamedTuple

from engine.log.intent import Intent


class Beginning(NamedTuple):
    label: Callable[[], str]
    begin: Callable[[Intent], object]


BEGINNINGS: dict[str, Beginning] = {}
