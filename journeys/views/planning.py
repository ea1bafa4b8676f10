from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.models import Member
from campaigns.refusals import Gone
from engine import access
from engine.web.shortcuts import announce, checked, dialog, intent, posted
from journeys import gear
from journeys.actions import planning
from journeys.forms.planner import Planner
from journeys.forms.travelling import NEITHER, LightForm, ProvisionsForm, ShowRoadForm
from journeys.models import Journey
from journeys.outlook import Outlook
from journeys.packs import Packs
from journeys.road import Road
from rules.journeys import Ground
from sheets.models import Item, StashedItem
from sheets.models.thing import Provision


def plan(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    planner = _planner(request, gm, None)
    if request.method == "POST" and planner.is_valid:
        party, values = planner.form.cleaned_data["party"], planner.form.plan
        return announce(
            planning.plan_journey(intent(request, gm), party, values, planner.leg_plans)
        )
    return _show(request, planner)


def change(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    gm, journey = access.as_gm(request, Journey, journey_id)
    road = Road.of(journey)
    planner = _planner(request, gm, road)
    if request.method == "POST" and planner.is_valid:
        typed = planner.form.cleaned_data
        changed = (typed["version"], typed["party"], planner.form.plan, planner.leg_plans)
        try:
            return announce(planning.change_journey(intent(request, gm), journey, *changed))
        except planning.RoadChanged as conflict:
            again = request.POST.copy()
            again["version"] = road.version
            planner = Planner(gm.campaign, road, again)
            planner.form.add_error(None, str(conflict))
    return _show(request, planner)


@require_POST
def discard(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    gm, journey = access.as_gm(request, Journey, journey_id)
    return announce(planning.discard_journey(intent(request, gm), journey))


def show_road(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    gm, journey = access.as_gm(request, Journey, journey_id)
    form = ShowRoadForm(posted(request), Road.of(journey))
    if form.is_valid():
        return announce(planning.show_road(intent(request, gm), journey, form.cleaned_data["days"]))
    return dialog(request, form, "Show the road", "Show", template="journeys/show_road.html")


def provisions(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = ProvisionsForm(posted(request), gear.candidates(gm.campaign))
    if form.is_valid():
        marked = map(form.marked, (Provision.FOOD, Provision.LIGHT, NEITHER))
        return announce(planning.mark_provisions(intent(request, gm), *marked))
    return dialog(request, form, "Food and light", template="journeys/provisions.html")


@require_POST
def pick_light(request: HttpRequest, journey_id: UUID) -> HttpResponse:
    gm, journey = access.as_gm(request, Journey, journey_id)
    pk = checked(LightForm(request.POST))["light"]
    wanted = {"pk": pk, "campaign": gm.campaign, "provision": Provision.LIGHT}
    light = Item.objects.filter(**wanted).first() or StashedItem.objects.filter(**wanted).first()
    if pk and not light:
        raise Gone
    return announce(planning.pick_light(intent(request, gm), journey, light))


def _planner(request: HttpRequest, gm: Member, road: Road | None) -> Planner:
    """A GET that carries the form asks for its forecast, or for a leg to be added or moved."""
    data = request.POST if request.method == "POST" else request.GET or None
    planner = Planner(gm.campaign, road, data)
    if request.method != "POST" and "reshape" in request.GET:
        planner.reshape(request.GET["reshape"])
    return planner


def _show(request: HttpRequest, planner: Planner) -> HttpResponse:
    outlook = None
    if draft := planner.draft():
        road, party = draft
        packs = Packs.of(planner.campaign, party)
        outlook = Outlook(planner.campaign, road, len(road.ahead), party, packs)
    context = {
        "planner": planner,
        "outlook": outlook,
        "grounds": list(Ground),
        "title": "Change the journey" if planner.road else "Plan a journey",
    }
    part = "#forecast" if "forecast" in request.GET else ""
    # The page treats a dialog that came with a 200 as having nothing unsaved in it.
    status = HTTPStatus.ACCEPTED if "reshape" in request.GET else HTTPStatus.OK
    status = HTTPStatus.UNPROCESSABLE_ENTITY if request.method == "POST" else status
    return render(request, f"journeys/planner.html{part}", context, status=status)
