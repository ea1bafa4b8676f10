from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Entry


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Whoever has this can post to the channel. It goes to Discord, and nowhere else.
    url = models.CharField(max_length=300)
    thread = models.CharField(max_length=20, blank=True)
    rolls = models.BooleanField(default=True)
    moments = models.BooleanField(default=True)
    turns = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)

    stopped = models.BooleanField(default=False)
    trouble = models.CharField(max_length=200, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)
    last_delivery = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"The webhook of {self.campaign}"


class Post(models.Model):
    """The outbox. A post that has gone keeps its row, so that undoing its entry can correct it."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    content = models.TextField()
    pings = models.JSONField(default=list)
    waiting = models.BooleanField(default=True)
    queued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["webhook", "id"], condition=models.Q(waiting=True), name="outbox")
        ]

    def __str__(self) -> str:
        return self.content


class Lease(models.Model):
    """Its one row says which server process sends, and until when."""

    holder = models.CharField(max_length=32)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.holder


class DiscordAccount(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.discord_id
