from typing import Any

from django import template
from django.http import HttpRequest

from accounts.models import User
from campaigns.models import Member
from campaigns.prepared import find
from encounters import waiting
from encounters.board import Board
from encounters.models import Encounter
from encounters.own_fight import OwnFight
from rules.turns import Phase
from sheets.sheet import Sheet

register = template.Library()


@register.simple_tag
def own_fight(request: HttpRequest, sheet: Sheet) -> OwnFight | None:
    character = sheet.character
    encounter = (
        character.is_living and character.fighting_in and find(Encounter, character.fighting_in)
    )
    return OwnFight(sheet, encounter, request.GET.get("from", "")) if encounter else None


@register.inclusion_tag("encounters/watching.html")
def running_fights(member: Member) -> dict[str, Any]:
    running = Encounter.objects.filter(campaign=member.campaign, state=Encounter.State.RUNNING)
    return {"member": member, "boards": [Board(encounter, member) for encounter in running]}


@register.filter
def when(phase: str) -> str:
    return Phase(phase).when


@register.inclusion_tag("encounters/waiting_on_me.html")
def waiting_on(user: User) -> dict[str, Any]:
    return {"notices": waiting.on(user)}
