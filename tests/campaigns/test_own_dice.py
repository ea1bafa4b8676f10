"""Someone who rolls real dice for several is told whose throw comes next."""

from encounters.actions import running
from engine.log.intent import Intent
from rules.abilities import Ability
from rules.rests import Rest
from rules.turns import Phase
from sheets.actions import ability_tests, companions, harm, rests
from sheets.models import Call
from tests.cast import Visitor, by, change
from tests.encounters.fight import Fight
from tests.journeys.trip import Trip, leg, no_tables, provide


class Asked(list):
    """Rolls 3 on every die, and keeps what each throw was for."""

    def roll(self, count, sides, purpose):
        self.append(purpose)
        return [3] * count

    def of(self, member):
        return Intent(member, self)


def test_one_target_needs_no_name(cast):
    asked = Asked()
    harm.give_healing(asked.of(cast.gm), [change(cast.veikko, hp=1)], "d6")
    assert asked == ["healing"]


def test_the_question_names_the_first_of_several(cast):
    party = [change(cast.veikko, hp=1).pk, change(cast.ansa, hp=1).pk]
    form = {"characters": party, "amount": "d6", "roll__own_dice": "on"}
    response = Visitor(cast.gm).send("sheets:party_healing", cast.campaign, **form)
    assert "Roll d6 for healing (Veikko)" in response.text


def test_a_rest_names_each_character_and_companion(cast):
    companions.add_companion(by(cast.second), cast.ansa, {"name": "Musti", "max_hp": 6})
    change(cast.ansa.companions.get(), hp=1)
    asked, party = Asked(), [change(cast.veikko, hp=1), change(cast.ansa, hp=1)]
    rests.rest(asked.of(cast.gm), party, Rest.IN_GLOAM, gloam_corruption="d4-2")
    assert asked == [
        *("healing (Veikko)", "corruption (Veikko)"),
        *("healing (Ansa)", "healing (Musti)", "corruption (Ansa)"),
    ]


def test_a_called_test_names_each_character(cast):
    asked = Asked()
    ability_tests.call_test(by(cast.gm), [cast.veikko, cast.ansa], Ability.WIS)
    ability_tests.answer_tests(asked.of(cast.gm), list(Call.objects.all()))
    assert asked == ["the test (Veikko)", "the test (Ansa)"]


def test_initiative_and_ongoing_damage_name_each_fighter(cast):
    asked, fight = Asked(), Fight(cast)
    fight.add("Husk")
    running.start(by(cast.gm), fight.encounter, [cast.veikko, cast.ansa])
    running.roll_initiative(asked.of(cast.gm), [fight["Veikko"], fight["Ansa"]])
    harm.start_ongoing(by(cast.gm), cast.ansa, "Bleeding")
    now = fight.encounter
    running.next_phase(asked.of(cast.gm), now, now.round, Phase(now.phase))
    assert asked == ["the test (Veikko)", "the test (Ansa)", "ongoing damage (Ansa)"]


def test_a_days_food_names_each_eater_and_the_partys_light_names_nobody(cast):
    no_tables(cast)
    for character in (cast.veikko, cast.ansa):
        provide(cast, character, "Rations", "food", die=8)
    provide(cast, cast.veikko, "Lamp oil", "light", die=8)
    asked = Asked()
    Trip(cast, leg("shade", corruption="0"), party=[cast.veikko, cast.ansa]).go(
        intent=asked.of(cast.gm)
    )
    assert asked == ["the usage die (Veikko)", "the usage die (Ansa)", "the usage die"]
