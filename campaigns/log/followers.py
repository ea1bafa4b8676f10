"""What later apps do about each closed entry, inside its transaction."""

from collections.abc import Callable
from enum import IntEnum

from campaigns.log.open_entry import OpenEntry

Follower = Callable[[OpenEntry], None]


class Stage(IntEnum):
    """Followers run stage by stage, and within a stage in the order of their dotted names."""

    # Passes the entry on, as to Discord. It goes first, so that entries are passed on in order.
    REPORT = 1
    # Keeps what is worked out from game rows in step with them.
    INDEX = 2
    # May take further actions, each of which is an entry with followers of its own.
    ACT = 3


_followers: dict[tuple[Stage, str], Follower] = {}


def register(stage: Stage, follower: Follower) -> None:
    """Call this from the app's `ready()`."""
    _followers[stage, f"{follower.__module__}.{follower.__qualname__}"] = follower


def of(entry: OpenEntry) -> list[Follower]:
    """An entry that changes nothing, such as a plain roll, is only reported."""
    last = Stage.ACT if entry.changes or entry.record.moved_revisions else Stage.REPORT
    return [_followers[stage, name] for stage, name in sorted(_followers) if stage <= last]
