"""An imported home's former seat brings with it the seats that its player had in the games."""

from campaigns.models import Change, GivenSeat, Member
from community.models import Game
from engine.live import revisions, wake_ups
from engine.log.locks import holding
from engine.log.open_entry import OpenEntry


def pass_on_seats(entry: OpenEntry) -> None:
    """Undo takes them back again."""
    for change in entry.changes if entry.campaign.is_home else ():
        if change.model_class is GivenSeat:
            _follow(entry, change)


def _follow(entry: OpenEntry, change: Change) -> None:
    given = change.after or change.before
    former, member = (Member.objects.get(pk=given[name]) for name in ("seat_id", "member_id"))
    # A seat keeps its name once it has a user, which is how it is found again.
    seats = Member.objects.filter(campaign__home=entry.campaign, name=former.name)
    if change.after:
        seats = seats.vacant().exclude(campaign__members__user=member.user)
    else:
        seats = seats.filter(user=member.user)
    run = set(Game.objects.filter(gm=member).values_list("pk", flat=True))
    for seat in seats:
        with holding(seat.campaign_id) as game:
            seat.user, seat.active = (member.user, True) if change.after else (None, False)
            seat.is_gm = seat.active and game.pk in run
            seat.save()
            game.revisions |= dict.fromkeys(revisions.topics([]), revisions.token(entry.record))
            game.save(update_fields=["revisions"])
            wake_ups.send(game.pk)
