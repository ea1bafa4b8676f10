"""Who may see and do what. Everything is reached through the viewer's membership:
an outsider gets 404, and so does a member who asks for a secret.

An action checks its own permission, so a view that only calls one needs just `member` or `visible`.
A view that shows or validates a form first uses `gm`, `editable` or `as_gm`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import Resolver404, resolve

from accounts.models import User
from accounts.queries import lookup
from campaigns.models import Campaign, Entry, Member, Tracked
from campaigns.refusals import Gone, NotAllowed, Refused
from engine.log.registry import ACTIONS

Row = TypeVar("Row", bound=Tracked)

ONLY_GMS = "Only a GM can do that."
ONLY_KEEPERS = "Only its player and the GMs can change that."


def user(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def member(request: HttpRequest, campaign_id: UUID, *, deleted: bool = False) -> Member:
    found = seat(user(request), campaign_id)
    if found is None or found.campaign.deleted != deleted:
        raise Http404
    return found


def seat(holder: User, campaign_id: UUID) -> Member | None:
    # The campaign is read first, so that nothing is older than the revisions that it carries.
    campaign = lookup(Campaign, id=campaign_id)
    found = lookup(Member, campaign=campaign_id, user=holder.pk, active=True)
    if campaign is None or found is None or campaign.went_with_its_home:
        return None
    found.campaign, found.user = campaign, holder
    return found


def gm(request: HttpRequest, campaign_id: UUID, *, deleted: bool = False) -> Member:
    return must_be_gm(member(request, campaign_id, deleted=deleted))


def spectator(room_link: str) -> Member:
    open_rooms = Campaign.objects.filter(deleted=False).exclude(room_link="")
    open_rooms = open_rooms.exclude(home__deleted=True)
    return Member.spectator(get_object_or_404(open_rooms, room_link=room_link))


def visible(
    request: HttpRequest, model: type[Row], pk: UUID, *, gone: bool = False
) -> tuple[Member, Row]:
    if not (row := lookup(model, id=pk)):
        raise Http404
    viewer = member(request, row.campaign_id)
    row.campaign = viewer.campaign
    if not row.is_seen_by(viewer) or (row.is_gone and not gone):
        raise Http404
    if request.method == "POST" and _is_sent_from_elsewhere(request, row):
        raise Refused("This character has moved to another campaign since. Nothing was changed.")
    return viewer, row


def _is_sent_from_elsewhere(request: HttpRequest, row: Tracked) -> bool:
    """A sheet keeps its address when its character moves, so its taps name their campaign."""
    page = request.POST.get("sent-from") or request.headers.get("HX-Current-URL", "")
    try:
        named = resolve(urlsplit(page).path).kwargs
    except (Resolver404, ValueError):
        return False
    sent_from = named.get("campaign_id") or named.get("home_id")
    return sent_from not in (None, row.campaign_id) and bool(row.character_key)


def editable(
    request: HttpRequest, model: type[Row], pk: UUID, *, gone: bool = False
) -> tuple[Member, Row]:
    viewer, row = visible(request, model, pk, gone=gone)
    if not may_edit(viewer, row):
        raise PermissionDenied(ONLY_KEEPERS)
    return viewer, row


def owned(request: HttpRequest, model: type[Row], pk: UUID) -> tuple[Member, Row]:
    viewer, row = visible(request, model, pk)
    if not owns(viewer, row):
        raise PermissionDenied(ONLY_KEEPERS)
    return viewer, row


def as_gm(request: HttpRequest, model: type[Row], pk: UUID) -> tuple[Member, Row]:
    viewer, row = visible(request, model, pk)
    return must_be_gm(viewer), row


def entry(request: HttpRequest, public_id: UUID) -> tuple[Member, Entry]:
    found = get_object_or_404(Entry, public_id=public_id)
    viewer = member(request, found.campaign_id)
    if not found.is_seen_by(viewer):
        raise Http404
    return viewer, found


def may_edit(viewer: Member, row: Tracked) -> bool:
    return owns(viewer, row) or (str(row.keeper_id) in viewer.plays_for and row.is_played)


def owns(viewer: Member, row: Tracked) -> bool:
    """As `may_edit`, for what a friend who plays for someone absent must not do."""
    return viewer.is_gm or row.is_shared or row.keeper_id == viewer.pk


def controls(viewer: Member, entry: Entry) -> frozenset[str]:
    """Which of undo, amend, switch, reveal and star the viewer has on an entry."""
    if entry.undone_by_id or viewer.campaign.finished:
        return frozenset()
    own = entry.actor_id == viewer.pk and not entry.by_gm
    undo = entry.undoable and (
        viewer.is_gm
        or (own and (not entry.rolled or viewer.campaign.house_rules.players_undo_rolls))
    )
    allowed = {
        "undo": undo,
        "amend": undo and viewer.is_gm and _can_replay(entry),
        "switch": entry.switch_for and viewer.hears(entry.switch_for) and _can_replay(entry),
        # Only an entry that is closed to the table can be a whisper.
        "answer": not entry.is_open and entry.by_gm != viewer.is_gm,
        "reveal": entry.secret_for and not entry.revealed_by_id and viewer.hears(entry.secret_for),
        "star": not (viewer.is_spectator or entry.star_on or entry.revealed_by_id),
    }
    return frozenset(name for name, may in allowed.items() if may)


def _can_replay(entry: Entry) -> bool:
    return entry.replay.get("action") in ACTIONS


def must_be_gm(viewer: Member) -> Member:
    if not viewer.is_gm:
        raise PermissionDenied(ONLY_GMS)
    return viewer


Arguments = Mapping[str, Any]


@dataclass(frozen=True)
class Permission:
    """`holds` is given the actor and the action's arguments by name, as read under the lock."""

    holds: Callable[[Member, Arguments], bool]
    refusal: str = "You may not do that."
    needs_seat: bool = True
    # Arguments whose rows the actor may pick by name, without being allowed to see them.
    unseen: tuple[str, ...] = ()

    def check(self, member: Member, arguments: Arguments) -> None:
        if self.needs_seat and not member.active:
            raise NotAllowed("You no longer have a seat at this table.")
        # The same refusal as for a row that does not exist, so that it gives no secret away.
        for name, value in arguments.items():
            if name not in self.unseen and not all(r.is_seen_by(member) for r in _rows(value)):
                raise Gone
        if not self.holds(member, arguments):
            raise NotAllowed(self.refusal)


MEMBER = Permission(lambda member, _: True)
GM = Permission(lambda member, _: member.is_gm, ONLY_GMS)
NEWCOMER = Permission(lambda member, _: not member.active, "You already have a seat.", False)


def keeper_of(*names: str) -> Permission:
    """The GMs, and the player who may change every row in the arguments of these names."""

    def holds(member: Member, arguments: Arguments) -> bool:
        return all(may_edit(member, row) for name in names for row in _rows(arguments[name]))

    return Permission(holds, ONLY_KEEPERS)


def owner_of(name: str) -> Permission:
    """As `keeper_of`, without a friend who plays for someone absent."""
    return Permission(lambda member, given: owns(member, given[name]), ONLY_KEEPERS)


def _rows(value: Any) -> list[Tracked]:
    values = value if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, Tracked)]
