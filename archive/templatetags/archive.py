from typing import Any

from django import template

from archive.models import GameSession
from campaigns.models import Member

register = template.Library()


@register.inclusion_tag("archive/session_control.html")
def session_control(gm: Member) -> dict[str, Any]:
    playing = GameSession.objects.filter(campaign_id=gm.campaign_id, ends=None).first()
    return {"member": gm, "playing": playing}
