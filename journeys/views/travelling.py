from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from engine import access
from engine.log.action import Action
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted
from journeys import gear
from journeys.actions import calendar, travelling
from journeys.forms.travelling import DayForm, DaysPassForm, ProvisionsForm
from journeys.models import Calendar, Day, Journey
from sheets.models.thing import Provision

show_event = button(travelling.show_event, Day)


@require_GET
def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "journeys/index.html", {"member": access.member(request, campaign_id)})


def set_out(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    """A GET offers the gear that is likely to be food or light."""
    gm, journey = access.as_gm(request, Journey, journey_id)
    likely = [each for each in gear.candidates(gm.campaign) if each.wants_marking]
    form = ProvisionsForm(posted(request), likely)
    if form.is_valid():
        food, light = form.marked(Provision.FOOD), form.marked(Provision.LIGHT)
        return announce(travelling.set_out(intent(request, gm), journey, food, light))
    return dialog(request, form, "Before you go", "Set out", template="journeys/provisions.html")


@require_POST
def spend_day(
    request: HttpRequest, journey_id: UUID, action: Action[[Journey, int, bool | None]]
) -> HttpResponse:
    member, journey = access.as_gm(request, Journey, journey_id)
    given = checked(DayForm(request.POST))
    return announce(action(intent(request, member), journey, given["day"], given["rest"]))


@require_POST
def leave_road(
    request: HttpRequest, journey_id: UUID, action: Action[[Journey, int]]
) -> HttpResponse:
    member, journey = access.as_gm(request, Journey, journey_id)
    day = checked(DayForm(request.POST))["day"]
    return announce(action(intent(request, member), journey, day))


def days_pass(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    kept = Calendar.of(gm.campaign)
    form = DaysPassForm(posted(request), initial={"place": kept.place, "ground": kept.ground})
    if form.is_valid():
        days = form.cleaned_data["days"]
        return announce(calendar.let_days_pass(intent(request, gm), days, form.whereabouts))
    today = f"It is day {kept.day}." if kept.day else "No days have been counted yet."
    lead = f"{today} Nothing is rolled for these, and 0 days only moves the party."
    return dialog(request, form, "Days pass", lead=lead)
