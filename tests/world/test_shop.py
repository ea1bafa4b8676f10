import pytest

from campaigns.actions import corrections
from campaigns.refusals import Gone, Refused
from sheets.actions import characters, corruption, gear
from sheets.models import Equipment
from tests.cast import Visitor, by, change, fresh, url
from tests.forms import submitted
from tests.world.things import carried, sell
from world.actions import shop
from world.models import Shop, Ware


def prices():
    return {ware.label: ware.price for ware in Ware.objects.all()}


def test_buying_moves_coins_and_gear_together_and_undoes_together(cast):
    change(cast.veikko, coins=12)
    rations = sell(cast, Rations=5)["Rations"]
    assert "Buy Rations for 5 coins" in Visitor(cast.player).text("sheets:sheet", cast.veikko)
    before = cast.state()
    entries = [shop.buy(by(cast.player), cast.veikko, rations) for _ in range(2)]
    with pytest.raises(Refused, match="costs 5 coins, and Veikko has 2 coins"):
        shop.buy(by(cast.player), cast.veikko, rations)
    assert (fresh(cast.veikko).coins, carried(cast.veikko)) == (2, ["2 × Rations Ud8"])
    assert cast.veikko.items.get().provision == "food"
    for entry in reversed(entries):
        corrections.undo(by(cast.player), entry)
    assert cast.state() == before


def test_what_is_bought_fills_its_used_up_like(cast):
    cast.item(cast.veikko, "Torches", usage_die=0, full_usage_die=6, provision="light")
    shop.buy(by(cast.player), cast.veikko, sell(cast, Torches=0)["Torches"])
    assert carried(cast.veikko) == ["Torches Ud6"]


def test_a_tap_on_an_old_price_buys_nothing(cast):
    change(cast.veikko, coins=50)
    old = sell(cast, Rope=3, Tent=14)
    sell(cast, Rope=30, Tent=14)
    with pytest.raises(Gone):
        shop.buy(by(cast.player), cast.veikko, old["Rope"])
    shop.buy(by(cast.player), cast.veikko, old["Tent"])
    shop.close_shop(by(cast.gm), Shop.objects.get())
    assert "Buy " not in Visitor(cast.player).text("sheets:sheet", cast.veikko)


def test_the_form_ticks_the_library_and_reads_typed_prices(cast):
    gm = Visitor(cast.gm)
    more = "Dog sled, 1,200 coins\nlamp oil: 9\nSeal fat Ud6 for 2"
    gm.send("world:shop", cast.campaign, name="Osk’s", wares=["Rope", "Lamp oil Ud6"], more=more)
    expected = {"Dog sled": 1200, "Lamp oil Ud6": 9, "Rope": 3, "Seal fat Ud6": 2}
    assert prices() == expected
    gm.send(
        "world:shop", cast.campaign, **submitted(gm.text("world:shop", cast.campaign), name="B")
    )
    assert (Shop.objects.get().name, prices()) == ("B", expected)
    assert "Line 1: End it" in gm.send("world:shop", cast.campaign, name="B", more="Sled").text


def test_a_shop_that_is_prepared_as_a_link_fills_in_the_form(cast):
    gm, link = Visitor(cast.gm), "shop: Osk’s: rope; Lamp oil; Dog sled 80 (2 left)"
    form = gm.get(gm.send("world:follow", cast.campaign, to=link).url).text
    gm.send("world:shop", cast.campaign, **submitted(form))
    assert Shop.objects.get().name == "Osk’s"
    assert prices() == {"Dog sled": 80, "Lamp oil Ud6": 4, "Rope": 3}
    assert Ware.objects.get(name="Dog sled").stock == 2


def test_stand_ins_from_before_prices_are_sold_at_todays(cast):
    Equipment.objects.update(price=None)
    Visitor(cast.gm).send("world:shop", cast.campaign, name="Osk’s", everything="on")
    assert (prices()["Ice axe"], "Black tooth" in prices()) == (12, False)


def test_the_gm_gives_the_party_coins_to_shop_with(cast):
    sell(cast, Rations=5)
    gm, party = Visitor(cast.gm), [cast.veikko, cast.ansa]
    assert url("sheets:party_coins", cast.campaign) in gm.text("encounters:screen", cast.campaign)
    before, who = cast.state(), [each.pk for each in party]
    gm.send("sheets:party_coins", cast.campaign, characters=who, amount="20")
    assert [fresh(each).coins for each in party] == [20, 20]
    corrections.undo(by(cast.gm), cast.last_entry())
    assert cast.state() == before
    characters.give_coins(by(cast.gm, 6, 1), party, "d6-2")
    assert [fresh(each).coins for each in party] == [4, 0]


