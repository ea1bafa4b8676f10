"""A read-only screen for a TV or a stream. Its link stands in for signing in."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaigns.actions.campaign import set_room_link
from campaigns.views.people import public_address
from engine import access
from engine.live import asgi, cursors
from engine.live.open_page import OpenPage
from engine.live.reader import Ticket, made_for
from engine.web.shortcuts import intent


@login_not_required
@require_GET
def screen(request: HttpRequest, link: str) -> HttpResponse:
    try:
        spectator = access.spectator(link)
    except Http404:
        return render(request, "encounters/room_closed.html", status=HTTPStatus.NOT_FOUND)
    return render(request, "encounters/room.html", {"member": spectator, "link": link})


@login_not_required
@require_safe
def stream(request: HttpRequest, link: str) -> HttpResponse:
    spectator = access.spectator(link)
    if request.method == "GET":
        cursor, skipped_to = cursors.resume(spectator, request.GET.get("after"))
        page, seen_as = OpenPage(request.GET), request.GET.get("as", made_for(spectator))
        ticket = Ticket(spectator.campaign_id, cursor, skipped_to, page, seen_as, room_link=link)
        return asgi.admit(request, ticket)
    return HttpResponse(status=204)


@require_GET
def link_dialog(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    context: dict[str, Any] = {"title": "A screen for the room", "member": gm}
    if gm.campaign.room_link:
        path = reverse("encounters:room", args=[gm.campaign.room_link])
        context["address"] = public_address(request) + path
    return render(request, "encounters/room_link.html", context)


@require_POST
def set_link(request: HttpRequest, campaign_id: UUID, is_open: bool) -> HttpResponse:
    set_room_link(intent(request, access.member(request, campaign_id)), is_open=is_open)
    return redirect("encounters:room_link", campaign_id)
