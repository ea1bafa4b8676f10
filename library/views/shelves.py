from uuid import UUID

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from accounts.heavy import Work, heavy
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted
from library import actions, stand_ins
from library.browsing import browse
from library.forms import ClassForm, CopyForm, EquipmentForm, FeatureForm
from library.shelves import SHELVES, Shelf

RowForm = type[ClassForm] | type[EquipmentForm] | type[FeatureForm]


@require_GET
def shelf(request: HttpRequest, campaign_id: UUID, shelf: Shelf, template: str) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    context = {
        "member": gm,
        "shelf": shelf,
        "shelves": SHELVES.values(),
        "offer": not gm.campaign.finished and stand_ins.offer(gm.campaign),
        **browse(gm.campaign, shelf, request.GET),
    }
    return render(request, template, context)


def add(request: HttpRequest, campaign_id: UUID, shelf: Shelf, form_class: RowForm) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = form_class(posted(request))
    if form.is_valid():
        return announce(actions.add_to_library(intent(request, gm), shelf, form.cleaned_data))
    return dialog(request, form, f"Add to {shelf.title.lower()}", "Add")


def edit(request: HttpRequest, row_id: UUID, shelf: Shelf, form_class: RowForm) -> HttpResponse:
    gm, row = access.as_gm(request, shelf.model, row_id)
    form = form_class(posted(request), initial=model_to_dict(row))
    if form.is_valid():
        return announce(actions.edit_in_library(intent(request, gm), row, form.changes))
    return dialog(request, form, row.name, lead="Sheets that already have it stay as they are.")


@require_POST
def remove(request: HttpRequest, row_id: UUID, shelf: Shelf) -> HttpResponse:
    member, row = access.visible(request, shelf.model, row_id)
    return announce(actions.remove_from_library(intent(request, member), row))


@heavy(Work.LIBRARY)
@require_POST
def reset(request: HttpRequest, campaign_id: UUID, shelf: Shelf) -> HttpResponse:
    return announce(
        actions.reset_shelf(intent(request, access.member(request, campaign_id)), shelf)
    )


@heavy(Work.LIBRARY)
def copy(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = CopyForm(posted(request), gm)
    if form.is_valid():
        return announce(actions.copy_library(intent(request, gm), form.cleaned_data["source"]))
    lead = "This replaces every list here with those of another campaign that you run."
    if not form.has_sources:
        lead = "You run no other campaign yet, so there is nothing to copy from."
    return dialog(request, form, "Copy a library", "Copy", lead=lead)
