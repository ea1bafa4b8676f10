from uuid import UUID

from django.db import models

from campaigns.models import GMS, TABLE, Member, Tracked
from campaigns.validators import Between, require
from sheets.models import Character
from world.models.page import Page

SEGMENTS = Between(2, 12)


class Clock(Tracked):
    """Something that fills up a segment at a time, on a page or a character."""

    page = models.ForeignKey(Page, models.CASCADE, null=True, blank=True, related_name="clocks")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="clocks"
    )
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=60)
    segments = models.PositiveSmallIntegerField(default=6, validators=[SEGMENTS])
    filled = models.PositiveSmallIntegerField(default=0, validators=[Between(0, SEGMENTS.high)])
    # Whether whoever may see its page or character sees it too.
    is_shown = models.BooleanField(default=False)

    linked_fields = (("filled", "segments"),)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name

    @property
    def audience(self) -> str:
        if not self.is_shown:
            return GMS
        return self.page.audience if self.page else TABLE

    def is_seen_by(self, member: Member) -> bool:
        return member.is_gm or (self.is_shown and (not self.page or self.page.is_seen_by(member)))

    @property
    def keeper_id(self) -> UUID | None:
        holder = self.page or self.character
        return holder.keeper_id if holder and self.is_shown else None

    @property
    def character_key(self) -> UUID | None:
        return self.character_id

    @property
    def is_gone(self) -> bool:
        return bool(self.character and self.character.deleted)

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments

    @property
    def progress(self) -> str:
        return f"{self.filled} of {self.segments}"

    @property
    def face(self) -> list[bool]:
        """Whether each segment is filled."""
        return [place < self.filled for place in range(self.segments)]

    @property
    def arc(self) -> str:
        """How much of its place a segment takes, so that the gaps are alike on every clock."""
        return f"{1 - self.segments / 50:.2f}"

    def clean(self) -> None:
        require(bool(self.page) != bool(self.character), "a clock is on one page or character")
        require(self.filled <= self.segments, "a clock cannot be more than full")
