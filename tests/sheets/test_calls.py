import pytest

from campaigns.actions import corrections, talk
from campaigns.refusals import Refused
from engine.log.reversal import InTheWay
from rules.abilities import Ability
from sheets.actions import ability_tests, characters
from sheets.models import Call
from tests.cast import Visitor, by, element, fresh, told


def call_group(cast, *party):
    ability_tests.call_test(by(cast.gm), list(party), Ability.CON, -2, is_group=True)
    return list(Call.objects.all())


def test_a_call_shows_on_the_picked_sheet_with_its_chance(cast):
    call_group(cast, cast.veikko)
    assert "Roll CON 8 · 40%" in Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert "Roll CON" not in Visitor(cast.second).text("sheets:sheet", cast.ansa)


def test_the_group_is_judged_when_the_last_has_rolled(cast):
    first, second = call_group(cast, cast.veikko, cast.ansa)
    early = ability_tests.answer_tests(by(cast.player, 9), [first])
    assert "The group" not in told(early)
    last = ability_tests.answer_tests(by(cast.gm, 8), [first, second])
    assert "The group passes CON 1 of 2 passed" in told(last)
    with pytest.raises(InTheWay):
        corrections.undo(by(cast.gm), early)


def test_someone_excused_is_not_part_of_the_group(cast):
    first, second = call_group(cast, cast.veikko, cast.ansa)
    ability_tests.answer_tests(by(cast.player, 15), [first])
    assert "The group fails CON 0 of 1" in told(ability_tests.cancel_tests(by(cast.gm), [second]))


@pytest.mark.parametrize(
    ("sent", "answers"),
    [
        ({"tap": Ability.CON}, True),
        ({"tap": Ability.STR}, False),
        ({"tap": Ability.CON, "roll-secret": "on"}, False),
        ({"dice": "con"}, True),
        ({"dice": "con -2"}, False),
        ({"dice": "con to stay awake"}, False),
        ({"post": "I hold on. [[CON]]"}, True),
    ],
    ids=str,
)
def test_testing_the_called_ability_answers_the_call(cast, sent, answers):
    mine, other = call_group(cast, cast.veikko, cast.ansa)
    player = Visitor(cast.player)
    if "post" in sent:
        talk.tell_table(by(cast.player, 9), sent["post"], cast.veikko)
    elif "dice" in sent:
        player.send("sheets:dice_box", cast.campaign, character=cast.veikko.pk, **sent)
    else:
        player.send("sheets:test", cast.veikko, sent["tap"], **sent)
    assert cast.campaign.entries.latest("pk").rolled
    assert (fresh(mine).is_open, fresh(other).is_open) == (not answers, True)


def test_a_call_is_answered_once(cast):
    calls = call_group(cast, cast.veikko)
    ability_tests.answer_tests(by(cast.player, 9), calls)
    with pytest.raises(Refused, match="already been answered"):
        ability_tests.answer_tests(by(cast.gm, 9), calls)


def test_the_bench_keeps_a_character_off_the_screen_and_out_of_calls(cast):
    characters.pick_party(by(cast.gm), [cast.veikko])
    gm = Visitor(cast.gm)
    for page in (
        element(gm.text("encounters:screen", cast.campaign), 'id="region-party_cards"'),
        gm.text("sheets:call_test", cast.campaign),
    ):
        assert ("Veikko" in page, "Ansa" in page) == (True, False)


def test_the_group_is_judged_when_the_last_awaited_retires(cast):
    first, _ = call_group(cast, cast.veikko, cast.ansa)
    ability_tests.answer_tests(by(cast.player, 3), [first])
    assert "The group passes" in told(
        characters.set_retired(by(cast.second), cast.ansa, retired=True)
    )
