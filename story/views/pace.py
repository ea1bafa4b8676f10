"""Who is awaited, deadlines, and being away."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.models import Member
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted
from story import actions
from story.forms import AwayForm, DeadlineForm
from story.models import Deadline


@require_GET
def awaited(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    return render(request, "story/awaited.html#on_screen", {"member": member})


def deadline(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    now = Deadline.objects.filter(campaign=gm.campaign).values("hours").first()
    form = DeadlineForm(posted(request), initial=now)
    if form.is_valid():
        return announce(actions.set_deadline(intent(request, gm), form.cleaned_data["hours"]))
    lead = (
        "How long the table waits for a player. They are reminded when a quarter of it is left. "
        "Then their roll is made for them, or their turn is passed."
    )
    return dialog(request, form, "Deadline", lead=lead)


def away(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = AwayForm(posted(request), member)
    if form.is_valid():
        player, friend = form.cleaned_data["player"], form.cleaned_data["friend"]
        return announce(actions.go_away(intent(request, member), player, friend))
    lead = "A friend can roll and post as the character, but reads no private note or whisper."
    return dialog(request, form, "Away", lead=lead)


@require_POST
def back(request: HttpRequest, member_id: UUID) -> HttpResponse:
    member = access.member(request, get_object_or_404(Member, pk=member_id).campaign_id)
    return announce(actions.come_back(intent(request, member), member_id))
