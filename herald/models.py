from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Entry


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Whoever has this can post to the channel. It goes to Discord, and nowhere else.
    url = models.CharField(max_length=300)
    thread = models.CharField(max_length=20, blank=True)
    # The channel or thread that `/here` made it for. Only such a webhook may carry buttons.
    channel = models.CharField(max_length=20, blank=True, db_index=True)
    rolls = models.BooleanField(default=True)
    moments = models.BooleanField(default=True)
    turns = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)
    story = models.BooleanField(default=True)

    stopped = models.BooleanField(default=False)
    trouble = models.CharField(max_length=200, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)
    last_delivery = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"The webhook of {self.campaign}"


class Outgoing(models.Model):
    """A row of the outbox. It stays once it has gone, so that undoing its entry can correct it."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="outbox")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    content = models.TextField()
    pings = models.JSONField(default=list)
    waiting = models.BooleanField(default=True)
    queued_at = models.DateTimeField(default=timezone.now)

    # One with a key is a message to itself, which is edited to follow it. With no content left,
    # the message is deleted.
    key = models.CharField(max_length=100, blank=True)
    message_id = models.CharField(max_length=20, blank=True)
    speaker = models.CharField(max_length=80, blank=True)
    components = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["webhook", "id"], condition=models.Q(waiting=True), name="outbox"),
            models.Index(fields=["webhook", "key"], name="posts_by_key"),
        ]

    def __str__(self) -> str:
        return self.content


class DiscordAccount(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.discord_id
