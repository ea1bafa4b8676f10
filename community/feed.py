"""A member's games, for a calendar app."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns.models import Member
from community.models import Game, SignUp

# A game has no end, and a calendar needs one.
LENGTH = timedelta(hours=3)


def write(member: Member, site: str) -> bytes:
    """The games with a time that they run or have signed up for."""
    import icalendar

    home = member.campaign
    places = {each.game_id: each for each in member.sign_ups.standing()}
    own = Q(gm=member) | Q(pk__in=member.sign_ups.standing().values("game"))
    feed = icalendar.Calendar()
    feed.add("prodid", "-//Polarhack Table//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", home.name)
    for game in Game.objects.filter(own, campaign=home).order_by("starts_at"):
        place = places.get(game.pk)
        is_waiting = bool(place and place.status == SignUp.Status.WAITING)
        if game.starts_at is None or (is_waiting and game.state == Game.State.ENDED):
            continue
        is_off = game.state == Game.State.CALLED_OFF
        event = icalendar.Event()
        event.add("uid", str(game.pk))
        event.add("dtstamp", timezone.now())
        event.add("dtstart", game.starts_at)
        event.add("dtend", game.starts_at + LENGTH)
        event.add("summary", f"{game} (waiting list)" if is_waiting else game.name)
        event.add("description", game.pitch)
        event.add("url", site + game.get_absolute_url())
        event.add("status", "CANCELLED" if is_off else "TENTATIVE" if is_waiting else "CONFIRMED")
        feed.add_component(event)
    return bytes(feed.to_ical())
