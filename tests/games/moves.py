"""What can happen in a random game. Each function gives runs of steps: a run sets up what its
later steps need, and takes back whatever would stop the game."""

import re
from dataclasses import asdict

from archive import actions as sessions
from campaigns.actions import campaign, corrections, membership, stars, talk
from campaigns.models import Tag
from encounters.actions import attacks, bestiary, marshalling, opposition, preparing, running, turn
from encounters.models import Creature, Defence, Encounter
from engine import access
from journeys.actions import calendar, exploring, mapping, planning, travelling
from journeys.models import Day, Journey, Site
from journeys.road import Road
from library import actions as library
from rules.abilities import Ability
from rules.distance import LANES
from rules.edge import Edge
from rules.hindrances import Hindrance
from rules.journeys import Ground
from rules.rests import Rest
from rules.turns import ROUND, Phase
from sheets.actions import (
    ability_tests,
    characters,
    corruption,
    creation,
    effects,
    gear,
    harm,
    out_of_action,
    rests,
    stash,
    using,
    whispers,
)
from sheets.models import Call, CharacterClass, CharacterNote, Companion, Item, StashedItem
from tests.cast import Visitor, by, fresh, told
from tests.journeys.trip import leg
from tests.story import moves as story
from world.actions import clocks, loot, pages, shop
from world.actions.loot import Find
from world.models import Clock, LootItem, Offer, Shop, Ware

AMENDMENTS = [
    *({"amount": amount} for amount in (0, 2, 30)),
    *({"modifier": modifier} for modifier in (-5, 5)),
    *({"edge": edge} for edge in Edge),
]
COSTS = ["", "d4 corruption", "d6 damage", "Weakened"]
EVERY_COST = "d4 damage and d4 corruption and Stuck for 2 rounds"
PERCENT = r"(?:&[lg]t;)?(\d+)%"
EFFECTS = [
    "-2 to DEX tests until a rest",
    "a scar, -1 to all tests",
    "advantage on STR tests for 2 days",
    "+4 to all tests for Ud4",
    "-3 to attacks for 2 rounds",
    "+2 and advantage on defences for 3 rounds",
    "Weakened until a rest in Light",
    "+1 armor, -2 threshold until a rest",
]
FINDS = (Find("3 x Torches"), Find("2 x Black tooth", 4, "A pebble"), Find("Sling", None, "A cord"))


def table(game):
    cast, do = game.cast, game.do

    def write(note):
        do(talk.write_note, note, f"Note {game.random.random()}", note.version)

    return [
        [lambda on=on: do(campaign.set_finished, finished=on) for on in (True, False)],
        [lambda on=on: do(membership.set_role, cast.second.pk, is_gm=on) for on in (True, False)],
        [
            lambda: do(membership.remove_member, cast.second.pk),
            lambda: membership.join(cast.second.user, cast.campaign),
        ],
        [
            lambda: do(characters.hand_over, cast.veikko, cast.second.pk),
            lambda: do(characters.hand_over, cast.veikko, cast.player.pk),
        ],
        [lambda: do(characters.set_retired, game.hero(), retired=True), game.undo],
        [lambda: do(characters.delete_character, cast.ansa), game.undo],
        [lambda: do(harm.change_hp, game.hero(), -99), game.undo],
        [lambda: do(campaign.rename_campaign, f"Thaw {game.random.random()}")],
        [lambda: do(campaign.change_house_rules, {"players_undo_rolls": True, "ud10": True})],
        [lambda: do(campaign.change_house_rules, {"armor": "pool", "round_threshold_up": True})],
        [lambda: do(whispers.whisper, cast.player.pk, "Hush")],
        *story.chains(game),
        [lambda: do(characters.change_coins, game.hero(), 5)],
        [lambda: do(characters.edit_character, game.hero(), {"name": "Oru", "strength": 7})],
        [lambda: do(creation.roll_scores, who=cast.player)],
        [lambda: do(library.remove_from_library, game.any(CharacterClass))],
        [lambda: do(library.remove_from_library, game.any(Creature))],
        [lambda: write(game.any(CharacterNote, character=cast.veikko, kind="private"))],
        [lambda: do(pages.write_page, "The pass", "place", "Snow.", "Tar.")],
    ]


