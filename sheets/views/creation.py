from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions.campaign import found
from campaigns.models import Entry
from engine import access
from engine.web.shortcuts import announce, form_page, go_to, intent, key, posted
from sheets import solo
from sheets.actions import creation as actions
from sheets.forms.creation import CreationForm, TypeInForm


@require_POST
def keep_alone(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    # Someone who went back before making the character carries on where they were.
    unused = (seat for seat in user.seats.select_related("campaign") if solo.is_unused(seat, user))
    member = next(unused, None) or found(user, solo.campaign_name(user), key(request))
    return go_to(request, "sheets:new", member.campaign_id)


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    # A repeat can arrive before the first try has its receipt, and must still reach the sheet.
    if repeat := member.entries.filter(key=key(request)).first():
        return _to_new_sheet(request, repeat)
    form = CreationForm(posted(request), member)
    if form.is_valid():
        name, chosen = form.cleaned_data["name"], form.cleaned_data["character_class"]
        how, origin = intent(request, member), form.take_origin() | form.take_calling()
        entry = actions.create_character(how, name, chosen, form.assigned, **origin)
        return _to_new_sheet(request, entry)
    return form_page(request, "sheets/new.html", form, member=member)


@require_POST
def roll_scores(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return announce(actions.roll_scores(intent(request, access.member(request, campaign_id))))


@require_GET
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The scores and threshold that the choices so far would give."""
    form = CreationForm(request.GET, access.member(request, campaign_id))
    form.full_clean()
    return render(request, "sheets/new/abilities.html#preview", {"form": form})


def type_in(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = TypeInForm(posted(request))
    if form.is_valid():
        origin = form.take_origin()
        entry = actions.type_in_character(intent(request, member), form.cleaned_data, **origin)
        return _to_new_sheet(request, entry)
    return form_page(request, "sheets/type_in.html", form, member=member)


def _to_new_sheet(request: HttpRequest, entry: Entry) -> HttpResponse:
    made = entry.changes.filter(model="sheets.character").first()
    return go_to(request, "sheets:sheet", made.row) if made else go_to(request, entry.campaign)
