from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, checked, intent, show_form
from sheets.actions import characters, stash
from sheets.forms.characters import CounterForm
from sheets.forms.gear import QuickAddForm
from sheets.models import Character, Item, Stash, StashedItem

put = button(stash.put_in_stash, Item)
drop = button(stash.drop_from_stash, StashedItem)


@require_POST
def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = QuickAddForm(request.POST)
    if form.is_valid():
        return announce(stash.add_to_stash(intent(request, member), **form.cleaned_data))
    return show_form(request, "forms/errors.html", form)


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


@require_POST
def take(request: HttpRequest, character_id: UUID, stashed_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    _, stashed = access.visible(request, StashedItem, stashed_id)
    return announce(stash.take_from_stash(intent(request, member), character, stashed))
