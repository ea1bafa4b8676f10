from dataclasses import replace

from django import template
from django.utils.text import get_text_list

from campaigns.models import Member
from story import awaited
from story.awaited import Timed

register = template.Library()


@register.simple_tag
def awaited_by(viewer: Member) -> list[Timed]:
    """Those who are awaited for the same thing share a row. A question has its own, for Pass."""
    groups: dict[object, list[Timed]] = {}
    for each in awaited.seen_by(viewer):
        alike = each.wait.key if each.wait.is_ask else (each.wait.task, each.since, each.due)
        groups.setdefault(alike, []).append(each)
    return list(map(_as_one, groups.values()))


def _as_one(alike: list[Timed]) -> Timed:
    who = get_text_list(list(dict.fromkeys(each.wait.who for each in alike)), "and")
    return replace(alike[0], wait=replace(alike[0].wait, who=who))


@register.simple_tag
def awaited_by_post(viewer: Member) -> list[Timed] | None:
    """None unless the campaign is played by post."""
    return awaited_by(viewer) if awaited.is_played_by_post(viewer.campaign) else None
