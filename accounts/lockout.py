"""Failed sign-ins are counted by django-axes, against the folded name."""

from axes.utils import reset
from django.http import HttpRequest

from accounts.models import User, fold


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return _counted_as(name)


def lift(user: User) -> None:
    reset(username=_counted_as(user.username))


def _counted_as(name: str) -> str:
    # Its column holds 255 characters, and folding can lengthen a name.
    return fold(name)[:255]
