"""Who is at a session, worked out from tonight's party so that the GM need not list them."""

from collections.abc import Iterable

from archive.actions import edit_session
from archive.models import GameSession
from campaigns.models import Campaign, Change, Entry, Member
from campaigns.text.names import by_name
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from sheets.models import Character


def players(campaign: Campaign) -> list[str]:
    """The GMs and the players of tonight's party. While nobody is benched, that is everyone."""
    seats = by_name(campaign.members.filter(active=True).select_related("user"))
    living = Character.objects.living().filter(campaign=campaign).only("owner", "benched")
    if not any(each.benched for each in living):
        return [str(seat) for seat in seats]
    playing = {each.owner_id for each in living if not each.benched}
    return [str(seat) for seat in seats if seat.is_gm or seat.pk in playing]


def add_latecomers(intent: Intent, names: Iterable[str]) -> None:
    for session in GameSession.objects.filter(campaign=intent.member.campaign, ends=None):
        if late := set(names) - set(session.players):
            edit_session(intent, session, {"players": by_name([*session.players, *late])})


def follow_the_party(entry: OpenEntry) -> None:
    """Update who is present when the party changes. Anyone who has rolled stays on the list."""
    if not (entry.member.is_gm and any(_benches(change) for change in entry.changes)):
        return
    for session in GameSession.objects.filter(campaign=entry.campaign, ends=None):
        rolls = Entry.objects.filter(campaign=entry.campaign, at__gte=session.starts, rolled=True)
        rollers = Member.objects.filter(pk__in=rolls.values("actor")).select_related("user")
        present = by_name({*players(entry.campaign), *map(str, rollers)})
        if set(present) != set(session.players):
            edit_session(Intent(entry.member, at=entry.intent.at), session, {"players": present})


def _benches(change: Change) -> bool:
    return bool(change.before and change.after) and "benched" in change.altered
