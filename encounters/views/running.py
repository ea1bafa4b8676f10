from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters.actions import marshalling, running
from encounters.forms.encounters import EndingPhaseForm
from encounters.models import Encounter
from engine import access
from engine.log.action import Action
from engine.web.shortcuts import announce, checked, dialog, intent, posted
from sheets.forms.party import PartyForm
from sheets.models import Character


def start(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    form = PartyForm(posted(request), _free_to_join(encounter), picked=[])
    if form.is_valid():
        return announce(running.start(intent(request, gm), encounter, **form.cleaned_data))
    return dialog(request, form, f"Start {encounter}", "Call initiative", lead=_lead(form))


def join(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    form = PartyForm(posted(request), _free_to_join(encounter), picked=[])
    # Someone who is in the fight is listed only to fetch a companion, and is not ticked.
    here = {combatant.character_id for combatant in encounter.present()}
    form.initial["characters"] = [str(each.pk) for each in form.party if each.pk not in here]
    if form.is_valid():
        return announce(marshalling.join_fight(intent(request, gm), encounter, **form.cleaned_data))
    return dialog(request, form, "Bring in a latecomer", "Call initiative", lead=_lead(form))


def _free_to_join(encounter: Encounter) -> list[Character]:
    """Those in no fight, and those in this one who have a companion that is not."""
    here = {combatant.body.pk for combatant in encounter.present()}
    return [
        character
        for character in Character.objects.party(encounter.campaign_id).prefetch_related(
            "companions"
        )
        if not (character.fighting_in or character.pk in here)
        or (
            character.pk in here
            and any(not (c.dismissed or c.pk in here) for c in character.companions.all())
        )
    ]


def _lead(form: PartyForm) -> str:
    if form.party:
        return "Each tests WIS on their own sheet, and brings their companions."
    return "Nobody is free: everyone is benched or already in a fight."


@require_POST
def next_phase(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    ending = checked(EndingPhaseForm(request.POST))
    return announce(running.next_phase(intent(request, gm), encounter, **ending))


@require_POST
def roll_for_the_rest(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    member, encounter = access.visible(request, Encounter, encounter_id)
    party = [combatant for combatant in encounter.present() if combatant.character]
    return announce(running.roll_initiative(intent(request, member), party))


@require_POST
def direct(request: HttpRequest, encounter_id: UUID, action: Action[[Encounter]]) -> HttpResponse:
    """An action that needs nothing but its encounter."""
    member, encounter = access.visible(request, Encounter, encounter_id)
    return announce(action(intent(request, member), encounter))
