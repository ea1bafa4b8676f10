"""What “Find or do anything” offers in a home, and in one of its games."""

from collections.abc import Iterator

from campaigns.models import Member
from engine.web.finder import Opens, Result, finds


@finds
def games(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    if gm.campaign.is_home:
        yield Result("Games", "clock", "community:games", here, keywords="calendar sign up")
        yield Result("Offer a game", "plus", "community:new_game", here, Opens.DIALOG)
    elif gm.campaign.home_id:
        yield Result("Seats and sign-ups", "users", "community:game", here, keywords="set out")
        yield Result("End the game", "flag", "community:end_game", here, Opens.DIALOG)


@finds
def town(gm: Member, typed: str) -> Iterator[Result]:
    if gm.campaign.is_home:
        here = [gm.campaign_id]
        yield Result("Roster", "users", "community:roster", here, keywords="characters approval")
        yield Result("Timeline", "history", "community:timeline", here, keywords="recaps story")
        yield Result("Grant downtime", "hourglass", "community:grant", here, Opens.DIALOG)
        rules = ("settings", "community:roster_rules", here, Opens.DIALOG)
        yield Result("Rules of the roster", *rules, keywords="approval limit reserve edits")