def sheets(game):
    """Whatever these do to levels, coins and permanent corruption is told in the recap."""
    cast, do, pick = game.cast, game.do, game.pick
    return [
        [lambda: do(ability_tests.roll_test, cast.veikko, Ability.STR, who=cast.player)],
        [
            lambda: do(ability_tests.call_test, game.some(), Ability.WIS, consequence=EVERY_COST),
            lambda: do(
                ability_tests.answer_tests, [game.any(Call, "character__name", state="open")]
            ),
        ],
        [lambda: do(harm.change_hp, pick(game.hero(), game.any(Companion)), pick(-1, 5))],
        [lambda: do(harm.deal_damage, game.some(), "2", armor=True)],
        [lambda: do(corruption.gain_corruption, game.some(), "d4")],
        [lambda: do(corruption.gain_corruption, game.some(), "1", permanent=True)] * 2,
        [lambda: do(corruption.cleanse, game.hero(), "d4")],
        [lambda: do(corruption.roll_stigma, game.hero())],
        [lambda: do(rests.rest, game.some(), pick(*Rest))],
        [lambda: do(characters.give_coins, game.some(), pick("5", "d4"))] * 2,
        [lambda: do(using.use_item, game.item())],
        [lambda: do(stars.star, pick(*game.standing()[:5]))],
        [
            lambda: do(sessions.reward_party, coins=10, levelling=game.some(), rest_in_light=True),
            game.next_session,
        ],
    ]


def growth(game):
    do, pick = game.do, game.pick

    def put_on(body):
        does = pick(*EFFECTS)
        do(effects.add_effect, body, f"Hex {EFFECTS.index(does)}", does)

    def end_one():
        hero = fresh(game.hero())
        do(effects.end_effect, hero, pick(*hero.effects)["id"])

    return [
        [lambda: put_on(game.hero())] * 2,
        [lambda: put_on(game.combatant().body)],
        [end_one],
        [lambda: do(rests.rest, game.party, Rest.IN_LIGHT)],
        [lambda: do(characters.level_up, game.hero(), "d6", {})] * 2,
    ]


def roll_what_the_sheet_shows(game):
    hero, ability = game.hero(), game.pick(*Ability)
    sheet = Visitor(game.cast.gm).text("sheets:sheet", hero)
    shown = re.search(rf'aria-label="Test {ability} \d+, {PERCENT}', sheet)[1]
    if entry := game.do(ability_tests.roll_test, hero, ability):
        _assert_it_had_that_chance(game, entry, int(shown))


def attack_at_the_chance_shown(game):
    foe, attacker = game.foe(), next(c for c in game.fight().present() if c.character)
    weapon = attacker.character.items.exclude(damage="").first()
    aims = Visitor(game.cast.gm).text("encounters:attack_with", weapon)
    shown = re.search(rf">\s*{foe} · {PERCENT}", aims)
    if shown and (entry := game.do(attacks.attack, attacker, str(weapon.pk), [foe])):
        _assert_it_had_that_chance(game, entry, int(shown[1]))
        game.played.append("aimed")


def answer_at_the_chance_shown(game):
    """Initiative, and then a defence."""
    attacker, target = game.foe(), game.pick(*(c for c in game.fight().present() if c.character))

    def shown(words):
        sheet = Visitor(game.cast.gm).text("sheets:sheet", target.character)
        return re.search(rf">{words} · [A-Z]{{3}} -?\d+ ·\s+{PERCENT}", sheet)

    game.do(harm.change_hp, attacker.body, 20)
    game.do(running.call_initiative, game.fight())
    if (first := shown("Initiative")) and (entry := game.do(running.roll_initiative, [target])):
        _assert_it_had_that_chance(game, entry, int(first[1]))
        game.played.append("initiative")
    game.do(running.roll_initiative, game.fight().present())
    _next_phase(game)
    for waiting in Defence.objects.filter(call__state="open"):
        game.do(attacks.cancel_defence, waiting)
    game.do(attacks.attack, attacker, attacker.choices[0].key, [target])
    waiting = game.any(Defence, call__state="open")
    if (dodge := shown("Dodge")) and (entry := game.do(attacks.defend, waiting, "dodge")):
        _assert_it_had_that_chance(game, entry, int(dodge[1]))
        game.played.append("dodged")


