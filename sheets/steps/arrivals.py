"""A character who is new to a campaign. A community has rules for those, and registers them."""

from collections.abc import Callable

from django.db import models

from engine.log.open_entry import OpenEntry
from sheets.models import Character


class Origin(models.TextChoices):
    ROLLED = "rolled", "Rolled here"
    TYPED = "typed", "Typed in by hand"
    IMPORTED = "imported", "Imported from a file"
    READY_MADE = "ready-made", "Ready-made"
    IN_A_GAME = "in-a-game", "Made in a game"


Gate = Callable[[OpenEntry, Character, Origin], None]

_gates: list[Gate] = []


def register(gate: Gate) -> None:
    _gates.append(gate)


def admit(entry: OpenEntry, character: Character, origin: Origin) -> None:
    """Call it once the character is in the entry's campaign. It may refuse them."""
    for gate in _gates:
        gate(entry, character, origin)


def announce(entry: OpenEntry, character: Character, *details: str) -> None:
    news = "arrives in town" if entry.campaign.is_home else "joins the party"
    entry.say(character, news, character.class_name, *details)
