"""Shorthand for setting out loot, a shop and clocks."""

from sheets.actions import gear
from tests.cast import by, fresh
from world.actions import clocks, loot, shop
from world.actions.loot import Find
from world.models import Clock, Page, Shop


def place(cast, title="The ferry house", **values):
    return Page.objects.create(campaign=cast.campaign, title=title, kind="place", **values)


def hide(cast, where, *finds, coins=""):
    finds = [Find(each) if isinstance(each, str) else each for each in finds]
    loot.stock_loot(by(cast.gm), where, finds, coins)
    return where.loot.get()


def reveal(cast, *finds):
    """Its things, as they wait to be claimed."""
    hoard = hide(cast, place(cast), *finds)
    loot.reveal_loot(by(cast.gm), hoard)
    return list(fresh(hoard).things.all())


def sell(cast, **prices):
    shop.open_shop(by(cast.gm), "Osk’s", prices)
    return {ware.name: ware for ware in Shop.objects.get(campaign=cast.campaign).wares.all()}


def bell(cast, **nature):
    values = {"name": "Mourning bell", "looks_like": "A black bell", "notes": "Cursed.", **nature}
    gear.add_item(by(cast.gm), cast.veikko, values)
    return cast.veikko.items.get(name="A black bell")


def clock(cast, holder, name="The tide", segments=4, *, is_shown=True):
    clocks.add_clock(by(cast.gm), holder, name, segments, is_shown=is_shown)
    return Clock.objects.get(campaign=cast.campaign, name=name)


def carried(character):
    return [item.full_name for item in character.items.all()]


def one_of_each(cast, encounter):
    """By URL parameter, or by a URL's name and parameter."""
    (found,) = reveal(cast, "2 x Rime shard")
    hidden, ware = hide(cast, encounter, "Rope"), sell(cast, Rope=3)["Rope"]
    debt = clock(cast, cast.veikko)
    clocks.tick_clock(by(cast.gm), debt, 1)
    page = place(cast, "The cellar")
    return {
        "world:page_loot page_id": page,
        "world:page_clock page_id": page,
        "world:stash_loot loot_id": found.loot,
        "loot_id": hidden,
        "loot_item_id": found,
        "ware_id": ware,
        "shop_id": ware.shop,
        "clock_id": debt,
    }
