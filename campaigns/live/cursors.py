"""Where in the log a page's stream starts. Browsers name an entry, never its number."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Entry, Member
from campaigns.prepared import prepared

START = "start"
MOST_TO_CATCH_UP = 100

# A page is read in several queries, and an action can land between two of them. So its stream
# starts a little before the page did; the page ignores entries that it already shows.
_OVERLAP = timedelta(seconds=2)


def for_page(member: Member) -> str:
    settled = _latest_before(member.campaign_id, timezone.now() - _OVERLAP, member.is_gm)
    return str(settled[0].public_id) if settled else START


@prepared
def _latest_before(campaign_id: UUID, moment: datetime, is_gm: bool) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=campaign_id, at__lt=moment).only("public_id")
    # Ordered by time, or the database sorts the whole log to find it.
    return (entries if is_gm else entries.filter(is_open=True)).order_by("-at")[:1]


def resume(member: Member, after: str | None) -> tuple[int, str]:
    """The number to go on from. A page too far behind skips to the entry that is named."""
    seen = Entry.objects.seen_by(member).order_by("-pk").values_list("public_id", "pk")
    recent = {str(public_id): pk for public_id, pk in seen[:MOST_TO_CATCH_UP]}
    if len(recent) < MOST_TO_CATCH_UP:
        recent[START] = 0
    if after in recent:
        return recent[after], ""
    newest = next(iter(recent))
    return recent[newest], newest if after else ""
