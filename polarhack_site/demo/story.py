"""Three past sessions, and a fourth that stops in the middle of a fight."""

from campaigns.actions import talk
from campaigns.models import NARRATOR, Post
from encounters.actions import turn
from journeys.actions import exploring, travelling
from journeys.models import Journey
from polarhack_site.demo.table import Fight, Table
from rules.abilities import Ability
from rules.rests import Rest
from sheets.actions import characters, effects, gear, harm, out_of_action, rests, using
from story.actions import start_scene
from world.actions import clocks, loot, shop
from world.models import Shop


def leave_skerrow(table: Table) -> None:
    table.start_session("A Notch for Each Child", days_ago=21)
    table.move_on(0, "Skerrow", "light")
    table.show("The Ninth Winter", "Reeve Halldis", "Skerrow", "Pia", "Mother Ketil", "Skarre")
    pay = table.page("Reeve Halldis").loot.get()
    loot.reveal_loot(table.by(), pay)
    loot.claim_loot(table.by("Veikko"), table["Veikko"], pay.things.get())
    table.tell("The seal lasts as far as the corner of the square.")
    table.star("Veikko")
    table.show("The contract")
    trade_with_ketil(table)
    fight = Fight(table, "The oil sled")
    fight.start(15, 3, 18, 6, 17, 14)
    fight.strike("Ansa", "Ice axe", "Skarre", 1, 5)
    table.star("Maren")
    fight.strike("Oru", "Hunting bow", "Oil runner 1", 16)
    fight.end(5)
    table.end_session(
        "The lamp went out at supper. [[Reeve Halldis]] asked us not to open her parcel, so "
        "[[Veikko]] waited until she had turned round.\n\n[[Ansa]] read [[The contract]] twice, "
        "and then went to discuss the oil with [[Skarre]].",
        Maren="Thirty-one names, all in my handwriting.",
    )


def trade_with_ketil(table: Table) -> None:
    shop.open_shop(table.by(), "Ketil's smokehouse", {"Rations": 5, "Bandages": 3})
    smokehouse, tove = Shop.objects.get(campaign=table.campaign), table["Tove"]
    gear.add_by_name(table.by("Tove"), tove, "Grandfather's skates", None)
    skates = tove.items.get(name="Grandfather's skates")
    shop.ask_price(table.by("Tove"), skates)
    shop.name_price(table.by(), skates, 3)
    shop.sell(table.by("Tove"), skates, 3)
    shop.buy(table.by("Tove"), tove, smokehouse.wares.get(name="Bandages"))
    shop.close_shop(table.by(), smokehouse)


def cross_the_hush(table: Table) -> None:
    table.start_session("Scarves on the Birches", days_ago=14)
    roads = Journey.objects.filter(campaign=table.campaign)
    journey = roads.get(legs__name="The Hush")
    travelling.set_out(table.by(), journey)
    for day in (1, 2):
        travelling.next_day(table.by(), journey, day)
    table.show("The Hush")
    table.group_test(Ability.WIS, "Past the voices", 14, 8, 20, 1, 9, 7)
    travelling.arrive(table.by(), journey, 3)
    clocks.tick_clock(table.by(), table.page("The Ninth Winter").clocks.get(), 3)
    table.show("The Last Lamp", "Aune")
    for character in table.party:
        characters.level_up(table.by(), character, f"d{character.hit_die}", {})
    rests.rest(table.by(), table.party, Rest.IN_LIGHT)
    table.end_session(
        "We promised [[Mother Ketil]] the quick way, and [[The Hush]] took its price from all of "
        "us. At [[The Last Lamp]], [[Oru]] drank from [[Aune]]'s cup without thinking about it, "
        "and she had to go outside for a while.",
        Ilse="It used my mother's voice. It had her cough wrong.",
    )


def enter_the_lampworks(table: Table) -> None:
    table.start_session("Anything to Declare", days_ago=7)
    exploring.enter_site(table.by(), table.site, table.party)
    fight = Fight(table, "The porter")
    fight.start(4, 13, 7, 18, 16, 9)
    fight.strike("Ilse", "Black lance", "Frost porter", 3, 9)
    fight.next_phase()
    fight.foe_attacks("Frost porter", "Veikko", 20, 3)
    harm.deal_damage(table.by(), [table["Veikko"]], str(table["Veikko"].max_hp), "The gate drops")
    fight.end()
    out_of_action.roll_out_of_action(table.by("Veikko", 5, 4), table["Veikko"])
    table.star("Ansa")
    table.go("The Coat Hall", "The Mess")
    table.show("Gudrun")
    write_the_mess(table)
    effects.give_effect(table.by(), [table["Tove"]], "Wet through", "-1 to DEX until a rest")
    gear.add_by_name(table.by("Tove"), table["Tove"], "Gudrun's bill", None)
    table.end_session(
        "[[Veikko]] told the porter that he had nothing to hide, and it cost him two fingers.\n\n"
        "In the mess, [[Tove]] sat down in the water beside [[Gudrun]], and stayed a long time.",
        Tove="She did not run off.",
    )


def write_the_mess(table: Table) -> None:
    first = talk.tell_table(
        table.by(),
        "The water in the mess is ankle deep and does not ripple. Every table is laid for supper."
        "\n\nAt the last one sits [[Gudrun]], still in her coat, counting spoons.",
        NARRATOR,
    )
    start_scene(table.by(), Post.objects.get(pk__in=first.lines.values("post")), "The mess")
    talk.tell_table(table.by(), "“Thirty-one,” she says. “There were *thirty-two*.”", "Gudrun")
    talk.tell_table(table.by("Oru"), "Nobody let Veikko near the cutlery.")
    talk.tell_table(
        table.by("Tove", 4),
        "Tove puts her lamp down where Gudrun can see it, and wades over slowly. “I can count them "
        "with you,” she says. [[CHA]]",
        table["Tove"],
    )


def face_the_lender(table: Table) -> None:
    table.start_session("Terms", days_ago=0)
    table.go("The Pledge Room")
    gear.add_by_name(table.by("Maren"), table["Maren"], "Borrowed coal", None)
    using.bind(table.by("Maren"), table["Maren"].items.get(name="Borrowed coal"))
    harm.give_healing(table.by(), [table["Veikko"]], "4")
    table.go("The Counting House")
    talk.roll_dice(table.by("", 5, secret=True), "d6 how much it has overheard")
    fight = Fight(table, "Foreclosure")
    fight.add("Creeping Hand", hidden=True)
    fight.start(15, 18, 4, 3, 2, 16)
    turn.finish_turn(table.by("Maren"), fight["Maren"])
    fight.strike("Oru", "Hunting bow", "Husk 1", 2, 4)
    fight.strike("Ilse", "Black lance", "The Lender", 3, 8)
    fight.next_phase()
    fight.foe_attacks("Husk 2", "Ansa", 4)
    fight.foe_attacks("The Lender", "Tove")
