from django.conf import settings

from campaigns.models import Member
from engine.live.regions import Context, RegionRequest, members, region


def _where_set_up(viewer: Member) -> bool:
    return bool(settings.DISCORD_APP) and members(viewer)


@region("bot/link.html#setting", can_see=_where_set_up, shared=True, slot="ways-to-play")
def discord_commands(request: RegionRequest) -> Context:
    return {}