def _assert_it_had_that_chance(game, entry, shown):
    """The chance is worked out here, from the dice that were thrown and the number to beat."""
    target = int(re.search(r"(?:passes|fails|against) [A-Z]{3} (-?\d+)", told(entry))[1])
    one, dice = max(1, min(19, target)) / 20, next(x.dice for x in entry.lines.all() if x.dice)
    # Two equal dice do not tell advantage from disadvantage.
    kept, faces = next(d["face"] for d in dice if d["kept"]), [d["face"] for d in dice]
    two = [1 - (1 - one) ** 2] * (kept == min(faces)) + [one**2] * (kept == max(faces))
    chances = two if len(dice) == 2 else [one]
    assert any(abs(100 * each - shown) < 1 for each in chances), told(entry)
    game.played.append("two dice" if len(dice) == 2 else "one die")


def second_thoughts(game):
    cast, pick = game.cast, game.pick

    def amendable():
        offered = (e for e in game.standing() if "amend" in access.controls(cast.gm, e))
        return pick(*list(offered)[:8])

    def marks():
        return list(cast.campaign.entries.order_by("pk").values_list("pk", "undone_by"))

    def amend():
        earlier = amendable()
        offered = set(earlier.replay["adjustable"])
        changes = pick(*[each for each in AMENDMENTS if offered >= each.keys()] or [{}])
        peers = [peer for row in corrections.targets_of(earlier)[:1] for peer in row.peers()]
        target = [pick(*peers)] if peers and game.random.random() < 0.3 else None
        parts = [each.key for each in corrections.amendment_of(earlier, cast.gm).parts]
        part = "" if target else pick("", *parts)
        amended = game.correct(corrections.amend, earlier, changes, target, part=part)
        if amended and any(change.altered for change in amended.changes.all()):
            game.played.append("real amendment")
        return amended

    def an_amendment_that_changes_nothing_changes_nothing():
        earlier, before = amendable(), game.state()
        shown = asdict(corrections.amendment_of(earlier, cast.gm).adjustment())
        # No dice are given, so it fails if it rolls any.
        corrections.amend(by(cast.gm), earlier, shown)
        assert game.state() == before
        game.played.append("idle amendment")

    def undoing_an_amendment_gives_back_what_stood():
        rows, marked = game.state(), marks()
        if amend():
            game.undo()
        assert (game.state(), marks()[: len(marked)]) == (rows, marked)

    def undo():
        game.correct(corrections.undo, pick(*game.standing()[:8]))
        # What was spent may be spent again.
        game.spent.clear()

    return [
        [amend],
        [an_amendment_that_changes_nothing_changes_nothing],
        [undoing_an_amendment_gives_back_what_stood],
        [undo],
    ]


def start_a_fight(game):
    if not Encounter.objects.filter(campaign=game.cast.campaign, state__in=["running", "paused"]):
        name = f"Ambush {len(game.played)}"
        game.do(preparing.prepare_encounter, name)
        fight = game.any(Encounter, name=name)
        game.do(preparing.add_foes, fight, game.any(Creature), 2)
        game.do(running.start, fight, game.party)
        game.do(running.roll_initiative, fresh(fight).present())
        _next_phase(game)


def _next_phase(game):
    fight = game.fight()
    game.do(running.next_phase, fight, fight.round, Phase(fight.phase))


