from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from sheets.models import Character
from world.actions import shop as actions
from world.forms.shop import ShopForm
from world.models import Shop, Ware

close = button(actions.close_shop, Shop)


def stock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    shop = Shop.objects.filter(campaign=gm.campaign).first()
    form = ShopForm(posted(request), gm.campaign, shop)
    if name := request.GET.get("name"):
        form.initial["name"] = name
    if form.is_valid():
        name = form.cleaned_data["name"]
        return announce(actions.open_shop(intent(request, gm), name, form.prices))
    title, submit = (shop.name, "Save") if shop else ("Open a shop", "Open")
    return dialog(request, form, title, submit, template="world/shop/stock.html")


@require_POST
def buy(request: HttpRequest, character_id: UUID, ware_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    _, ware = access.visible(request, Ware, ware_id)
    return announce(actions.buy(intent(request, member), character, ware))
