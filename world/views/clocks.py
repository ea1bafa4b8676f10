from uuid import UUID

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from sheets.models import Character
from world.actions import clocks as actions
from world.forms.clocks import ClockForm
from world.models import Clock, Page

remove = button(actions.remove_clock, Clock)


def add(request: HttpRequest, **where: UUID) -> HttpResponse:
    holder: Page | Character
    if "page_id" in where:
        member, holder = access.editable(request, Page, where["page_id"])
    else:
        member, holder = access.editable(request, Character, where["character_id"])
    form = ClockForm(posted(request), by_gm=member.is_gm)
    if form.is_valid():
        return announce(actions.add_clock(intent(request, member), holder, **form.cleaned_data))
    return dialog(request, form, f"A clock for {holder}", "Add")


def edit(request: HttpRequest, clock_id: UUID) -> HttpResponse:
    member, clock = access.editable(request, Clock, clock_id)
    form = ClockForm(posted(request), model_to_dict(clock), by_gm=member.is_gm)
    if form.is_valid():
        return announce(actions.edit_clock(intent(request, member), clock, form.changes))
    remove_url = reverse("world:remove_clock", args=[clock.pk])
    return dialog(request, form, clock.name, remove_url=remove_url)


@require_POST
def tick(request: HttpRequest, clock_id: UUID, delta: int) -> HttpResponse:
    member, clock = access.visible(request, Clock, clock_id)
    return announce(actions.tick_clock(intent(request, member), clock, delta))
