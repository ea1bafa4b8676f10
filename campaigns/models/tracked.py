import uuid
from collections.abc import Iterable
from typing import Any, ClassVar

from django.db import models

from campaigns.models.campaign import GMS, TABLE, Campaign, Member


class Tracked(models.Model):
    """A game row. Only an open entry writes one, and records the change so it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    # Fields that only make sense together are recorded together, so that undoing an old hit
    # cannot put HP above a maximum that was lowered since.
    linked_fields: ClassVar[tuple[tuple[str, ...], ...]] = ()

    # Rows that come by the thousand are undone in bulk, all but the few that something links to.
    is_seldom_linked: ClassVar[bool] = False

    # Numbers that entries add to. Amend can take one entry's share out of them, if `adds_up`.
    tallies: ClassVar[frozenset[str]] = frozenset()

    # Fields that change often and bear on little else. A live region names those that it shows.
    counters: ClassVar[tuple[str, ...]] = ()

    # Whether a region can follow one of these rows alone, as it can one character's rows.
    is_own_topic: ClassVar[bool] = False

    # Every member may change a shared row.
    is_shared: ClassVar[bool] = False

    class Meta:
        abstract = True

    @property
    def audience(self) -> str:
        return TABLE

    def is_seen_by(self, member: Member) -> bool:
        return member.hears(self.audience)

    @property
    def secret_fields(self) -> frozenset[str]:
        """What players never see of a row that they do see."""
        return frozenset()

    @property
    def keeper_id(self) -> uuid.UUID | None:
        """The player who may change this row, besides the GMs."""
        return None

    @property
    def is_played(self) -> bool:
        """Whether a friend may change it too, while its keeper is away."""
        return self.character_key is not None

    @property
    def character_key(self) -> uuid.UUID | None:
        """The character whom log lines about this row are filed under."""
        return None

    @property
    def is_gone(self) -> bool:
        """Kept in the database, but no longer part of the game."""
        return False

    @classmethod
    def only_counts(cls, before: dict[str, Any], after: dict[str, Any]) -> bool:
        """Whether this change matters only to regions that show the counters which it moved."""
        return all(name in cls.counters for name in after if after[name] != before[name])

    @property
    def is_too_late(self) -> bool:
        """Whether an amendment must not make this row now, since nobody could act on it."""
        return self.is_gone

    @classmethod
    def adds_up(cls, before: dict[str, Any], after: dict[str, Any]) -> bool:
        """Whether changes like this one come to the same in any order."""
        return False

    def can_hold(self, tallies: dict[str, int]) -> bool:
        return False

    def peers(self) -> Iterable["Tracked"]:
        """What Amend offers in this row's place as a target."""
        return []

    @classmethod
    def starting_rows(cls) -> Iterable["Tracked"]:
        """What a new campaign starts with."""
        return []


class LibraryRow(Tracked):
    """The GM's content. A campaign starts with our stand-ins, labelled so until replaced."""

    name = models.CharField(max_length=60)
    stand_in = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def audience(self) -> str:
        return GMS


class GivenSeat(Tracked):
    """A former seat that a member now has. The log is never rewritten, so its whispers still name
    the seat, and the member reads them through this."""

    seat = models.OneToOneField(Member, models.CASCADE, related_name="given")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"The seat of {self.seat}, given to {self.member}"


def next_position(rows: "models.QuerySet[Any] | models.Manager[Any]") -> int:
    """The place after the last of `rows`."""
    return int(rows.aggregate(last=models.Max("position"))["last"] or 0) + 1
