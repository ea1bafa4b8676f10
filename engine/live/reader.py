"""Reading the log for a campaign's open streams. The log table is the truth: a wake-up
says only where to look."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.sessions.models import Session
from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils import timezone

from accounts.queries import select
from campaigns.models import Campaign, Entry, Member
from engine.live.open_page import OpenPage, SubjectGone
from engine.log import rendering


@dataclass(eq=False)
class Ticket:
    """What a view found when it let a stream open. The stream ends when that stops being true."""

    campaign_id: UUID
    cursor: int
    # Set when the page was too far behind to catch up, and so must fetch its log afresh.
    skipped_to: str
    page: OpenPage
    # What `made_for` gave when the page was rendered.
    made_for: str = ""
    # It is for a signed-in member, or else for a room's link.
    member_id: UUID | None = None
    session_key: str = ""
    password: str = ""
    room_link: str = ""


@dataclass(frozen=True)
class Delivery:
    """A ticket's new entries. With no viewer, it is the stream's last words instead."""

    ticket: Ticket
    viewer: Member | None
    events: str
    cursor: int = 0


def event(name: str, data: str = "") -> str:
    lines = "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", data))
    return f"event: {name}\n{lines}\n"


RELOAD = event("end", "seat")


def made_for(viewer: Member) -> str:
    """A page suits one role and one release's scripts, so it reloads when either changes."""
    return viewer.role + getattr(staticfiles_storage, "manifest_hash", "")


def poll(ticket: Ticket) -> str:
    """All that a stream would say when it opens."""
    (delivery,) = entries(ticket.campaign_id, [ticket])
    if not delivery.viewer:
        return delivery.events
    (changed,) = regions([delivery])
    return changed if changed == RELOAD else "".join([delivery.events, changed, ready(ticket)])


def ready(ticket: Ticket) -> str:
    return event("ready", ticket.skipped_to)


def entries(campaign_id: UUID, tickets: list[Ticket]) -> list[Delivery]:
    oldest = min(ticket.cursor for ticket in tickets)
    since = select(Entry, "ORDER BY id", campaign=campaign_id, id__gt=oldest)
    # Seats are read after entries, so a GM is never sent what was written after their demotion.
    (campaign,) = select(Campaign, id=campaign_id)
    seats = _seats(campaign)
    keys = {ticket.session_key for ticket in tickets}
    sessions = select(Session, session_key__in=keys, expire_date__gt=timezone.now())
    signed_in = {session.session_key for session in sessions}

    def deliver(ticket: Ticket) -> Delivery:
        viewer = seats.get(ticket.member_id) if ticket.member_id else Member.spectator(campaign)
        if viewer is None or not _is_still_admitted(ticket, viewer):
            return Delivery(ticket, None, RELOAD)
        if ticket.member_id and not _is_still_signed_in(ticket, viewer, signed_in):
            return Delivery(ticket, None, event("end", "signed-out"))
        new = [entry for entry in since if entry.pk > ticket.cursor]
        return Delivery(ticket, viewer, _announce(new, viewer), new[-1].pk if new else 0)

    return [deliver(ticket) for ticket in tickets]


def regions(deliveries: list[Delivery]) -> list[str]:
    """For each delivery, the regions that its page lacks. The page is then taken to hold them."""
    loaded: dict[Hashable, Any] = {}

    def for_one(delivery: Delivery) -> str:
        try:
            html = delivery.viewer and delivery.ticket.page.catch_up(delivery.viewer, loaded)
        except SubjectGone:
            return RELOAD
        return event("regions", html) if html else ""

    return [for_one(delivery) for delivery in deliveries]


def _seats(campaign: Campaign) -> dict[UUID, Any]:
    """Members, each with their user's `password`."""
    seats = Member.objects.raw(
        "SELECT seat.*, password FROM campaigns_member seat "
        "JOIN accounts_user ON accounts_user.id = user_id WHERE campaign_id = %s",
        [campaign.pk.hex],
    )
    for seat in seats:
        seat.campaign = campaign
    return {seat.pk: seat for seat in seats}


def _is_still_admitted(ticket: Ticket, viewer: Member) -> bool:
    if viewer.campaign.deleted or ticket.made_for != made_for(viewer):
        return False
    return viewer.campaign.room_link == ticket.room_link if viewer.is_spectator else viewer.active


def _is_still_signed_in(ticket: Ticket, viewer: Any, signed_in: set[str]) -> bool:
    return ticket.session_key in signed_in and viewer.password == ticket.password


def _announce(new: list[Entry], viewer: Member) -> str:
    # The room gets its regions alone, since an entry may be a note.
    told = [] if viewer.is_spectator else [rendering.announcement(each, viewer) for each in new]
    return "".join(event("entry", html) for html in told if html)
