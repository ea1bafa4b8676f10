"""The worked examples, and every forecast against a seeded simulation of the same road."""

import cProfile
import math
import random
from fractions import Fraction

import pytest

from rules import dice, supplies, usage
from rules.abilities import Ability, AbilityTest, Influence
from rules.corruption import Corruption
from rules.dice import DiceError
from rules.edge import Edge
from rules.effects import Borne, parse
from rules.forecasts import DailyTest, DayAhead, Forecast, Traveller, percent
from rules.journeys import Ground, Toll, chance_to_last
from rules.rests import Rest
from rules.rollers import RandomRoller

STIGMA = Influence("A stigma", -3)
RUNS = 3000
SHADE = DayAhead(Ground.SHADE, Ground.SHADE.toll)


def is_near(seen, chance):
    """Within four standard errors, which leaves no room at all around 0 and 1."""
    return abs(seen / RUNS - chance) <= 4 * math.sqrt(abs(chance * (1 - chance)) / RUNS) + 1e-9


@pytest.mark.parametrize(
    ("die", "uses", "chance"),
    [
        (4, 3, Fraction(1, 4)),
        (6, 3, Fraction(5, 6)),
        (4, 1, 1),
        (20, 5, 1),
        (20, 6, 1 - Fraction(1, 10 * 6 * 4 * 3 * 2)),
        (4, 0, 1),
        (0, 0, 1),
        (0, 1, 0),
    ],
)
def test_chance_that_a_usage_die_lasts(die, uses, chance):
    assert chance_to_last(die, uses) == chance


@pytest.mark.parametrize("ud10", [False, True])
@pytest.mark.parametrize("die", usage.SIZES)
def test_the_chances_to_last_add_up_to_the_expected_uses(die, ud10):
    lasts = supplies.chances_to_last(supplies.of_die(die, ud10=ud10), 400)
    assert sum(lasts[1:]) == pytest.approx(usage.expected_uses(die, ud10=ud10))
    assert lasts[9] == pytest.approx(chance_to_last(die, 9, ud10=ud10))


def test_there_is_no_ud7():
    with pytest.raises(DiceError):
        chance_to_last(7, 1)


def test_chance_of_a_stigma_in_two_days_of_shade():
    forecast = Forecast((SHADE, SHADE), (Traveller(Corruption(6)),), light=supplies.ENDLESS)
    assert forecast.stigma(0) == 0.375


def test_with_no_light_the_higher_of_two_dice_counts():
    assert Forecast((SHADE,), (Traveller(Corruption(4)),)).stigma(0) == 7 / 16


def test_a_spent_threshold_brings_no_stigma_until_a_rest():
    spent = (Traveller(Corruption(6, temporary=3, permanent=6, armed=False)),)
    assert Forecast((SHADE, SHADE), spent).stigma(0) == 0
    rested = DayAhead(Ground.SHADE, Ground.SHADE.toll, night=Rest.PLAIN)
    assert Forecast((rested,), spent).stigma(0) == 1


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.375, "38%"), (0.999, ">99%"), (1, "100%")]
)
def test_only_what_is_certain_is_shown_as_certain(chance, shown):
    assert percent(chance) == shown


def test_names_that_sound_like_food_or_light():
    assert all(map(supplies.sounds_like_food, ["Iron Rations", "Smoked char", "FOOD"]))
    assert all(map(supplies.sounds_like_light, ["Torches", "Lamp oil", "Candles", "Light"]))
    for name in ("Fishing line", "Fish hooks", "Charm", "Light crossbow", "Coil of rope"):
        assert not supplies.sounds_like_food(name)
        assert not supplies.sounds_like_light(name)


def random_road(chance):
    days, before = [], None
    for _ in range(chance.randint(2, 4)):
        ground = chance.choice([*Ground, Ground.SHADE, Ground.SHADE])
        toll = chance.choice([ground.toll, ground.toll, Toll("2d4kl1"), Toll("d3-1", True)])
        cost = Toll(chance.choice(["", "1", "d4"]), chance.random() < 0.3)
        test = DailyTest(Ability.WIS, Influence(modifier=-2), cost, chance.random() < 0.3)
        test = chance.choice([None, test])
        for _ in range(chance.randint(1, 2)):
            rests = before and before.rests != (chance.random() < 0.2)
            night = before.rest if rests else None
            enters = ground is Ground.LIGHT and before is not Ground.LIGHT
            days.append(DayAhead(ground, toll, night, "d2", enters, test))
            before = ground
    return tuple(days)


