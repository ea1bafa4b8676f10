"""Opening a shop, buying from it and selling to it."""

from typing import Any

from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.text.names import mid_sentence, name_key
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.journeys import Ground
from sheets import whereabouts
from sheets.models import Character, Item, StashedItem, Stigma
from sheets.models.thing import THING_FIELDS
from sheets.steps import kit, rests, stacks, wounds
from sheets.validators import read_name
from world import selling
from world.models import Offer, Shop, Ware
from world.models.shop import MAX_WARES, Service


@action(GM)
def open_shop(
    entry: OpenEntry,
    name: str,
    prices: dict[str, int],
    terms: dict[str, dict[str, Any]] | None = None,
    *,
    buys: bool = True,
) -> None:
    """Sell just these, by name. A name from the library brings that entry.

    `terms` gives some of them a `stock` and a `service`. The others keep what they have.
    """
    if not 0 < len(prices) <= MAX_WARES:
        raise Refused(f"A shop sells from 1 to {MAX_WARES} things.")
    shop = next(iter(entry.read_all(Shop.objects.filter(campaign=entry.campaign))), None)
    is_new = shop is None
    shop = shop or entry.create(Shop(name=name))
    entry.update(shop, name=name, buys=buys)
    wanted = {name_key(each): (each, price) for each, price in prices.items()}
    terms = terms or {}
    for ware in entry.read_all(shop.wares.all()):
        label, price = wanted.get(name_key(ware.label), ("", None))
        # A new price makes a new row, so that a tap on the old price buys nothing.
        if price == ware.price:
            entry.update(ware, **terms.get(label, {}))
            del wanted[name_key(label)]
        else:
            entry.delete(ware)
    for label, price in wanted.values():
        own = terms.get(label, {})
        described = (
            {"name": label} if own.get("service") else kit.describe(entry, *read_name(label))
        )
        new = StashedItem(**described)
        values = {field: getattr(new, field) for field in THING_FIELDS}
        entry.create(Ware(shop=shop, **values | own | {"price": price}))
    if entry.changes:
        for_sale = f"{len(prices)} thing{'s' * (len(prices) > 1)} for sale"
        entry.say(shop, "opens" if is_new else "changes its stock", for_sale)


@action(GM)
def close_shop(entry: OpenEntry, shop: Shop) -> None:
    entry.say(shop, "closes")
    entry.delete(shop)


@action(keeper_of("character"))
def buy(entry: OpenEntry, character: Character, ware: Ware, stigma: Stigma | None = None) -> None:
    """`stigma` is the one that mystical healing is to cure."""
    wounds.check_alive(character)
    price = ware.price or 0
    if ware.stock == 0:
        raise Refused(f"{ware} is sold out.")
    if character.coins < price:
        has = kit.coins(character.coins) if character.coins else "no coins"
        raise Refused(f"{ware} costs {kit.coins(price)}, and {character} has {has}.")
    paid = kit.add_coins(entry, character, -price)
    if ware.stock:
        entry.update(ware, stock=ware.stock - 1)
    text = f"buys {mid_sentence(ware.label)} for {kit.coins(price)}"
    entry.say(character, text, paid, tag=Tag.PLAIN if ware.service else Tag.ROUTINE)
    if ware.service == Service.BED:
        _sleep(entry, character)
    elif ware.service == Service.MYSTICAL_HEALING:
        _cure(entry, character, stigma)
    elif not ware.service:
        kit.receive(entry, character, ware.description | {"usage_die": ware.full_usage_die})


def _sleep(entry: OpenEntry, character: Character) -> None:
    """A bed gives the rest that its ground gives."""
    ground = whereabouts.ground_under([character])
    kind = (ground or Ground.OPEN).rest
    rests.rest(entry, [character], kind, in_shade=ground is Ground.SHADE)


def _cure(entry: OpenEntry, character: Character, stigma: Stigma | None) -> None:
    if not (stigma and stigma.character == character and stigma.kind == Stigma.Kind.TEMPORARY):
        raise Refused(f"Mystical healing cures one temporary stigma of {character}’s. Choose it.")
    entry.say(character, f"is cured of {stigma}", "Mystical healing", tag=Tag.REST)
    entry.delete(stigma)


@action(keeper_of("item"))
def ask_price(entry: OpenEntry, item: Item) -> None:
    shop = _buyer_of(entry, item)
    if not item.offers.exists():
        entry.create(Offer(shop=shop, item=item))
        entry.say(item.character, f"asks what {shop} would pay for {item.noun}")


@action(GM)
def name_price(entry: OpenEntry, item: Item, price: int) -> None:
    shop = _buyer_of(entry, item)
    offer = next(iter(entry.read_all(item.offers.all())), None)
    if entry.update(offer or entry.create(Offer(shop=shop, item=item)), price=price):
        entry.say(shop, f"offers {item.character} {kit.coins(price)} for {item.noun}")


@action(keeper_of("item"))
def sell(entry: OpenEntry, item: Item, price: int) -> None:
    """One of it, for the `price` that the seller was shown."""
    character, shop = item.character, _buyer_of(entry, item)
    offer = next(iter(entry.read_all(item.offers.all())), None)
    pays = selling.price_of(item, offer, entry.house_rules)
    if pays is None:
        raise Refused(f"The GM sets the price of {item.noun}. Ask for one.")
    if pays != price:
        raise Refused(f"{shop} now pays {kit.coins(pays)} for {item.noun}.")
    paid = kit.add_coins(entry, character, pays)
    if item.quantity > 1:
        sold = StashedItem(**stacks.split_off(entry, item, 1)).full_noun
    else:
        sold = item.full_noun
        kit.part_with(entry, item)
    entry.say(character, f"sells {sold} for {kit.coins(pays)}", paid, tag=Tag.ROUTINE)


def _buyer_of(entry: OpenEntry, item: Item) -> Shop:
    wounds.check_alive(item.character)
    shops = entry.read_all(Shop.objects.filter(campaign=entry.campaign, buys=True))
    if not shops:
        raise Refused("No shop is buying.")
    if not selling.can_be_sold(item):
        raise Refused(f"{shops[0]} does not buy {item.noun}.")
    return shops[0]
