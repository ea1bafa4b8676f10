"""The shop, while it is open."""

from campaigns.models import Campaign
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets.models import Character, Item, Stigma
from world import selling
from world.models import Offer, Shop, Ware
from world.regions.loot import may_play

SHOP = (Rows(Shop), Rows(Ware))


def open_shop(campaign: Campaign) -> Shop | None:
    return Shop.objects.filter(campaign=campaign).prefetch_related("wares").first()


@region(
    "world/shop/counter.html",
    *SHOP,
    Rows(Character, own=True, counters=["coins"]),
    Rows(Stigma, own=True),
    of=Character,
    slot="shop",
    needs=Shop,
)
def shop_counter(request: RegionRequest, character: Character) -> Context | None:
    shop = request.load(open_shop) if may_play(request, character) else None
    curable = character.stigmas.filter(kind=Stigma.Kind.TEMPORARY)
    return {"shop": shop, "character": character, "curable": curable} if shop else None


@region(
    "world/shop/selling.html",
    Rows(Shop),
    Rows(Offer),
    Rows(Character, own=True, counters=()),
    Rows(Item, own=True),
    of=Character,
    needs=Shop,
)
def shop_selling(request: RegionRequest, character: Character) -> Context | None:
    shop = request.load(open_shop) if may_play(request, character) else None
    if not (shop and shop.buys):
        return None
    offers = {offer.item_id: offer for offer in shop.offers.all()}
    rules = request.member.campaign.house_rules
    things = [
        (item, selling.price_of(item, offers.get(item.pk), rules), item.pk in offers)
        for item in character.items.all()
        if selling.can_be_sold(item)
    ]
    return {"things": things}


@region("world/shop/stage.html", *SHOP, can_see=gms, shared=True, slot="under-stage", needs=Shop)
def shop_in_play(request: RegionRequest) -> Context | None:
    shop = request.load(open_shop)
    return {"shop": shop} if shop and not request.member.campaign.finished else None


@region(
    "world/shop/stage.html#asked",
    Rows(Shop),
    Rows(Offer),
    Rows(Item),
    Rows(Character, counters=()),
    can_see=gms,
    shared=True,
    needs=Offer,
)
def shop_questions(request: RegionRequest) -> Context:
    asked = Offer.objects.filter(campaign=request.member.campaign, price=None, shop__buys=True)
    asked = asked.filter(item__character__in=Character.objects.living())
    return {"offers": asked.select_related("item__character").order_by("pk")}


@region("world/shop/opener.html#alone", Rows(Shop), can_see=gms, shared=True, slot="lone-tools")
def lone_shop(request: RegionRequest) -> Context:
    return {"shop": request.load(open_shop)}


@region("world/shop/opener.html", Rows(Shop), can_see=gms, shared=True, slot="campaign-things")
def shop_opener(request: RegionRequest) -> Context | None:
    return None if request.member.campaign.finished else {"shop": request.load(open_shop)}
