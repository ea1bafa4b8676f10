import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


def fold(name: str) -> str:
    """The form in which two names count as the same, in any script."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def create_user(self, username: str, password: str | None = None) -> "User":
        user = self.model(username=username)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    username = models.CharField("name", max_length=60, unique=True)
    folded_name = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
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
