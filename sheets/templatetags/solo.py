from django import template

from accounts.models import User
from campaigns.models import Member
from sheets import solo

register = template.Library()


@register.simple_tag
def without_abandoned(seats: list[Member], user: User) -> list[Member]:
    return [seat for seat in seats if not solo.is_unused(seat, user)]
