from world.models.clock import Clock
from world.models.index import PageIndex
from world.models.loot import Loot, LootItem
from world.models.page import Page, Showing
from world.models.picture import PagePicture
from world.models.pin import Pin
from world.models.shop import Offer, Shop, Ware

__all__ = [
    "Clock",
    "Loot",
    "LootItem",
    "Offer",
    "Page",
    "PageIndex",
    "PagePicture",
    "Pin",
    "Shop",
    "Showing",
    "Ware",
]
