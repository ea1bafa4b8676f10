"""The GM screen, and the fight panel at its centre."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns import access
from campaigns.models import Member
from encounters import panels
from encounters.board import Board
from encounters.models import Creature, Encounter


@require_GET
def screen(request: HttpRequest, campaign_id: UUID, template: str) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    return render(request, template, {"member": gm, **_fight(request, gm)})


def _fight(request: HttpRequest, gm: Member) -> dict[str, Any]:
    """The encounter that the page asks for, or else the first that is running."""
    unfinished = Encounter.objects.filter(campaign=gm.campaign).exclude(state=Encounter.State.ENDED)
    asked = request.GET.get("fight")
    running = [encounter for encounter in unfinished if encounter.is_running]
    shown = next((e for e in unfinished if str(e.pk) == asked), running[0] if running else None)
    return {
        "board": shown and Board(shown, gm, request.GET.get("from", "")),
        "others": [e for e in (running if shown else unfinished) if e != shown],
        "creature_names": Creature.objects.filter(campaign=gm.campaign).values_list("name"),
    }


@require_GET
def waiting_on_me(request: HttpRequest) -> HttpResponse:
    notices = panels.waiting_on(access.user(request))
    return render(request, "encounters/waiting_on_me.html", notices)


@require_GET
def watching(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    return render(request, "encounters/watching.html", panels.running_fights(member))
