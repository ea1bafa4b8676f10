from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from engine import access
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted, show_form
from rules.attacks import Reach, usual_weapon
from sheets.actions import gear, using
from sheets.forms.characters import CounterForm
from sheets.forms.gear import GiveForm, LooksForm, NewWeaponForm, QuickAddForm, StockForm
from sheets.forms.party import PartyForm
from sheets.models import Character, Item
from sheets.models.thing import Kind

A_USUAL_WEAPON = usual_weapon(Reach.MELEE) | {"damage": "d6", "held": True}

roll_ammunition = button(using.roll_ammunition, Item)
bind = button(using.bind, Item)
identify = button(gear.identify, Item)
refill = button(gear.refill, Item)
drop = button(gear.drop_item, Item)


@require_POST
def quick_add(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    form = QuickAddForm(request.POST, member.campaign)
    if form.is_valid():
        return announce(gear.add_by_name(intent(request, member), character, **form.cleaned_data))
    return show_form(request, "sheets/sheet/suggestions.html", form)


@require_GET
def suggest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """How the text typed so far would be read, with the nearest names from the library."""
    member = access.member(request, campaign_id)
    if not request.GET.get("name", "").strip():
        return HttpResponse()
    form = QuickAddForm(request.GET, member.campaign)
    form.full_clean()
    return render(request, "sheets/sheet/suggestions.html", {"form": form})


def add(request: HttpRequest, character_id: UUID, kind: Kind) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    initial: dict[str, Any] = {"kind": kind, **(A_USUAL_WEAPON if kind is Kind.WEAPON else {})}
    form_class = NewWeaponForm if kind is Kind.WEAPON else StockForm
    form = form_class(posted(request), initial, by_gm=member.is_gm)
    if form.is_valid():
        return announce(gear.add_item(intent(request, member), character, form.cleaned_data))
    return dialog(request, form, f"New {kind}", "Add")


def edit(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.editable(request, Item, item_id)
    form: StockForm | LooksForm
    if item.is_unidentified and not member.is_gm:
        form = LooksForm(posted(request), item)
    else:
        initial = StockForm.initial_of(item) | {"fires": item.truth.ammunition_name}
        form = StockForm(posted(request), initial, by_gm=member.is_gm)
    if form.is_valid():
        return announce(gear.edit_item(intent(request, member), item, form.changes))
    return dialog(request, form, item.name)


@require_POST
def use(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.visible(request, Item, item_id)
    patients = [item.character] if item.unsealed.attack.helps else None
    return announce(using.use_item(intent(request, member), item, patients))


def use_on(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.editable(request, Item, item_id)
    party = list(dict.fromkeys([item.character, *item.character.peers()]))
    form = PartyForm(posted(request), party, picked=[])
    form.initial["characters"] = []
    if form.is_valid():
        patients = form.cleaned_data["characters"]
        return announce(using.use_item(intent(request, member), item, patients))
    return dialog(request, form, f"Use {item.noun}", "Use")


@require_POST
def quantity(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.editable(request, Item, item_id)
    delta = checked(CounterForm(request.POST))["delta"]
    return announce(gear.change_quantity(intent(request, member), item, delta))


@require_POST
def move(request: HttpRequest, item_id: UUID, up: bool) -> HttpResponse:
    member, item = access.visible(request, Item, item_id)
    return announce(gear.move_item(intent(request, member), item, up=up))


@require_POST
def wear(request: HttpRequest, item_id: UUID, on: bool) -> HttpResponse:
    member, item = access.visible(request, Item, item_id)
    return announce(gear.wear(intent(request, member), item, on=on))


def give(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.editable(request, Item, item_id)
    form = GiveForm(posted(request), item)
    if form.is_valid():
        return announce(gear.give_item(intent(request, member), item, **form.cleaned_data))
    return dialog(request, form, f"Give {item.noun}", "Give")
