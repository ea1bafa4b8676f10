from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted
from sheets.models import Character, Item
from sheets.steps import kit
from world.actions import shop as actions
from world.forms.shop import CureForm, PriceForm, ShopForm
from world.models import Shop, Ware
from world.models.shop import Service

ask_price = button(actions.ask_price, Item)
close = button(actions.close_shop, Shop)


def stock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    shop = Shop.objects.filter(campaign=gm.campaign).first()
    form = ShopForm(posted(request), gm.campaign, shop)
    if name := request.GET.get("name"):
        form.initial["name"] = name
    if wares := request.GET.getlist("wares"):
        form.start_with(wares)
    if form.is_valid():
        name, buys = form.cleaned_data["name"], form.cleaned_data["buys"]
        how = intent(request, gm)
        return announce(actions.open_shop(how, name, form.prices, form.terms, buys=buys))
    title, submit = (shop.name, "Save") if shop else ("Open a shop", "Open")
    return dialog(request, form, title, submit, template="world/shop/stock.html")


def buy(request: HttpRequest, character_id: UUID, ware_id: UUID) -> HttpResponse:
    """Only mystical healing has anything to ask."""
    member, character = access.editable(request, Character, character_id)
    _, ware = access.visible(request, Ware, ware_id)
    asks = ware.service == Service.MYSTICAL_HEALING
    form = CureForm(posted(request), character) if asks else forms.Form(posted(request))
    if form.is_valid():
        return announce(actions.buy(intent(request, member), character, ware, **form.cleaned_data))
    return dialog(request, form, ware.name, f"Pay {kit.coins(ware.price or 0)}")


@require_POST
def sell(request: HttpRequest, item_id: UUID) -> HttpResponse:
    member, item = access.editable(request, Item, item_id)
    return announce(actions.sell(intent(request, member), item, **checked(PriceForm(request.POST))))


def name_price(request: HttpRequest, item_id: UUID) -> HttpResponse:
    gm, item = access.as_gm(request, Item, item_id)
    form = PriceForm(posted(request))
    if form.is_valid():
        return announce(actions.name_price(intent(request, gm), item, **form.cleaned_data))
    real = item.truth
    worth = "has no price" if real.price is None else f"costs {kit.coins(real.price)} when new"
    lead = f"{item.character} has {real.full_noun}, which {worth}."
    return dialog(request, form, f"A price for {item.noun}", "Offer", lead=lead)
