from django import template
from django.urls import reverse

from accounts.models import User
from campaigns.models import Member
from campaigns.text.names import name_key
from sheets.models import Body, Character

register = template.Library()


@register.simple_tag
def sheets_of(user: User) -> list[Character]:
    mine = Character.objects.living().filter(
        owner__user=user, owner__active=True, campaign__deleted=False
    )
    return sorted(mine.select_related("campaign"), key=lambda each: name_key(each.campaign))


@register.simple_tag
def parties_of(seats: list[Member]) -> list[tuple[Member, list[Character]]]:
    """Each seat, with the living characters of its campaign."""
    everyone = Character.objects.living().filter(campaign__in=[s.campaign_id for s in seats])
    living = list(everyone.only("name", "portrait", "emblem", "class_name", "position", "campaign"))
    return [(s, [each for each in living if each.campaign_id == s.campaign_id]) for s in seats]


@register.simple_tag
def living_characters(member: Member) -> list[Character]:
    return list(Character.objects.living().filter(campaign_id=member.campaign_id).only("name"))


@register.simple_tag
def body_url(body: Body, name: str, *args: object) -> str:
    return reverse(f"{body.url_prefix}:{name}", args=[body.pk, *args])
