from django import template

from campaigns.models import Member
from community import calendar
from community.models import Game

register = template.Library()

MAX_SHOWN = 3


@register.simple_tag
def own_coming_games(member: Member) -> list[calendar.Listing]:
    """Those that they have signed up for. One that they run has a card of its own."""
    games = Game.objects.filter(pk__in=member.sign_ups.values("game"), state=Game.State.COMING)
    return calendar.listings(member, games)[:MAX_SHOWN]


@register.filter
def times(count: int) -> range:
    return range(count)
