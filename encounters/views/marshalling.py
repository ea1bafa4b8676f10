from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from encounters.actions import marshalling
from encounters.board import Board
from encounters.forms.encounters import AmountForm, LaneForm, PhaseForm
from encounters.models import Combatant, Foe
from engine import access
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted
from rules.turns import ROUND
from sheets.actions import harm

remove = button(marshalling.remove_combatant, Combatant)


@require_GET
def combatant(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    gm, found = access.as_gm(request, Combatant, combatant_id)
    options = Board(found.encounter, gm).options_of(found)
    context = {"title": str(found), "combatant": found, "options": options, "phases": ROUND}
    return render(request, "encounters/combatant.html", context)


@require_POST
def put_in_lane(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    gm, found = access.as_gm(request, Combatant, combatant_id)
    lane = checked(LaneForm(request.POST))["lane"]
    return announce(marshalling.put_in_lane(intent(request, gm), found, lane))


@require_POST
def put_in_phase(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    gm, found = access.as_gm(request, Combatant, combatant_id)
    phase = checked(PhaseForm(request.POST))["phase"]
    return announce(marshalling.put_in_phase(intent(request, gm), found, phase))


def damage(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    gm, found = access.as_gm(request, Combatant, combatant_id)
    form = AmountForm(posted(request))
    if form.is_valid():
        return announce(harm.deal_damage(intent(request, gm), [found.body], **form.cleaned_data))
    return dialog(request, form, f"Damage to {found}", "Deal damage")


@require_POST
def set_hidden(request: HttpRequest, foe_id: UUID, hidden: bool) -> HttpResponse:
    member, foe = access.visible(request, Foe, foe_id)
    action = marshalling.hide_foe if hidden else marshalling.reveal_foe
    return announce(action(intent(request, member), foe))


@require_POST
def show_stats(request: HttpRequest, foe_id: UUID, shown: bool) -> HttpResponse:
    member, foe = access.visible(request, Foe, foe_id)
    return announce(marshalling.show_stats(intent(request, member), foe, shown=shown))
