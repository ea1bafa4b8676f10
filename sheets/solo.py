"""The campaign that “Keep a sheet with no GM” makes, before its character is there."""

from accounts.models import User
from campaigns.models import Change, Member


def campaign_name(user: User) -> str:
    return f"{user}’s journey"


def is_unused(seat: Member, user: User) -> bool:
    """Whether nobody else has joined it, and nothing was done in it but rolling for abilities."""
    campaign = seat.campaign
    if campaign.name != campaign_name(user) or campaign.deleted or campaign.finished:
        return False
    later = campaign.entries.order_by("pk")[1:].values("pk")
    done = Change.objects.filter(entry__in=later).exclude(model="sheets.rolledscores")
    return seat.is_gm and not done.exists() and campaign.members.count() == 1
