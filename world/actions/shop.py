"""Opening equipment for sale, and buying it."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.text.names import mid_sentence, name_key
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character, StashedItem
from sheets.models.thing import THING_FIELDS
from sheets.steps import kit, wounds
from sheets.validators import read_name
from world.models import Shop, Ware
from world.models.shop import MAX_WARES


@action(GM)
def open_shop(entry: OpenEntry, name: str, prices: dict[str, int]) -> None:
    """Sell just these, by name. A name from the library brings that entry."""
    if not 0 < len(prices) <= MAX_WARES:
        raise Refused(f"A shop sells from 1 to {MAX_WARES} things.")
    shop = next(iter(entry.read_all(Shop.objects.filter(campaign=entry.campaign))), None)
    is_new = shop is None
    shop = shop or entry.create(Shop(name=name))
    entry.update(shop, name=name)
    wanted = {name_key(each): (each, price) for each, price in prices.items()}
    for ware in entry.read_all(shop.wares.all()):
        # A new price makes a new row, so that a tap on the old price buys nothing.
        if wanted.get(name_key(ware.label), ("", None))[1] == ware.price:
            del wanted[name_key(ware.label)]
        else:
            entry.delete(ware)
    for label, price in wanted.values():
        new = StashedItem(**kit.describe(entry, *read_name(label)))
        values = {field: getattr(new, field) for field in THING_FIELDS}
        entry.create(Ware(shop=shop, **values | {"price": price}))
    if entry.changes:
        for_sale = f"{len(prices)} thing{'s' * (len(prices) > 1)} for sale"
        entry.say(shop, "opens" if is_new else "changes its stock", for_sale)


@action(GM)
def close_shop(entry: OpenEntry, shop: Shop) -> None:
    entry.say(shop, "closes")
    entry.delete(shop)


@action(keeper_of("character"))
def buy(entry: OpenEntry, character: Character, ware: Ware) -> None:
    wounds.check_alive(character)
    price = ware.price or 0
    if character.coins < price:
        has = kit.coins(character.coins) if character.coins else "no coins"
        raise Refused(f"{ware} costs {kit.coins(price)}, and {character} has {has}.")
    paid = kit.add_coins(entry, character, -price)
    kit.receive(entry, character, ware.description | {"usage_die": ware.full_usage_die})
    text = f"buys {mid_sentence(ware.label)} for {kit.coins(price)}"
    entry.say(character, text, paid, tag=Tag.ROUTINE)
