import uuid
from datetime import datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Entry, Member

# Long enough for the rest of a burst to arrive, and for an open page to show the notice instead.
GATHER = timedelta(seconds=5)


class Kind(models.TextChoices):
    """In the order of the list, which begins with what holds other people up."""

    DEFENCE = "defence", "A defence"
    CALL = "call", "A call for a roll"
    TURN = "turn", "Your turn"
    REMINDER = "reminder", "A deadline that is near"
    GAME = "game", "A game about to start"
    WHISPER = "whisper", "A whisper"
    MENTION = "mention", "A mention"
    SEAT = "seat", "A seat in a game"
    APPROVAL = "approval", "An approval"
    POST = "post", "A new post"


def once_gathered() -> datetime:
    return timezone.now() + GATHER


class Notice(models.Model):
    # Random, since gaps in a row of numbers would betray other people's whispers.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=200, db_index=True)
    kind = models.CharField(max_length=10)
    text = models.TextField()
    url = models.TextField()
    # Its member must hear this audience. Discord gets only what is for the table.
    audience = models.CharField(max_length=32)
    # A standing notice lasts as long as its source lists it. Any other is news.
    is_standing = models.BooleanField(default=False)
    # News goes when this is undone. It is raised before its entry is saved, hence the public id.
    entry = models.ForeignKey(
        Entry,
        models.DO_NOTHING,
        to_field="public_id",
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    at = models.DateTimeField(default=timezone.now)
    # When the senders next look at it. None once it has been seen, or all of them have had it.
    due_at = models.DateTimeField(null=True, default=once_gathered, db_index=True)
    sent_by = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_notice_per_key")]

    def __str__(self) -> str:
        return self.text


class Preferences(models.Model):
    """What one person wants to be told, and when. Whoever has no row wants everything."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    muted_kinds = models.JSONField(default=list)
    muted_campaigns = models.JSONField(default=list)
    # By the clock of the user's own time zone.
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    # A page that is in sight keeps moving this on.
    looking_until = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"The preferences of {self.user}"

    def wants(self, kind: str, campaign: Campaign) -> bool:
        return kind not in self.muted_kinds and str(campaign.pk) not in self.muted_campaigns

    def is_quiet_at(self, clock: time) -> bool:
        start, end = self.quiet_from, self.quiet_until
        if start is None or end is None:
            return False
        return start <= clock < end if start < end else not end <= clock < start


class Device(models.Model):
    """A browser's subscription to pushes. It lasts as long as the sign-in that made it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, unique=True)
    # Whoever has this can wake the device. It goes to its push service, and into no page or log.
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    not_before = models.DateTimeField(default=timezone.now)
    trouble = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"A device of {self.user}"
