"""Exploring a site, and the part of its picture that players may have."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_POST

from accounts.heavy import Work, heavy
from engine import access
from engine.log.action import Action
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted
from journeys import fog
from journeys.actions import exploring
from journeys.floor_plan import FloorPlan
from journeys.forms.sites import ExplorersForm, TurnForm
from journeys.models import Room, Site, Way
from sheets.models import Character

leave = button(exploring.leave_site, Site)
reveal_way = button(exploring.reveal_way, Way)
unlock_way = button(exploring.unlock_way, Way)


def enter(request: HttpRequest, site_id: UUID) -> HttpResponse:
    gm, site = access.as_gm(request, Site, site_id)
    party = list(Character.objects.party(gm.campaign_id))
    form = ExplorersForm(posted(request), party, site.explorers or [str(c.pk) for c in party])
    if form.is_valid():
        explorers = form.cleaned_data["explorers"]
        return announce(exploring.enter_site(intent(request, gm), site, explorers))
    if site.here:
        return dialog(request, form, f"Who is in {site}")
    return dialog(request, form, f"Explore {site}", "Enter", lead=site.terms)


@require_POST
def go(request: HttpRequest, room_id: UUID) -> HttpResponse:
    gm, room = access.as_gm(request, Room, room_id)
    turn = checked(TurnForm(request.POST))["turn"]
    return announce(exploring.go_to_room(intent(request, gm), room, turn))


@require_POST
def search(request: HttpRequest, site_id: UUID) -> HttpResponse:
    gm, site = access.as_gm(request, Site, site_id)
    given = checked(TurnForm(request.POST))
    finds = not given["finds_nothing"]
    return announce(exploring.search_room(intent(request, gm), site, given["turn"], finds=finds))


@require_POST
def stay(request: HttpRequest, site_id: UUID, action: Action[[Site, int]]) -> HttpResponse:
    gm, site = access.as_gm(request, Site, site_id)
    return announce(action(intent(request, gm), site, checked(TurnForm(request.POST))["turn"]))


@heavy(Work.DOWNLOAD)
@require_GET
def seen_map(request: HttpRequest, site_id: UUID) -> HttpResponse:
    site = get_object_or_404(Site, pk=site_id)
    access.member(request, site.campaign_id)
    return _seen_part(site)


@login_not_required
@heavy(Work.DOWNLOAD)
@require_GET
def room_map(request: HttpRequest, link: str, site_id: UUID) -> HttpResponse:
    campaign = access.spectator(link).campaign
    return _seen_part(get_object_or_404(Site, pk=site_id, campaign=campaign, here__isnull=False))


def _seen_part(site: Site) -> HttpResponse:
    plan = FloorPlan.of(site).as_found()
    if not (plan.rooms and (picture := fog.picture_of(plan))):
        raise Http404
    content = fog.cut_out(picture.pk, fog.boxes(plan, picture))
    return HttpResponse(content, "image/webp", headers={"Cache-Control": "private, no-cache"})