@pytest.mark.parametrize(("rules", "pays"), [({"ud10": True}, 7), ({"shop_pays": 100}, 15)])
def test_a_thing_priced_15_sells_for_its_share_and_never_for_an_unseen_price(cast, rules, pays):
    cast.house_rules(**rules)
    sell(cast, Rope=3)
    amber, player = cast.item(cast.veikko, "Amber", price=15, quantity=2), Visitor(cast.player)
    assert f"Sell Amber for {pays} coins" in player.text("sheets:sheet", cast.veikko)
    assert f"now pays {pays} coins" in player.send("world:sell", amber, price=pays + 1).text
    before = cast.state()
    entries = [shop.sell(by(cast.player), amber, pays) for _ in "12"]
    assert (fresh(cast.veikko).coins, carried(cast.veikko)) == (2 * pays, [])
    for entry in reversed(entries):
        corrections.undo(by(cast.player), entry)
    assert cast.state() == before


@pytest.mark.parametrize(
    "values",
    [{}, {"price": 8, "usage_die": 4, "full_usage_die": 6}, {"price": 8, "looks_like": "A lump"}],
    ids=["unpriced", "stepped down", "unidentified"],
)
def test_the_gm_sets_the_price_of_what_has_no_plain_one(cast, values):
    sell(cast, Rope=3)
    gear.add_item(by(cast.gm), cast.veikko, {"name": "Amber", **values})
    thing, player, gm = cast.veikko.items.get(), Visitor(cast.player), Visitor(cast.gm)
    assert "The GM sets the price" in player.send("world:sell", thing, price=4).text
    player.send("world:ask_price", thing)
    assert "Veikko would sell" in gm.text("encounters:screen", cast.campaign)
    gm.send("world:name_price", thing, price=9)
    assert "for 9 coins" in player.text("sheets:sheet", cast.veikko)
    before = cast.state()
    player.send("world:sell", thing, price=9)
    assert (fresh(cast.veikko).coins, carried(cast.veikko)) == (9, [])
    corrections.undo(by(cast.player), cast.last_entry())
    assert cast.state() == before


def test_the_dead_ask_for_no_price(cast):
    sell(cast, Rope=3)
    shop.ask_price(by(cast.player), cast.item(cast.veikko, "Amber"))
    change(cast.veikko, hp=0, fate="dead")
    assert "would sell" not in Visitor(cast.gm).text("encounters:screen", cast.campaign)


def test_limited_stock_sells_out_and_saving_the_form_does_not_refill_it(cast):
    gm = Visitor(cast.gm)
    assert "After the price" in gm.send("world:shop", cast.campaign, more="Sled 0 (few)").text
    gm.send("world:shop", cast.campaign, name="Osk’s", more="Sled 0 (1 left)")
    opened, sled = gm.text("world:shop", cast.campaign), Ware.objects.get()
    corrections.undo(by(cast.player), shop.buy(by(cast.player), cast.veikko, sled))
    shop.buy(by(cast.player), cast.veikko, sled)
    gm.send("world:shop", cast.campaign, **submitted(opened))
    with pytest.raises(Refused, match="Sled is sold out"):
        shop.buy(by(cast.second), cast.ansa, sled)
    with pytest.raises(Refused, match="No shop is buying"):
        shop.ask_price(by(cast.player), cast.veikko.items.get())


def test_services_are_done_at_once_and_leave_nothing_in_the_pack(cast):
    ticked = {"wares": ["A bed for the night", "Mystical healing"], "more": "Ferry 3 (service)"}
    Visitor(cast.gm).send("world:shop", cast.campaign, name="Inn", **ticked)
    bed, ferry, healing = Ware.objects.order_by("name")
    change(cast.veikko, coins=30, hp=5)
    with pytest.raises(Refused, match="one temporary stigma"):
        shop.buy(by(cast.player), cast.veikko, healing)
    corruption.roll_stigma(by(cast.player, 18), cast.veikko)
    stigma = cast.veikko.stigmas.get()
    Visitor(cast.player).send("world:buy", cast.veikko, healing, stigma=stigma.pk)
    shop.buy(by(cast.player, 3), cast.veikko, bed)
    shop.buy(by(cast.player), cast.veikko, ferry)
    veikko = fresh(cast.veikko)
    assert (veikko.coins, veikko.hp, veikko.stigmas.count(), carried(veikko)) == (0, 8, 0, [])
