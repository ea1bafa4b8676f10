"""What “Find or do anything” offers of the story."""

from collections.abc import Iterator

from campaigns.models import Member
from engine.web.finder import Opens, Result, finds


@finds
def story(gm: Member, typed: str) -> Iterator[Result]:
    here = [gm.campaign_id]
    yield Result("Story", "book-open", "story:index", here, keywords="posts write play by post")
    yield Result("Scenes", "book-open", "story:scenes", here, Opens.DIALOG)
    yield Result("Deadline", "hourglass", "story:deadline", here, Opens.DIALOG, keywords="post")
    yield Result("Mark a player away", "user", "story:away", here, Opens.DIALOG, keywords="absent")