def fights(game):
    do, pick, someone = game.do, game.pick, game.combatant

    def spend(what, action, combatant, *args):
        entry = do(action, combatant, *args, anyway=pick(True, False))
        if entry and not entry.lines.filter(tag=Tag.ANYWAY).exists():
            key = (combatant, game.fight().round, what)
            game.spent[key] += 1
            allowed = fresh(combatant).fighter.actions_allowed if what == "action" else 1
            assert game.spent[key] <= allowed, "It acted twice, and the log does not say so."

    def attack():
        attacker = someone()
        choice = pick(*attacker.choices)
        targets = list(dict.fromkeys(pick(*game.fight().present()) for _ in range(pick(1, 1, 2))))
        what = "reaction" if choice.is_reaction else "action"
        spend(what, attacks.attack, attacker, choice.key, targets)

    def act():
        action, *args = pick((turn.stand_up,), (turn.improvise, "x"), (turn.aid, someone()))
        spend("action", action, someone(), *args)

    def foe_attacks():
        foe, target = game.foe(), pick(*(c for c in game.fight().present() if c.character))
        do(attacks.attack, foe, pick(*foe.choices).key, [target])

    def answer():
        waiting = game.any(Defence, call__state="open")
        do(pick(*[attacks.defend] * 4, attacks.apply_hit, attacks.cancel_defence), waiting)

    def foes_act():
        """They keep to the rules, so unless nobody is left to act, nothing stops them."""
        fight = game.fight()
        if fight.is_running and fight.fight(fight.present()).creatures_to_act:
            assert do(opposition.foes_act, fight, anyway=False)

    def reinforce(**side):
        do(preparing.add_foes, game.fight(), game.any(Creature), **side)

    return [
        *[[attack]] * 2,
        [lambda: spend("move", turn.move, someone(), pick(-1, 1))] * 2,
        [act, lambda: do(turn.finish_turn, someone())],
        *[[foe_attacks, answer]] * 2,
        [foes_act, answer],
        *[[lambda: _next_phase(game)]] * 3,
        [
            lambda: do(running.call_initiative, game.fight()),
            lambda: do(running.roll_initiative, game.fight().present()),
        ],
        [
            lambda: reinforce(hidden=pick(True, False), ally=pick(True, False, False)),
            lambda: do(pick(marshalling.hide_foe, marshalling.reveal_foe), game.foe().foe),
        ],
        [
            lambda: do(marshalling.show_stats, game.foe().foe, shown=True),
            lambda: do(bestiary.edit_foe, game.foe().foe, {"modifier": -2}),
        ],
        [
            lambda: do(harm.add_hindrance, someone().body, pick(*Hindrance), pick(None, 1, 2)),
            lambda: do(harm.start_ongoing, someone().body, "Bleeding"),
        ],
        [
            lambda: do(harm.change_hp, someone().body, pick(-20, -2, 9)),
            lambda: do(out_of_action.roll_out_of_action, game.hero()),
        ],
        [
            lambda: do(marshalling.put_in_lane, someone(), pick(*LANES)),
            lambda: do(marshalling.put_in_phase, someone(), pick(*ROUND)),
        ],
        [lambda: do(running.pause, game.fight()), lambda: do(running.resume, game.fight())],
        [lambda: do(marshalling.remove_combatant, someone()), game.undo],
        [lambda: do(running.end, game.fight()), lambda: start_a_fight(game)],
    ]


def journeys(game):
    do, pick, chance = game.do, game.pick, game.random

    def legs():
        tested = {"ability": "CON", "consequence": pick(*COSTS)}
        return [
            leg(pick(*Ground).value, pick(1, 2), **pick({}, tested)) for _ in range(pick(1, 2, 3))
        ]

    def journey():
        return game.any(Journey, "position", state=Journey.State.UNDER_WAY)

    def today(action, *args):
        going = journey()
        do(action, going, going.day, *args)

    def go_on():
        unfinished = Journey.objects.filter(campaign=game.cast.campaign).exclude(state="ended")
        if not (going := unfinished.order_by("position").first()):
            plan = {"origin": "A", "goal": "B", "ends_in_light": chance.random() < 0.5}
            do(planning.plan_journey, game.some(), plan, legs())
        elif going.is_prepared:
            do(travelling.set_out, going)
        elif Road.of(going).ahead:
            today(travelling.next_day, pick(None, None, True, False))
        else:
            today(travelling.arrive)

    def be_on_the_road():
        for _ in range(3):
            if not Journey.objects.filter(state=Journey.State.UNDER_WAY):
                go_on()

    def change_the_road():
        road = Road.of(journey())
        kept = road.open_legs[0].plan | {"id": road.open_legs[0].pk}
        do(planning.change_journey, road.journey, road.version, game.some(), {}, [kept, *legs()])

    return [
        [be_on_the_road, go_on, go_on],
        [be_on_the_road, lambda: today(travelling.wait_a_day), go_on],
        [be_on_the_road, lambda: today(travelling.turn_back), go_on],
        [be_on_the_road, change_the_road, lambda: do(planning.show_road, journey(), pick(None, 2))],
        [
            be_on_the_road,
            lambda: do(travelling.show_event, game.any(Day, "journey__position", "number")),
        ],
        [be_on_the_road, lambda: today(travelling.end_journey)],
        [lambda: do(calendar.let_days_pass, 2, {"place": "Camp"})],
        [lambda: do(gear.add_item, game.hero(), {"name": "Bread", "provision": "food"})],
    ]


