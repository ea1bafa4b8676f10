"""Where in the log a stream starts. Browsers name an entry or a moment, never an entry's number."""

import time

from campaigns.models import Entry, Member

START = "start"
MAX_TO_CATCH_UP = 100

# A page is read in several queries, and an action can land between two of them. So its stream
# starts a little before the page did; the page ignores entries that it already shows.
_OVERLAP_SECONDS = 2


def for_page() -> str:
    return f"{time.time() - _OVERLAP_SECONDS:.1f}"


def resume(member: Member, after: str | None) -> tuple[int, str]:
    """The number to go on from. A page too far behind skips to the entry that is named."""
    seen = Entry.objects.seen_by(member).order_by("-pk").values_list("public_id", "at", "pk")
    recent, moment = list(seen[:MAX_TO_CATCH_UP]), _moment(after or "")
    for public_id, at, pk in recent:
        if str(public_id) == after or at.timestamp() < moment:
            return pk, ""
    if not recent or (len(recent) < MAX_TO_CATCH_UP and (moment or after == START)):
        return 0, ""
    newest, _, pk = recent[0]
    return pk, str(newest) if after else ""


def _moment(after: str) -> float:
    try:
        return float(after)
    except ValueError:
        return 0
