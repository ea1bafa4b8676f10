import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from herald.models import DiscordAccount

# None of these is easily taken for another.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


class Link(models.Model):
    """The Discord account that has proved itself a user's, by typing the code that they were shown.

    Only this lets anyone act. The id in `DiscordAccount` may have been typed in, and is for pings.
    """

    CODE_LASTS = timedelta(minutes=10)

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=20, blank=True)
    discord_name = models.CharField(max_length=40, blank=True)
    code = models.CharField(max_length=8, unique=True)
    code_until = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["discord_id"], condition=~models.Q(discord_id=""), name="one_user_per_id"
            )
        ]

    def __str__(self) -> str:
        return self.discord_name

    @classmethod
    def new_code(cls) -> dict[str, object]:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
        return {"code": code, "code_until": timezone.now() + cls.CODE_LASTS}

    @property
    def code_is_good(self) -> bool:
        return timezone.now() < self.code_until

    @classmethod
    def undo_for(cls, user: object, **_: object) -> None:
        for own in cls.objects.filter(user=user):
            own.undo()

    def undo(self) -> None:
        DiscordAccount.objects.filter(user=self.user_id, discord_id=self.discord_id).delete()
        self.delete()


class Offer(models.Model):
    """What the buttons of one private reply do. A button itself holds only 100 characters."""

    KEPT_FOR = timedelta(days=1)

    # The id of the interaction that was answered.
    id = models.CharField(primary_key=True, max_length=20)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    buttons = models.JSONField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Offer {self.pk}"
