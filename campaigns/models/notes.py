import hashlib

from django.db import models
from django.urls import reverse

from campaigns.models.tracked import Tracked


def version_of(text: str) -> str:
    """A version is a hash of the text, so an undo brings the old version back with it."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Note(Tracked):
    """Long text in Markdown."""

    text = models.TextField(max_length=20_000, blank=True)

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        return str(self._meta.verbose_name)

    @property
    def version(self) -> str:
        return version_of(self.text)

    @property
    def edit_url(self) -> str:
        return reverse(f"{self._meta.app_label}:edit_note", args=[self.pk])
