from uuid import UUID

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from sheets.actions import corruption
from sheets.forms.afflictions import StigmaForm
from sheets.forms.characters import leave_out_reserved
from sheets.forms.party import CleanseForm
from sheets.models import Character, Stigma

STIGMA_DIALOG = "sheets/edit_stigma.html"

roll_stigma = button(corruption.roll_stigma, Character)
cure_stigma = button(corruption.cure_stigma, Stigma)
make_permanent = button(corruption.make_permanent, Stigma)
remove_stigma = button(corruption.remove_stigma, Stigma)


def cleanse(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm, character = access.as_gm(request, Character, character_id)
    form = CleanseForm(posted(request))
    if form.is_valid():
        return announce(corruption.cleanse(intent(request, gm), character, **form.cleaned_data))
    lead = "Lowers permanent corruption, down to what tarring holds."
    return dialog(request, form, f"Cleanse {character}", "Cleanse", lead=lead)


@require_POST
def shift_tarring(request: HttpRequest, character_id: UUID, up: bool) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    return announce(corruption.shift_tarring(intent(request, member), character, up=up))


def add_stigma(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    form = StigmaForm(posted(request))
    if form.is_valid():
        values = form.cleaned_data
        return announce(corruption.write_stigma(intent(request, member), character, values))
    return dialog(request, form, "A new stigma", "Add", template=STIGMA_DIALOG, character=character)


def edit_stigma(request: HttpRequest, stigma_id: UUID) -> HttpResponse:
    member, stigma = access.editable(request, Stigma, stigma_id)
    form = StigmaForm(posted(request), initial=model_to_dict(stigma))
    leave_out_reserved(form, member, stigma)
    if form.is_valid():
        return announce(corruption.rewrite_stigma(intent(request, member), stigma, form.changes))
    return dialog(request, form, stigma.name, template=STIGMA_DIALOG, stigma=stigma)
