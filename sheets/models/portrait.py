import uuid

from django.db import models

from campaigns.models import Campaign


class Portrait(models.Model):
    """A small square WebP. It lives in the database, so there is one thing to back up."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait {self.pk}"
