from django import template

from campaigns.models import Member
from story import awaited
from story.awaited import Timed

register = template.Library()
register.simple_tag(awaited.seen_by, name="awaited_by")


@register.simple_tag
def awaited_by_post(viewer: Member) -> list[Timed] | None:
    """None unless the campaign is played by post."""
    return awaited.seen_by(viewer) if awaited.is_played_by_post(viewer.campaign) else None
