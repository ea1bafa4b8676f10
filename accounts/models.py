import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

# Phones type the curly ones, and keyboards the straight one.
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


def fold(name: str) -> str:
    """The form in which two names count as the same, in any script."""
    return _caseless(name).translate(_APOSTROPHES)


def _caseless(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.called(username or ""):
            return user
        raise self.model.DoesNotExist

    def called(self, name: str) -> "User | None":
        """Two older accounts may differ only in an apostrophe, so an exact match comes first."""
        exact = self.filter(folded_name=_caseless(name)).first()
        start, apostrophe, _ = fold(name).partition("'")
        if exact or not apostrophe:
            return exact
        alike = self.filter(folded_name__startswith=start).order_by("pk")
        return next((user for user in alike if fold(user.username) == fold(name)), None)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    username = models.CharField("name", max_length=60, unique=True)
    folded_name = models.TextField(unique=True, editable=False)
    signed_up_at = models.DateTimeField(null=True, editable=False)
    # All that this account has added to the database, as `engine.quotas` counts it.
    stored_bytes = models.BigIntegerField(default=0, editable=False)
    # As their browser last gave it. It is for times that are worked out while they are away.
    time_zone = models.CharField(max_length=64, default="UTC", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = _caseless(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        """Django would normalise the name here. It shows as typed."""


class Attempt(models.Model):
    """One try that counts against an address's rate, kept for a few minutes."""

    kind = models.CharField(max_length=10)
    address = models.CharField(max_length=50)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} from {self.address}"
