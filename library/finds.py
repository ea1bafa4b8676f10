"""What “Find or do anything” offers of the library."""

from collections.abc import Iterator

from campaigns.models import Member
from engine.web.finder import Opens, Result, finds
from library.shelves import SHELVES


@finds
def commands(gm: Member, typed: str) -> Iterator[Result]:
    pick = ("table-2", "library:pick_table", [gm.campaign_id], Opens.DIALOG)
    yield Result("Roll on a table", *pick, keywords="tables", is_common=True)
    for shelf in SHELVES.values():
        page = ("book-open", "library:shelf", [gm.campaign_id, shelf])
        yield Result(shelf.title, *page, hint="In the library", keywords="library")
