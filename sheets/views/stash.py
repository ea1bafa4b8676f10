from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted, show_form
from sheets.actions import characters, stash
from sheets.forms.characters import CounterForm
from sheets.forms.gear import HowManyForm, QuickAddForm
from sheets.models import Character, Item, Stash, StashedItem

drop = button(stash.drop_from_stash, StashedItem)


@require_POST
def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = QuickAddForm(request.POST, member.campaign)
    if form.is_valid():
        return announce(stash.add_to_stash(intent(request, member), **form.cleaned_data))
    return show_form(request, "sheets/sheet/suggestions.html", form)


@require_POST
def coins(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    delta = checked(CounterForm(request.POST))["delta"]
    purse = Stash.objects.get(campaign=member.campaign)
    return announce(characters.change_coins(intent(request, member), purse, delta))


@require_POST
def move_coins(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    delta = checked(CounterForm(request.POST))["delta"]
    purse = Stash.objects.get(campaign=member.campaign)
    return announce(stash.move_coins(intent(request, member), character, purse, delta))


def put(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.editable(request, Item, item_id)
    form = HowManyForm(posted(request), item)
    if form.is_valid():
        return announce(stash.put_in_stash(intent(request, member), item, **form.cleaned_data))
    return dialog(request, form, f"Stash {item.noun}", "Stash")


@require_POST
def take(request: HttpRequest, character_id: UUID, stashed_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    _, stashed = access.visible(request, StashedItem, stashed_id)
    how_many = checked(HowManyForm(request.POST, stashed))
    return announce(stash.take_from_stash(intent(request, member), character, stashed, **how_many))
