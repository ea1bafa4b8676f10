"""Discord's numbers for what it sends, and for how that is answered."""

from enum import IntEnum
from typing import Any

Json = dict[str, Any]

# A message's flags.
NO_LINK_PREVIEWS = 1 << 2
PRIVATE = 1 << 6


class Incoming(IntEnum):
    PING = 1
    COMMAND = 2
    PRESS = 3
    TYPING = 4


class Outgoing(IntEnum):
    PONG = 1
    MESSAGE = 4
    THINKING = 5
    NOTHING = 6
    EDIT = 7
    SUGGESTIONS = 8


def sender_of(interaction: Json) -> Json:
    """In a server the user is inside `member`, and in a direct message at the top."""
    return dict(interaction.get("member", interaction)["user"])
