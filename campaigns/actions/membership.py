"""Changes of membership. Most have no undo, since another action reverses them."""

from datetime import datetime
from uuid import UUID

from django.apps import apps

from accounts.models import User
from campaigns.models import Campaign, GivenSeat, Member, Tag, Tracked, private_to
from campaigns.models.campaign import new_invite
from campaigns.refusals import Gone, Refused
from engine.access import GM, MEMBER, NEWCOMER
from engine.live import revisions
from engine.log.action import action
from engine.log.intent import Intent
from engine.log.locks import holding
from engine.log.open_entry import OpenEntry

_ONE_GM = "A game has one GM. Give it to another, or end it, on its page in the home."


def join(user: User, campaign: Campaign, at: datetime | None = None) -> Member:
    with holding(campaign.pk):
        member, _ = Member.objects.get_or_create(
            campaign=campaign, user=user, defaults={"active": False}
        )
        if not member.active:
            take_seat(Intent(member, at=at))
            member.refresh_from_db()
    return member


@action(NEWCOMER, undoable=False, while_finished=True)
def take_seat(entry: OpenEntry) -> None:
    _change_seat(entry, entry.member, "joins the table", active=True, is_gm=False)


@action(MEMBER, undoable=False, while_finished=True)
def leave(entry: OpenEntry) -> None:
    _change_seat(entry, entry.member, "leaves the table", active=False, is_gm=False)


@action(GM, undoable=False, while_finished=True)
def remove_member(entry: OpenEntry, member_id: UUID) -> None:
    member = seated(entry, member_id)
    _change_seat(entry, member, "is removed from the table", active=False, is_gm=False)


@action(GM, undoable=False, while_finished=True)
def set_role(entry: OpenEntry, member_id: UUID, *, is_gm: bool) -> None:
    member = seated(entry, member_id)
    if entry.campaign.home_id:
        raise Refused(_ONE_GM)
    if member.is_gm != is_gm:
        gm = "an organiser" if entry.campaign.is_home else "a GM"
        role = gm if is_gm else "a player"
        _change_seat(entry, member, f"is now {role}", active=True, is_gm=is_gm)


@action(GM, undoable=False, while_finished=True)
def replace_invite(entry: OpenEntry) -> None:
    entry.campaign.invite = new_invite()
    entry.campaign.save(update_fields=["invite"])
    for seat in entry.campaign.members.vacant():
        _replace_link(seat)
    entry.say(entry.member, "replaces the invite link", tag=Tag.ROUTINE)


@action(GM, while_finished=True)
def give_seat(entry: OpenEntry, seat_id: UUID, member_id: UUID) -> None:
    _give(entry, seated(entry, member_id), pk=seat_id)


@action(MEMBER, while_finished=True)
def accept_seat(entry: OpenEntry, invite: str) -> None:
    _give(entry, entry.member, invite=invite)


def follow_given_seats(entry: OpenEntry) -> None:
    """Keep `Member.inherited` in step with the seats that are given, or taken back by Undo."""
    if any(change.model_class is GivenSeat for change in entry.changes):
        given = list(GivenSeat.objects.filter(campaign=entry.campaign).order_by("seat"))
        for member in entry.campaign.members.exclude(user=None):
            member.inherited = [private_to(g.seat_id) for g in given if g.member_id == member.pk]
            member.save(update_fields=["inherited"])
        # Who may see what has changed, so nothing that was cached for a viewer still holds.
        everything = revisions.topics([])
        entry.campaign.revisions |= dict.fromkeys(everything, revisions.token(entry.record))
        entry.campaign.save(update_fields=["revisions"])


def _give(entry: OpenEntry, member: Member, **which: object) -> None:
    """Every row that names the seat then names the member: characters, pages and journals."""
    seat = entry.campaign.members.vacant().filter(**which).first()
    if seat is None:
        raise Refused("That seat has already been given to someone.")
    for model in apps.get_models():
        for field in model._meta.fields:
            if issubclass(model, Tracked) and field.related_model is Member:
                for row in entry.read_all(model._default_manager.filter(**{field.name: seat})):
                    entry.update(row, **{field.name: member})
    entry.create(GivenSeat(seat=seat, member=member))
    # If this is undone, the link that led the wrong person here must not work again.
    _replace_link(seat)
    entry.say(member, f"takes the former seat of {seat}", tag=Tag.ROUTINE)


def _replace_link(seat: Member) -> None:
    seat.invite = new_invite()
    seat.save(update_fields=["invite"])


def seated(entry: OpenEntry, member_id: UUID) -> Member:
    member = entry.campaign.members.filter(pk=member_id, active=True).first()
    if member is None:
        raise Gone
    return member


def set_away(player: Member, friend: Member | None, *, is_away: bool) -> None:
    player.is_away = is_away
    player.save(update_fields=["is_away"])
    for seat in Member.objects.filter(campaign=player.campaign_id):
        others = [each for each in seat.plays_for if each != str(player.pk)]
        seat.plays_for = others + [str(player.pk)] * (seat == friend)
        seat.save(update_fields=["plays_for"])


def _change_seat(entry: OpenEntry, member: Member, text: str, *, active: bool, is_gm: bool) -> None:
    other_gms = entry.campaign.members.filter(active=True, is_gm=True).exclude(pk=member.pk)
    if member.is_gm and not is_gm and not other_gms.exists():
        if entry.campaign.home_id:
            raise Refused(_ONE_GM)
        raise Refused("A campaign needs a GM. Make someone else one first, or delete the campaign.")
    member.active, member.is_gm = active, is_gm
    if not active:
        member.runs_games, member.calendar_link = False, ""
    if member.is_away or member.plays_for:
        # Nobody goes on playing for, or in place of, someone whose seat has changed.
        member.plays_for = []
        set_away(member, None, is_away=False)
    member.save()
    entry.say(member, text, tag=Tag.ROUTINE)