def use_one(sizes, roller):
    """Whether there was anything to use. The largest die goes first."""
    sizes.sort()
    if not (sizes and sizes[-1]):
        return False
    sizes[-1] = usage.use(sizes[-1], roller).after
    return True


def walk(road, party, foods, stash, lights, roller):
    """Who went hungry, whether it was ever dark, and who gained a stigma."""
    foods, stash, lights = [list(each) for each in foods], list(stash), list(lights)
    corruption = [each.corruption for each in party]
    spoiled, tests = [each.is_spoiled for each in party], [STIGMA] * len(party)
    went_hungry, marked, was_dark = set(), set(), False

    def gain(who, toll, edge=Edge.NONE):
        amount = dice.parse(toll.amount or "0").roll(roller, "", edge).total
        corruption[who], triggered = corruption[who].gain(amount, permanent=toll.permanent)
        marked.update([who] * triggered)

    for day in road:
        dark = day.ground.needs_light and not use_one(lights, roller)
        was_dark |= dark
        for who in range(len(party)):
            if day.night is Rest.IN_GLOAM:
                gain(who, Toll(day.night_toll, permanent=True))
            if day.night in (Rest.PLAIN, Rest.IN_LIGHT) or day.enters_light:
                corruption[who] = corruption[who].relieved()
            if day.night is Rest.IN_LIGHT:
                tests[who] = Influence()
            hungry = day.ground.needs_food and not (
                use_one(foods[who], roller) or use_one(stash, roller)
            )
            went_hungry.update([who] * hungry)
            gain(who, day.toll, Edge.ADVANTAGE if dark else Edge.NONE)
            if day.test:
                weak = [Influence(edge=Edge.DISADVANTAGE)] * (hungry or spoiled[who])
                influences = [tests[who], day.test.influence, *weak]
                if not AbilityTest(Ability.WIS, 13, influences).roll(roller).passed:
                    gain(who, day.test.toll)
                    spoiled[who] |= day.test.spoils
    return went_hungry, was_dark, marked


@pytest.mark.parametrize("seed", range(8))
def test_every_forecast_agrees_with_a_simulation(seed):
    chance, roller = random.Random(seed), RandomRoller(seed)
    road = random_road(chance)
    *foods, stash, lights = (chance.choices([4, 4, 6], k=chance.randint(0, 2)) for _ in range(5))

    def supply(sizes):
        return sum(map(supplies.of_die, sizes), ())

    party = tuple(
        Traveller(
            Corruption(chance.randint(6, 12), chance.randint(0, 3), chance.randint(0, 2)),
            supply(food),
            scores=((Ability.WIS, 13),),
            effects=(Borne("A stigma", parse("-3 to WIS until a rest in Light")),),
            is_spoiled=chance.random() < 0.2,
        )
        for food in foods
    )
    forecast = Forecast(road, party, supply(stash), supply(lights))
    walks = [walk(road, party, foods, stash, lights, roller) for _ in range(RUNS)]
    assert is_near(sum(not hungry for hungry, _, _ in walks), forecast.food_lasts())
    assert is_near(sum(not dark for _, dark, _ in walks), forecast.light_lasts())
    for who in range(len(party)):
        assert is_near(sum(who not in hungry for hungry, _, _ in walks), forecast.stays_fed(who))
        assert is_near(sum(who in marked for _, _, marked in walks), forecast.stigma(who))


def test_a_long_forecast_takes_work_in_step_with_its_days_and_travellers():
    test = DailyTest(Ability.WIS, Influence(), Toll("1"))
    road = (DayAhead(Ground.OPEN, Toll(), Rest.PLAIN, test=test),) * 60
    scores = ((Ability.WIS, 11),)
    party = tuple(Traveller(Corruption(6 + n % 5), supplies.of_die(8), scores) for n in range(30))

    def calls():
        forecast, profile = Forecast(road, party, supplies.of_die(8) * 10), cProfile.Profile()
        profile.runcall(lambda: [forecast.stigma(who) for who in range(30)])
        return sum(each.callcount for each in profile.getstats())

    first = calls()
    assert first < 1000 * 60 * 30
    # Gear that is neither food nor light gives the same forecast, which is remembered.
    assert calls() < first / 10
