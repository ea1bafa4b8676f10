"""What each panel shows. A page includes one by its tag, and refetches it from a view."""

from typing import Any

from campaigns.models import GmNotes, Member
from campaigns.prepared import of_campaign


def people(member: Member) -> dict[str, Any]:
    seats = member.campaign.members.filter(active=True).select_related("user")
    return {"member": member, "seats": seats.order_by("-is_gm", "user__folded_name")}


def gm_notes(gm: Member) -> dict[str, Any]:
    return {"note": of_campaign(GmNotes, gm.campaign_id)[0], "editable": True}
