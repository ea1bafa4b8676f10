"""Putting an entry of the library into play."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from encounters.models import Creature
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted
from library import actions
from library.forms import ToCharacterForm, ToEncounterForm
from sheets.actions import gear
from sheets.models import Equipment


def to_encounter(request: HttpRequest, creature_id: UUID) -> HttpResponse:
    gm, creature = access.as_gm(request, Creature, creature_id)
    form = ToEncounterForm(posted(request), gm.campaign)
    if form.is_valid():
        how = intent(request, gm)
        return announce(actions.send_to_encounter(how, creature, **form.cleaned_data))
    return dialog(request, form, f"{creature} joins…", "Add")


def to_character(request: HttpRequest, row_id: UUID) -> HttpResponse:
    gm, thing = access.as_gm(request, Equipment, row_id)
    form = ToCharacterForm(posted(request), gm.campaign)
    if form.is_valid():
        character = form.cleaned_data["character"]
        return announce(gear.add_by_name(intent(request, gm), character, thing.name, None))
    lead = "" if form.fields["character"].widget.choices else "Nobody has a character yet."
    return dialog(request, form, f"Give {thing} to…", "Give", lead=lead)
