"""What a shop pays for a character's gear."""

from rules.gear import shop_pays
from rules.house_rules import HouseRules
from sheets.models import Item
from sheets.models.thing import Kind
from world.models import Offer


def can_be_sold(item: Item) -> bool:
    return item.kind in (Kind.GEAR, Kind.WEAPON) and not item.is_used_up


def price_of(item: Item, offer: Offer | None, rules: HouseRules) -> int | None:
    """For one of it, which from a stack is an unopened one. None until the GM sets it."""
    if offer and offer.price is not None:
        return offer.price
    is_stepped_down = item.quantity == 1 and item.usage_die != item.full_usage_die
    if item.price is None or item.is_unidentified or is_stepped_down:
        return None
    return shop_pays(item.price, rules.shop_pays)
