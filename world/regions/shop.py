"""The shop, while it is open."""

from campaigns.models import Campaign
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets.models import Character
from world.models import Shop, Ware
from world.regions.loot import may_play

SHOP = (Rows(Shop), Rows(Ware))


def open_shop(campaign: Campaign) -> Shop | None:
    return Shop.objects.filter(campaign=campaign).prefetch_related("wares").first()


@region(
    "world/shop/counter.html",
    *SHOP,
    Rows(Character, own=True, counters=["coins"]),
    of=Character,
    slot="scene",
    needs=Shop,
)
def shop_counter(request: RegionRequest, character: Character) -> Context | None:
    shop = request.load(open_shop) if may_play(request, character) else None
    return {"shop": shop, "character": character} if shop else None


@region("world/shop/stage.html", *SHOP, can_see=gms, shared=True, slot="under-stage", needs=Shop)
def shop_in_play(request: RegionRequest) -> Context | None:
    shop = request.load(open_shop)
    return {"shop": shop} if shop and not request.member.campaign.finished else None


@region("world/shop/opener.html#alone", Rows(Shop), can_see=gms, shared=True, slot="lone-tools")
def lone_shop(request: RegionRequest) -> Context:
    return {"shop": request.load(open_shop)}


@region("world/shop/opener.html", Rows(Shop), can_see=gms, shared=True, slot="campaign-things")
def shop_opener(request: RegionRequest) -> Context | None:
    return None if request.member.campaign.finished else {"shop": request.load(open_shop)}
