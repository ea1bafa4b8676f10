from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from encounters.models import Encounter
from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from sheets.forms.gear import StockForm
from sheets.models import Character
from world.actions import loot as actions
from world.forms.loot import LootForm
from world.models import Loot, LootItem, Page

remove_thing = button(actions.remove_loot_item, LootItem)
reveal = button(actions.reveal_loot, Loot)
stash = button(actions.stash_loot, Loot)
discard = button(actions.discard_loot, Loot)


def stock(request: HttpRequest, **where: UUID) -> HttpResponse:
    place: Page | Encounter
    if "page_id" in where:
        gm, place = access.as_gm(request, Page, where["page_id"])
    else:
        gm, place = access.as_gm(request, Encounter, where["encounter_id"])
    loot = place.loot.first()
    form = LootForm(posted(request), gm.campaign, loot.coins if loot else "")
    if form.is_valid():
        return announce(actions.stock_loot(intent(request, gm), place, **form.arguments))
    return dialog(
        request,
        form,
        f"Loot: {place}",
        template="world/loot/stock.html",
        lead="Only GMs see it until it is revealed.",
        loot=loot,
        remove_url=loot and reverse("world:discard_loot", args=[loot.pk]),
    )


def edit_thing(request: HttpRequest, loot_item_id: UUID) -> HttpResponse:
    gm, thing = access.as_gm(request, LootItem, loot_item_id)
    form = StockForm(posted(request), StockForm.initial_of(thing), by_gm=True)
    if form.is_valid():
        return announce(actions.edit_loot_item(intent(request, gm), thing, form.changes))
    remove_url = reverse("world:remove_loot_item", args=[thing.pk])
    return dialog(request, form, thing.truth.name, remove_url=remove_url)


@require_POST
def claim(request: HttpRequest, character_id: UUID, loot_item_id: UUID, one: bool) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    _, thing = access.visible(request, LootItem, loot_item_id)
    return announce(actions.claim_loot(intent(request, member), character, thing, one=one))
