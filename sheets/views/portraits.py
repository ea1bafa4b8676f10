from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from accounts.heavy import Work, heavy
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted
from sheets.actions import characters
from sheets.forms.portraits import PortraitForm
from sheets.models import Character, Portrait


@require_GET
def show(request: HttpRequest, portrait_id: UUID) -> HttpResponse:
    portrait = get_object_or_404(Portrait.objects.select_related("campaign"), pk=portrait_id)
    if not access.seat(access.user(request), portrait.campaign_id) or portrait.campaign.deleted:
        # A home's roster shows those who are away in its games.
        access.member(request, portrait.campaign.home_id or portrait.campaign_id)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(portrait.image), content_type="image/webp", headers=headers)


@heavy(Work.PICTURE)
def upload(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    form = PortraitForm(posted(request), request.FILES or None)
    if form.is_valid():
        image = form.cleaned_data["image"]
        return announce(characters.set_portrait(intent(request, member), character, image))
    remove_url = character.portrait and reverse("sheets:remove_portrait", args=[character.pk])
    return dialog(request, form, f"Portrait of {character}", "Upload", remove_url=remove_url)


@require_POST
def remove(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    return announce(characters.set_portrait(intent(request, member), character, None))
