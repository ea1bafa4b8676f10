"""Finding what a command's arguments name."""

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from accounts.models import User
from campaigns.models import Member


def user_called(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise CommandError(f"Nobody here is called {name}.") from None


def first_gm(campaign_id: str) -> Member:
    gms = Member.objects.filter(is_gm=True, active=True, campaign__deleted=False)
    try:
        gm = gms.filter(campaign_id=campaign_id).order_by("user_id").first()
    except ValidationError:
        gm = None
    if gm is None:
        raise CommandError(f"There is no campaign {campaign_id}. Its address is /campaigns/ID/.")
    return gm
