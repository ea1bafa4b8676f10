"""What “Find or do anything” offers of the archive."""

from collections.abc import Iterator
from urllib.parse import urlencode

from archive.models import GameSession
from campaigns.models import Member
from engine.web.finder import Opens, Rank, Result, finds


@finds
def sessions(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    played = list(GameSession.objects.filter(campaign=gm.campaign).only("title", "ends").reverse())
    if running := next((each for each in played if not each.ends), None):
        yield Result(f"End {running}", "flag", "archive:end", [running.pk], Opens.DIALOG)
    else:
        yield Result("Start a session", "flag", "archive:start", here, Opens.DIALOG, is_common=True)
    for each in played:
        yield Result(str(each), "scroll-text", "archive:session", [each.pk], keywords="recap")
    for words, icon, route in (
        ("Import an adventure", "upload", "archive:import_adventure"),
        ("Share as an adventure", "download", "archive:share_adventure"),
    ):
        yield Result(words, icon, route, here, Opens.DIALOG, keywords="pack prep library copy")
    yield Result("Archive", "scroll-text", "archive:index", here, keywords="export history")
    if typed:
        search, suffix = ("search", "archive:search", here), "?" + urlencode({"q": typed})
        yield Result(f"Search the archive for “{typed}”", *search, suffix=suffix, rank=Rank.LAST)
