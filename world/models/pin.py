from uuid import UUID

from django.db import models

from campaigns.models import GMS, Member, Tracked, private_to
from campaigns.validators import Between
from world.models.page import Page

MAX_PINS = 200
# A pin's place is counted in this many steps across its picture, and as many down.
STEPS = 1000


class Pin(Tracked):
    """A spot on a page's picture that leads to another page."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="pins")
    target = models.ForeignKey(Page, models.CASCADE, related_name="+")
    x = models.PositiveSmallIntegerField(validators=[Between(0, STEPS)])
    y = models.PositiveSmallIntegerField(validators=[Between(0, STEPS)])
    # The party may know of someone, and not where they are.
    hidden = models.BooleanField(default=False)

    is_seldom_linked = True

    def __str__(self) -> str:
        return f"the pin for {self.target}"

    @property
    def audience(self) -> str:
        return GMS if self.hidden else private_to(self.page.author_id)

    def is_seen_by(self, member: Member) -> bool:
        both = self.page.is_seen_by(member) and self.target.is_seen_by(member)
        return member.is_gm or (both and not self.hidden)

    @property
    def keeper_id(self) -> UUID | None:
        return self.page.author_id
