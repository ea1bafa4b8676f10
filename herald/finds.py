from collections.abc import Iterator

from campaigns.models import Member
from engine.web.finder import Result, finds


@finds
def commands(gm: Member, typed: str) -> Iterator[Result]:
    yield Result("Discord", "settings", "herald:channel", [gm.campaign_id], keywords="webhook")
