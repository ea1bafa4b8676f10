"""The players that a whisper can pass to or from, and the names that they go by."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.models import Member
from campaigns.text.names import by_name
from sheets.models import Character
from sheets.models.character import played_tonight


@dataclass(frozen=True)
class Listener:
    seat: Member
    living: list[Character]

    def __str__(self) -> str:
        return f"{self.character} ({self.seat})" if self.character else str(self.seat)

    @property
    def character(self) -> Character | None:
        return played_tonight(self.living)

    @property
    def name(self) -> str:
        return str(self.character or self.seat)

    @property
    def names(self) -> list[str]:
        return [*map(str, self.living), str(self.seat)]


def listeners(speaker: Member) -> list[Listener]:
    """Every player for a GM, and for a player only themselves."""
    seats = speaker.campaign.members.filter(active=True, is_gm=False).select_related("user")
    if not speaker.is_gm:
        seats = seats.filter(pk=speaker.pk)
    played = defaultdict(list)
    for character in Character.objects.living().filter(owner__in=seats):
        played[character.owner_id].append(character)
    return by_name(Listener(seat, played[seat.pk]) for seat in seats)
