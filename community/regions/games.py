from community.models import Game
from engine.live.regions import Context, RegionRequest, gms, region


@region("community/game_controls.html", can_see=gms, shared=True, slot="under-stage")
def game_controls(request: RegionRequest) -> Context | None:
    """It reads a row of the home, but each change that it shows is also an entry of the game."""
    campaign = request.member.campaign
    if campaign.home_id is None or campaign.finished:
        return None
    return {"game": Game.objects.get(pk=campaign.pk)}
