from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.models import Entry
from encounters.actions import preparing
from encounters.forms import encounters as forms
from encounters.forms.quick_add import QuickFoesForm
from encounters.models import Encounter
from engine import access
from engine.web.shortcuts import announce, button, dialog, go_to, intent, posted, show_form

NOTES_DIALOG = "encounters/write_notes.html"

discard = button(preparing.discard_encounter, Encounter)


@require_GET
def detail(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, found = access.as_gm(request, Encounter, encounter_id)
    return render(request, "encounters/encounter.html", {"member": gm, "encounter": found})


@require_GET
def encounters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "encounters/list.html", {"member": access.gm(request, campaign_id)})


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = forms.NewEncounterForm(posted(request))
    if form.is_valid():
        entry = preparing.prepare_encounter(intent(request, gm), form.cleaned_data["name"])
        return go_to(request, _made_by(entry))
    return dialog(request, form, "New encounter", "Prepare it")


def duplicate(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, original = access.as_gm(request, Encounter, encounter_id)
    form = forms.NewEncounterForm(posted(request), initial={"name": original.name})
    if form.is_valid():
        entry = preparing.duplicate_encounter(intent(request, gm), original, **form.cleaned_data)
        return go_to(request, _made_by(entry))
    lead = "The copy has the same notes and foes, all unhurt, and waits until you start it."
    return dialog(request, form, f"Duplicate {original}", "Duplicate", lead=lead)


def _made_by(entry: Entry) -> Encounter:
    made = entry.changes.filter(model=Encounter._meta.label_lower).earliest("pk")
    return Encounter(pk=made.row, campaign_id=entry.campaign_id)


def notes(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, found = access.as_gm(request, Encounter, encounter_id)
    form, title = forms.NotesForm(posted(request), found), f"Notes for {found}"
    if form.is_valid():
        try:
            how = intent(request, gm)
            return announce(preparing.write_encounter_notes(how, found, **form.cleaned_data))
        except preparing.NotesConflict as conflict:
            # Now that both texts show, saving again is a decision to replace theirs.
            form.data = {**form.data, "version": conflict.current.notes_version}
            context = {"form": form, "title": title, "submit": "Save", "theirs": conflict.current}
            return render(request, NOTES_DIALOG, context, status=HTTPStatus.CONFLICT)
    return dialog(request, form, title, template=NOTES_DIALOG)


def edit(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    form = forms.EncounterForm(posted(request), encounter)
    if form.is_valid():
        return announce(preparing.edit_encounter(intent(request, gm), encounter, form.changes))
    return dialog(request, form, "Encounter settings")


def add_foes(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    form = forms.AddFoesForm(posted(request), encounter)
    if form.is_valid():
        return announce(preparing.add_foes(intent(request, gm), encounter, **form.cleaned_data))
    return dialog(request, form, "Add from the bestiary", "Add")


@require_POST
def quick_add(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    form = QuickFoesForm(request.POST, encounter)
    if form.is_valid():
        creatures, counts = map(list, zip(*form.cleaned_data["wanted"], strict=True))
        return announce(preparing.add_groups(intent(request, gm), encounter, creatures, counts))
    return show_form(request, "forms/errors.html", form)


def make_up(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    form = forms.MakeUpForm(posted(request))
    if form.is_valid():
        return announce(preparing.make_up_foes(intent(request, gm), encounter, **form.cleaned_data))
    return dialog(request, form, "Make up a foe", "Add")
