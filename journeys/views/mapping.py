"""Making and editing a site."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import trigger_client_event

from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from journeys.actions import mapping
from journeys.forms.sites import NewWayForm, RoomForm, SiteForm, WayForm
from journeys.models import Room, Site, Way
from world.models.page import MAX_TITLE

ROOM_DIALOG = "journeys/sites/room_form.html"

remove_site = button(mapping.remove_site, Site)
remove_room = button(mapping.remove_room, Room)
remove_way = button(mapping.remove_way, Way)


def new_site(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    title = request.GET.get("title", "")[:MAX_TITLE]
    form = SiteForm(posted(request), Site(campaign=gm.campaign), title)
    if form.is_valid():
        plan = {name: form.cleaned_data[name] for name in Site.PLANNED}
        entry = mapping.make_site(intent(request, gm), form.cleaned_data["title"], plan)
        made = Site.objects.get(pk__in=entry.changes.values("row"))
        return trigger_client_event(announce(entry), "open-page", {"page": str(made.page_id)})
    lead = "A ruin to explore room by room. Its rooms and its map are then added on its page."
    return dialog(request, form, "New site", lead=lead)


def change_site(request: HttpRequest, site_id: UUID) -> HttpResponse:
    gm, site = access.as_gm(request, Site, site_id)
    form = SiteForm(posted(request), site)
    if form.is_valid():
        return announce(mapping.change_site(intent(request, gm), site, form.changes))
    remove_url = reverse("journeys:remove_site", args=[site.pk])
    return dialog(request, form, f"Change {site}", remove_url=remove_url)


def add_room(request: HttpRequest, site_id: UUID) -> HttpResponse:
    gm, site = access.as_gm(request, Site, site_id)
    form = RoomForm(posted(request), site)
    if form.is_valid():
        place = dict(form.cleaned_data)
        title, joined_to = place.pop("target"), place.pop("joined_to", None) or None
        return announce(mapping.add_room(intent(request, gm), site, title, place, joined_to))
    return dialog(request, form, "Add a room", "Add", template=ROOM_DIALOG, site=site, member=gm)


def change_room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    gm, room = access.as_gm(request, Room, room_id)
    form = RoomForm(posted(request), room.site, room)
    if form.is_valid():
        place = form.changes
        title, is_entrance = place.pop("target", ""), place.pop("is_entrance", False)
        return announce(
            mapping.change_room(intent(request, gm), room, place, title, is_entrance=is_entrance)
        )
    remove_url = reverse("journeys:remove_room", args=[room.pk])
    context = {"template": ROOM_DIALOG, "site": room.site, "member": gm, "remove_url": remove_url}
    return dialog(request, form, f"Change {room}", **context)


def add_way(request: HttpRequest, site_id: UUID) -> HttpResponse:
    gm, site = access.as_gm(request, Site, site_id)
    form = NewWayForm(posted(request), site)
    if form.is_valid():
        plan = dict(form.cleaned_data)
        start, end = plan.pop("start"), plan.pop("end")
        return announce(mapping.add_way(intent(request, gm), start, end, plan))
    return dialog(request, form, "Add a way", "Add")


def change_way(request: HttpRequest, way_id: UUID) -> HttpResponse:
    gm, way = access.as_gm(request, Way, way_id)
    shown = {"name": way.name, "hidden": way.is_secret, "locked": way.is_shut}
    form = WayForm(posted(request), initial=shown | {"one_way": way.one_way})
    if form.is_valid():
        return announce(mapping.change_way(intent(request, gm), way, form.changes))
    remove_url = reverse("journeys:remove_way", args=[way.pk])
    return dialog(request, form, f"From {way.start} to {way.end}", remove_url=remove_url)
