from django import template
from django.db.models import Q

from campaigns.models import Member
from community import calendar
from community.models import Game

register = template.Library()

MAX_SHOWN = 3


@register.simple_tag
def own_coming_games(member: Member) -> list[calendar.Listing]:
    own = Q(gm=member) | Q(pk__in=member.sign_ups.values("game"))
    return calendar.listings(member, Game.objects.filter(own, state=Game.State.COMING))[:MAX_SHOWN]


@register.filter
def times(count: int) -> range:
    return range(count)
