import pytest

from rules.abilities import Ability, AbilityTest, Influence
from rules.corruption import Corruption
from rules.effects import Borne, EffectError, Lasts, Purpose, find, on_test, parse
from rules.forecasts import DailyTest, DayAhead, Forecast, Traveller
from rules.journeys import Ground, Toll
from rules.rests import Rest


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("-1 to DEX until rest", "-1 to DEX tests until a rest"),
        (
            "You have −2 on all strength checks, until you rest in Light.",
            "-2 to STR tests until a rest in Light",
        ),
        ("Attacks have advantage for a round", "advantage on attacks for 1 round"),
        ("+1 and advantage on defenses for 3 days", "+1 and advantage on defences for 3 days"),
        ("+2 initiative, armour +1 and -2 max HP", "+2 to initiative, +1 armor, -2 maximum HP"),
        ("weakened, -1 threshold Ud6", "-1 threshold, Weakened for Ud6"),
        ("a scar and d4 permanent corruption, for good", "a scar, d4 permanent corruption"),
        *(
            (each, "-1 to DEX tests until a rest")
            for each in (
                *("-1DEX till next rest", "DEX-1 (until rested)", "Until rest: minus 1 to DEX"),
                "-1 DEX; lasts until a rest",
            )
        ),
        ("dis on tests for two days", "disadvantage on all tests for 2 days"),
        ("+1 and adv to hit", "+1 and advantage on attacks"),
        ("weakened 3 rounds", "Weakened for 3 rounds"),
        ("Stuck until a rest in the Light", "Stuck until a rest in Light"),
        ("until a rest", "until a rest"),
        ("", ""),
    ],
)
def test_an_effect_is_kept_as_its_text(typed, read):
    assert str(parse(typed)) == read
    assert parse(read) == parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("-1 to DEX at night", "-1 to DEX and -1 to STR", "-6 to DEX", "d6 damage", "-1"),
        *("+1 armor for 0 days", "+1 armor for Ud7", "DEX", f"+{'9' * 5000} armor"),
    ],
)
def test_what_is_not_wholly_understood_is_refused(typed):
    with pytest.raises(EffectError):
        parse(typed)
    assert find(typed) is None


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("Weakened. -1 DEX.", "-1 to DEX tests, Weakened"),
        ("-1 to DEX. Lasts 3 days.", "-1 to DEX tests for 3 days"),
        ("Lasts 3 days. -1 to DEX.", "-1 to DEX tests for 3 days"),
        ("Frost-bitten: -1 to DEX", "-1 to DEX tests"),
        ("In your ears, bells. -1 to WIS.", "-1 to WIS tests"),
        ("You shake. Weakened. -1 DEX.", ""),
        ("Against beasts: +2 to attacks", ""),
        ("You squint. Outdoors: -1 WIS", ""),
    ],
)
def test_prose_loses_no_change_end_or_condition(prose, found):
    assert str(find(prose) or "") == found


@pytest.mark.parametrize(
    ("lasts", "left"),
    [
        ("", ["", "", "", ""]),
        ("until a rest", [None, None, "until a rest", "until a rest"]),
        ("until a rest in Light", ["until a rest in Light", None, *["until a rest in Light"] * 2]),
        ("for 2 days", ["for 2 days", "for 2 days", "for 1 day", "for 2 days"]),
        ("for 2 rounds", [None, None, None, "for 1 round"]),
    ],
)
def test_each_ends_by_itself(lasts, left):
    passed = (Lasts.REST, Lasts.LIGHT, Lasts.DAYS, Lasts.ROUNDS)
    after = (parse(f"+1 armor {lasts}").after(each) for each in passed)
    assert [each and each.duration for each in after] == left


def test_a_stigma_a_scar_and_a_difficulty_add_up_and_are_held():
    borne = [Borne("Stiff", parse("-2 DEX")), Borne("Lame", parse("-1 to all tests"))]
    borne.append(Borne("Rage", parse("advantage on attacks")))
    test = AbilityTest(Ability.DEX, 12, [Influence(modifier=-3), *on_test(borne, Ability.DEX)])
    assert test.target == 7
    assert test.make_up == "DEX 12, difficulty −3, Stiff −2, Lame −1, held to −5"
    assert [each.source for each in on_test(borne, Ability.STR, Purpose.ATTACKS)] == [
        "Lame",
        "Rage",
    ]


def chance_of_stigma(day, does, threshold):
    traveller = Traveller(
        Corruption(threshold), (), ((Ability.WIS, 10),), (Borne("", parse(does)),)
    )
    return Forecast((day, day), (traveller,)).stigma(0)


def test_a_forecast_follows_effects_until_they_end():
    test = DailyTest(Ability.WIS, Influence(), Toll("1"))
    day = DayAhead(Ground.LIGHT, Toll(), test=test)
    assert chance_of_stigma(day, "-5 to WIS", 2) == pytest.approx(0.75 * 0.75)
    assert chance_of_stigma(day, "-5 to WIS for 2 days", 2) == pytest.approx(0.75 * 0.5)
    day = DayAhead(Ground.LIGHT, Toll("1"), Rest.PLAIN)
    assert chance_of_stigma(day, "-1 threshold", 1) == 1
    assert chance_of_stigma(day, "-1 threshold until a rest", 1) == 0
