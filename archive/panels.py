"""What each panel shows. A page includes one by its tag, and refetches it from a view."""

from typing import Any

from archive.models import GameSession
from campaigns.models import Member


def session_control(gm: Member) -> dict[str, Any]:
    playing = GameSession.objects.filter(campaign_id=gm.campaign_id, ends=None).first()
    return {"member": gm, "playing": playing}
