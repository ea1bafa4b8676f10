"""Pictures, which go only to those who may read their page, and their pins."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from accounts.heavy import Work, heavy
from campaigns.models import Member
from engine import access, quotas
from engine.web.shortcuts import announce, button, dialog, intent, posted
from world.actions import pictures
from world.forms.pictures import PictureForm, PinForm
from world.live_text.directory import Directory
from world.models import Page, PagePicture, Pin
from world.models.picture import QUOTA_BYTES
from world.steps.pages import used_bytes
from world.views.dialogs import live_dialog

reveal_pin = button(pictures.reveal_pin, Pin)
remove_pin = button(pictures.remove_pin, Pin)


@require_GET
def picture(request: HttpRequest, page_id: UUID, picture_id: UUID) -> HttpResponse:
    member, page = access.visible(request, Page, page_id)
    if page.picture != picture_id:
        raise Http404
    return _served(request, member, page)


@login_not_required
@require_GET
def room_picture(request: HttpRequest, link: str, picture_id: UUID) -> HttpResponse:
    room = access.spectator(link)
    shown = Page.objects.seen_by(room).filter(in_room=True, picture=picture_id)
    return _served(request, room, get_object_or_404(shown[:1]))


def _served(request: HttpRequest, viewer: Member, page: Page) -> HttpResponse:
    if not page.shows_picture_to(viewer):
        raise Http404
    kept = PagePicture.objects.filter(campaign_id=page.campaign_id, pk__in=[page.picture])
    column = "preview" if "small" in request.GET else "image"
    if not (content := kept.values_list(column, flat=True).first()):
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(content), content_type="image/webp", headers=headers)


@require_GET
def zoom(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.visible(request, Page, page_id)
    if not page.shows_picture_to(member):
        raise Http404
    return live_dialog(request, member, "zoom_dialog", page.pk)


@heavy(Work.PICTURE)
def upload(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.editable(request, Page, page_id)
    form = PictureForm(posted(request), request.FILES or None)
    if form.is_valid():
        image = form.cleaned_data["image"]
        return announce(pictures.set_picture(intent(request, member), page, image))
    lead = f"A campaign keeps up to {QUOTA_BYTES // 2**20} MB of pictures."
    # The figure moves with hidden pages too.
    if member.is_gm:
        lead += f" This one has {used_bytes(page.campaign_id) / 2**20:.1f} MB."
    remove_url = page.picture and reverse("world:remove_picture", args=[page.pk])
    return dialog(request, form, f"Picture of {page}", "Upload", lead=lead, remove_url=remove_url)


@quotas.makes_room
@require_POST
def remove(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.visible(request, Page, page_id)
    return announce(pictures.set_picture(intent(request, member), page, None))


def pins(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.editable(request, Page, page_id)
    form = PinForm(posted(request), Directory(member.campaign, member))
    if form.is_valid():
        return announce(pictures.add_pin(intent(request, member), page, **form.cleaned_data))
    context = {"template": "world/pins.html", "page": page, "member": member}
    return dialog(request, form, f"Pins on {page}", "Add the pin", **context)
