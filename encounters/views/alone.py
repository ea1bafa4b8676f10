"""A lone player's tools, on their sheet."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters.actions import alone
from encounters.forms.alone import OracleForm, PickAFightForm
from encounters.models import Encounter
from engine import access
from engine.web.shortcuts import announce, checked, dialog, intent, posted
from sheets import whereabouts
from sheets.models import Character


@require_POST
def oracle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    return announce(alone.ask_oracle(intent(request, gm), **checked(OracleForm(request.POST))))


def pick_a_fight(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm, character = access.as_gm(request, Character, character_id)
    others = Character.objects.party(gm.campaign_id).filter(fighting_in=None)
    party = [character, *whereabouts.beside(character, list(others.exclude(pk=character.pk)))]
    form = PickAFightForm(posted(request), character)
    if form.is_valid():
        return announce(alone.pick_a_fight(intent(request, gm), party, **form.cleaned_data))
    prepared = Encounter.objects.filter(campaign=gm.campaign, state=Encounter.State.PREPARED)
    context = {"template": "encounters/alone/pick_a_fight.html", "prepared": prepared}
    return dialog(request, form, "Start a fight", party=party, **context)