def sites(game):
    do, pick = game.do, game.pick

    def site():
        return Site.objects.get(campaign=game.cast.campaign)

    def build():
        if not Site.objects.filter(campaign=game.cast.campaign):
            do(mapping.make_site, "The Barrow", {"ground": pick(*Ground).value, "toll_every": 2})
        elif (count := site().rooms.count()) < 3:
            do(mapping.add_room, site(), f"Barrow {count}", {}, site().rooms.last())
        elif not site().here:
            do(exploring.enter_site, site(), game.some())

    def spend(action):
        return lambda: do(action, site(), site().turn)

    def go():
        do(exploring.go_to_room, pick(*site().rooms.all()), site().turn)

    def dig():
        rooms = site().rooms
        do(mapping.add_way, rooms.first(), rooms.last(), {"hidden": True, "locked": True})

    inside, leave = [build] * 5, lambda: do(exploring.leave_site, site())
    return [
        [*inside, dig, spend(exploring.search_room), go, go, leave],
        [*inside, spend(exploring.wait_a_turn), go, spend(exploring.rest_in_site), leave],
    ]


def things(game, page):
    do, pick, hero = game.do, game.pick, game.hero

    def find(**filters):
        return game.any(LootItem, "loot__position", "position", taken_by="", **filters)

    def offered():
        return find(loot__page=None, loot__encounter=None)

    def clock():
        return game.any(Clock, "name")

    def reveal(place):
        return [
            lambda: do(loot.stock_loot, place(), list(FINDS), "2d6"),
            lambda: do(loot.edit_loot_item, find(loot__in=place().loot.all()), {"price": 4}),
            lambda: do(loot.reveal_loot, pick(*place().loot.all())),
            lambda: do(loot.claim_loot, hero(), offered(), one=pick(True, False)),
        ]

    return [
        [*reveal(lambda: page), lambda: do(loot.stash_loot, offered().loot)],
        [*reveal(game.fight), lambda: do(loot.discard_loot, offered().loot)],
        [
            lambda: do(shop.open_shop, "Osk’s", {"Torches": 1, "Rope": 0}),
            lambda: do(shop.buy, hero(), game.any(Ware, name="Rope")),
            lambda: do(shop.name_price, game.any(Item, "position", name="Rope"), 2),
            lambda: do(shop.sell, game.any(Offer, "price").item, 2),
            lambda: do(shop.close_shop, game.any(Shop)),
        ],
        [
            lambda: do(clocks.add_clock, hero(), "A debt", 2, is_shown=pick(True, False)),
            lambda: do(clocks.add_clock, page, "The tide", 4),
            lambda: do(clocks.tick_clock, clock(), 1),
            lambda: do(clocks.edit_clock, clock(), {"is_shown": pick(True, False)}),
            lambda: do(clocks.remove_clock, clock()),
        ],
        [
            lambda: do(gear.edit_item, game.item(), {"looks_like": "A lump", "gm_note": "Old"}),
            lambda: do(using.use_item, game.any(Item, "position", name="A lump")),
            lambda: do(gear.identify, game.any(Item, "position", name="A lump")),
            lambda: do(gear.wear, game.item(), on=pick(True, False)),
            lambda: do(gear.change_quantity, game.item(), 2),
            lambda: do(gear.give_item, game.item(), hero(), 1),
            lambda: do(stash.put_in_stash, game.item()),
            lambda: do(stash.take_from_stash, hero(), game.any(StashedItem)),
        ],
    ]
