"""What a home does to the campaign of one of its games, as that campaign's log tells it."""

from collections.abc import Sequence

from accounts.models import User
from archive.models import GameSession
from campaigns.actions.campaign import store_settings
from campaigns.models import Member, Tag
from engine.access import GM, Arguments, Permission
from engine.log.action import action
from engine.log.open_entry import OpenEntry


def _runs_or_organises(member: Member, _: Arguments) -> bool:
    organisers = Member.objects.filter(campaign__games=member.campaign, active=True, is_gm=True)
    return (member.active and member.is_gm) or organisers.filter(user=member.user).exists()


# An organiser acts from an empty seat, which names them in the log and lets them read nothing.
_FROM_HOME = Permission(_runs_or_organises, "Only an organiser can do that.", needs_seat=False)


@action(GM, undoable=False)
def seat_players(entry: OpenEntry, users: Sequence[User]) -> None:
    new = [seat for user in users if (seat := _seat(entry, user, is_gm=False))]
    if len(new) > 1:
        # The log shows only the first of an entry's routine lines.
        entry.say(f"{len(new)} players", "join the table", tag=Tag.ROUTINE)
    for member in new:
        entry.say(member, "joins the table", tag=Tag.ROUTINE)


@action(_FROM_HOME, undoable=False)
def replace_gm(entry: OpenEntry, user: User) -> None:
    entry.campaign.members.filter(is_gm=True).update(active=False, is_gm=False)
    _seat(entry, user, is_gm=True)
    entry.say(entry.member, f"gives the game to {user}, who now sees all its secrets")


@action(_FROM_HOME, undoable=False)
def close_from_home(entry: OpenEntry) -> None:
    for session in entry.read_all(GameSession.objects.filter(campaign=entry.campaign, ends=None)):
        entry.update(session, ends=max(entry.record.at, session.starts))
    store_settings(entry, "ends the game, as an organiser", finished=True)


def _seat(entry: OpenEntry, user: User, *, is_gm: bool) -> Member | None:
    """None if they already had that seat."""
    seat = {"active": True, "is_gm": is_gm}
    if entry.campaign.members.filter(user=user, **seat).exists():
        return None
    return Member.objects.update_or_create(seat, campaign=entry.campaign, user=user)[0]
