"""One kind of effect, wherever it comes from."""

import io

import pytest

from archive import history
from archive.lives import Life
from archive.transfer import campaign as campaign_file
from campaigns.actions import corrections, talk
from campaigns.models import RollTable
from campaigns.refusals import NotAllowed
from encounters.actions import running
from journeys.actions import calendar, travelling
from rules.abilities import Ability
from rules.attacks import Attack
from rules.hindrances import Hindrance
from rules.rests import Rest
from sheets.actions import corruption, effects, gear, harm, out_of_action, rests, using
from sheets.migrations._effects import upgrade_change
from sheets.models import Character
from tests.cast import Visitor, by, change, fresh, told, url
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.journeys.trip import Trip, leg, no_tables, stock_up


def put_on(cast, body, does, name="Hex"):
    return effects.add_effect(by(cast.gm), body, name, does)


def names(body):
    return [each.name for each in fresh(body).borne]


def test_a_scar_takes_hp_down_with_the_maximum_and_its_end_heals_nothing(cast):
    change(cast.veikko, hp=9, max_hp=10)
    put_on(cast, cast.veikko, "a scar, -2 maximum HP")
    veikko = fresh(cast.veikko)
    assert (veikko.hp, veikko.max_hp) == (8, 8)
    with pytest.raises(NotAllowed):
        effects.end_effect(by(cast.player), veikko, veikko.effects[0]["id"])
    effects.end_effect(by(cast.gm), veikko, veikko.effects[0]["id"])
    assert (fresh(veikko).hp, fresh(veikko).max_hp) == (8, 10)


def test_a_lower_maximum_never_fells_and_a_lower_threshold_triggers_nothing(cast):
    put_on(cast, change(cast.veikko, temporary=5), "-99 maximum HP, -2 threshold until a rest")
    veikko = fresh(cast.veikko)
    assert (veikko.hp, veikko.corruption.threshold, veikko.stigmas.count()) == (1, 4, 0)
    rests.rest(by(cast.player), [veikko], Rest.IN_LIGHT)
    assert (fresh(veikko).hp, fresh(veikko).corruption.threshold) == (12, 6)


def test_gear_bears_while_it_is_worn_and_two_of_a_name_count_once(cast):
    before = cast.state()
    cast.item(cast.veikko, "Charm", does="+1 to WIS tests, +3 maximum HP", held=True)
    added = cast.last_entry()
    assert (fresh(cast.veikko).test(Ability.WIS).target, fresh(cast.veikko).max_hp) == (11, 15)
    corrections.undo(by(cast.gm), added)
    assert cast.state() == before

    cast.item(cast.veikko, "Charm", does="+1 to WIS tests", held=True)
    gear.add_item(
        by(cast.player), cast.veikko, {"name": "Charm", "does": "+1 to WIS", "held": True}
    )
    assert names(cast.veikko) == ["Charm"]
    for each in cast.veikko.items.all():
        gear.give_item(by(cast.player), each, cast.ansa)
    assert names(cast.veikko) == []


def test_a_stigma_can_impose_a_hindrance_until_it_is_cured(cast):
    corruption.write_stigma(by(cast.player), cast.veikko, {"name": "Lead", "does": "Weakened"})
    assert fresh(cast.veikko).test(Ability.STR).make_up == "STR 12, Weakened disadvantage"
    rests.rest(by(cast.player), [cast.veikko], Rest.IN_LIGHT)
    assert fresh(cast.veikko).hindrances == []


def test_one_with_a_usage_die_ends_when_that_is_used_up(cast):
    put_on(cast, cast.veikko, "+2 armor for Ud4")
    assert str(fresh(cast.veikko).worn_armor) == "2"
    using.use_item(by(cast.player, 1), cast.veikko.items.get(name="Hex"))
    assert str(fresh(cast.veikko).worn_armor) == "0"


def fall_and_roll(cast, face):
    harm.change_hp(by(cast.player), cast.veikko, -12)
    out_of_action.receive_help(by(cast.gm), cast.veikko)
    return out_of_action.roll_out_of_action(by(cast.player, face, 2), cast.veikko)


def test_cold_in_the_marrow_is_put_on_and_ends_with_a_rest(cast):
    fall_and_roll(cast, 3)
    assert fresh(cast.veikko).hindrances == [Hindrance.WEAKENED]
    rests.rest(by(cast.player, 1), [cast.veikko], Rest.PLAIN)
    assert fresh(cast.veikko).hindrances == []


def test_a_scar_stays_on_the_sheet_in_the_history_and_in_an_export(cast):
    fall_and_roll(cast, 5)
    rests.rest(by(cast.player), [cast.veikko], Rest.IN_LIGHT)
    assert "DEX 10, Frost-Taken −1" in Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert [line.text for line in history.marks(Life(cast.veikko, cast.player.user))] == [
        "bears a scar: Frost-Taken"
    ]
    with io.BytesIO() as file:
        campaign_file.write(cast.gm, file)
        file.seek(0)
        copy = Character.objects.get(
            campaign=campaign_file.read(file, cast.outsider), name="Veikko"
        )
    assert copy.test(Ability.DEX).target == 9


