from uuid import UUID

from django.db import models

from campaigns.models import TABLE, Campaign, Member, Post, Tracked, private_to
from campaigns.validators import Between

MAX_HOURS = 720


class Ask(Tracked):
    """A GM's post waits for this player's answer. Answering deletes it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    player = models.ForeignKey(Member, models.CASCADE, related_name="+")
    is_whispered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The answer of {self.player}"

    @property
    def audience(self) -> str:
        return private_to(self.player_id) if self.is_whispered else TABLE

    @property
    def keeper_id(self) -> UUID:
        return self.player_id

    @property
    def is_played(self) -> bool:
        return True


class Sequel(Tracked):
    """A called test or a fight that a GM started from a post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    # The id of the call or the encounter.
    subject = models.UUIDField()

    def __str__(self) -> str:
        return "What came of a post"


class Deadline(Tracked):
    """How long the table waits for a player. A campaign has one, or none."""

    hours = models.PositiveSmallIntegerField(validators=[Between(1, MAX_HOURS)])

    def __str__(self) -> str:
        return f"{self.hours} hour{'s' * (self.hours != 1)}"


class Reminder(models.Model):
    """A player was told that their time is running out, and when it does."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=120)
    due = models.DateTimeField()
    is_postponed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_reminder")]

    def __str__(self) -> str:
        return self.key


class Bookmark(models.Model):
    """How far a member has read."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    # The id of the last entry that they read.
    entry = models.BigIntegerField()

    def __str__(self) -> str:
        return f"The bookmark of {self.member}"
