"""HP, hindrances and ongoing damage. Each kind of body routes here with its own model."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, checked, dialog, intent, posted
from rules.hindrances import Hindrance
from rules.stand_ins.effects import USUAL
from sheets.actions import harm
from sheets.forms.afflictions import HindranceForm, OngoingForm
from sheets.forms.characters import HpCounterForm
from sheets.models import Body
from sheets.steps import edits


@require_POST
def hp(request: HttpRequest, body_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.editable(request, model, body_id)
    delta = checked(HpCounterForm(request.POST))["delta"]
    return announce(harm.change_hp(intent(request, member), body, delta))


def hinder(request: HttpRequest, body_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.editable(request, model, body_id)
    form = HindranceForm(posted(request))
    if form.is_valid():
        return announce(harm.add_hindrance(intent(request, member), body, **form.cleaned_data))
    context = {"template": "sheets/hindrances.html", "body": body, "hindrances": list(Hindrance)}
    context |= {"member": member, "usual": USUAL, "by_hand": edits.may_edit(member, body)}
    return dialog(request, form, f"Hindrances and effects of {body}", **context)


@require_POST
def unhinder(request: HttpRequest, body_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.editable(request, model, body_id)
    hindrance = checked(HindranceForm({"hindrance": request.POST.get("hindrance")}))["hindrance"]
    return announce(harm.remove_hindrance(intent(request, member), body, hindrance))


def start_ongoing(request: HttpRequest, body_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.editable(request, model, body_id)
    form = OngoingForm(posted(request))
    if form.is_valid():
        return announce(harm.start_ongoing(intent(request, member), body, **form.cleaned_data))
    lead = "It deals d4 at the start of each turn, until that die shows 1 or 2."
    return dialog(request, form, f"Ongoing damage for {body}", "Start it", lead=lead)


@require_POST
def tick(request: HttpRequest, body_id: UUID, source_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.visible(request, model, body_id)
    return announce(harm.tick_ongoing(intent(request, member), body, str(source_id)))


@require_POST
def end_ongoing(
    request: HttpRequest, body_id: UUID, source_id: UUID, model: type[Body]
) -> HttpResponse:
    member, body = access.visible(request, model, body_id)
    return announce(harm.end_ongoing(intent(request, member), body, str(source_id)))