def test_in_a_fight_it_bears_on_its_purpose_and_counts_down_by_rounds(cast):
    fight = Fight.begun(cast)
    put_on(cast, cast.veikko, "+3 to attacks for 2 rounds")
    put_on(cast, fight["Husk"].foe, "-1 to defences for 9 rounds", "Slowed")
    assert "16 against STR 16" in told(fight.attack("Veikko", "Husk", 16, 1))
    assert fresh(cast.veikko).test(Ability.STR).target == 12
    for _ in range(4):
        assert names(cast.veikko) == ["Hex"]
        fight.next()
    assert names(cast.veikko) == []
    running.end(by(cast.gm), fight.encounter)


def test_a_spell_wards_a_friend_and_a_foes_hit_leaves_its_effect(cast):
    fight = Fight.begun(cast, Attack("Touch", "ranged", "1", does="-1 to STR", does_to="enemy"))
    ward = cast.item(cast.veikko, "Ward", kind="feature", does="+1 to defences", does_to="friend")
    fight.attack("Veikko", "Ansa", using=ward)
    fight.next()
    fight.attack("Husk", "Ansa")
    assert "against DEX 11" in told(fight.defend(12))
    assert (names(cast.veikko), names(cast.ansa)) == ([], ["Ward", "Touch"])


def test_weather_lasts_the_day_and_days_count_on_and_off_the_road(cast):
    no_tables(cast)
    stock_up(cast, cast.veikko)
    rows = [{"low": 1, "high": 4, "name": "Blizzard", "does": "-2 to DEX tests"}]
    RollTable.objects.create(campaign=cast.campaign, name="Weather", dice="d4", rows=rows)
    put_on(cast, cast.veikko, "+1 armor for 4 days")
    trip = Trip(cast, leg("open", 2))
    for _ in range(2):
        trip.go(1)
        assert fresh(cast.veikko).test(Ability.DEX).make_up == "DEX 10, Blizzard −2"
    trip.do(travelling.arrive)
    assert [each["does"] for each in fresh(cast.veikko).effects] == ["+1 armor for 2 days"]
    calendar.let_days_pass(by(cast.gm), 2)
    assert names(cast.veikko) == []


def test_a_meal_ends_only_the_weakness_that_hunger_brought(cast):
    change(cast.veikko, hunger="hungry")
    assert fresh(cast.veikko).hindrances == [Hindrance.WEAKENED]
    harm.add_hindrance(by(cast.gm), cast.veikko, Hindrance.WEAKENED, 2)
    effects.end_hunger(by(cast.player), cast.veikko)
    assert fresh(cast.veikko).hindered == {"Weakened": 2}


def test_a_tables_row_gives_the_gm_a_link_that_puts_its_effect_on(cast):
    rows = [{"low": 1, "high": 4, "name": "Sour, milk", "does": "-1 to CON tests for 1 day"}]
    table = RollTable.objects.create(campaign=cast.campaign, name="Meals", dice="d4", rows=rows)
    link = talk.roll_table(by(cast.gm, 1), table).lines.last().text
    target = link.strip("[]").partition("|")[0]
    assert Visitor(cast.player).send("world:follow", cast.campaign, to=target).status_code == 409
    Visitor(cast.gm).send("world:follow", cast.campaign, to=target, characters=cast.ansa.pk)
    assert (fresh(cast.ansa).test(Ability.CON).target, names(cast.veikko)) == (9, [])


def test_typed_words_fill_in_the_form_and_are_never_guessed_at(cast):
    gm, where = Visitor(cast.gm), ("sheets:character:add_effect", cast.veikko)
    filled = submitted(f"<form>{gm.text(*where, words='-1 to DEX until rest')}</form>")
    assert (filled["on"], filled["modifier"], filled["lasts"]) == ("DEX", "-1", "rest")
    gm.post(
        url(*where), filled | {"name": "Chill", "words": "-1 to DEX until rest", "modifier": -2}
    )
    assert fresh(cast.veikko).effects[0]["does"] == "-2 to DEX tests until a rest"

    assert "cannot read those words" in gm.text(*where, words="-1 to DEX at night")
    assert gm.send(*where, name="Owl", words="-1 to DEX at night").status_code == 422
    gm.send(*where, name="Glow", words="You shine.")
    assert [(e["does"], e["signs"]) for e in fresh(cast.veikko).effects[1:]] == [("", "You shine.")]
    assert "words alone" in gm.text(*where, words="Weakened until healed")


def test_words_sent_before_the_fields_caught_up_are_read_whole(cast):
    gm, where = Visitor(cast.gm), ("sheets:character:add_effect", cast.veikko)
    stale = submitted(f"<form>{gm.text(*where, words='-1 to DEX')}</form>") | {"name": "Chill"}
    assert gm.send(*where, **stale | {"words": "-1 to DEX at night"}).status_code == 422
    gm.send(*where, **stale | {"words": "-1 to DEX until rest"})
    assert [each["does"] for each in fresh(cast.veikko).effects] == ["-1 to DEX tests until a rest"]


def test_an_old_edit_of_a_stigma_keeps_the_ability_that_it_did_not_touch():
    made = {"before": None, "after": {"ability": "DEX", "modifier": -1, "edge": ""}}
    edit, stigmas = {"before": {"modifier": -1}, "after": {"modifier": -2}}, {}
    for each in (made, edit):
        upgrade_change(each | {"model": "sheets.stigma", "row": "one"}, stigmas)
    assert edit == {"before": {"does": "-1 to DEX tests"}, "after": {"does": "-2 to DEX tests"}}
