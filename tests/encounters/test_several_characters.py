"""Someone who plays two characters is led to the one whom the game waits on."""

import re

from encounters.actions import running, turn
from engine.log.intent import Intent
from rules.abilities import Ability
from sheets.actions import ability_tests
from sheets.models import Call
from tests.cast import Visitor, by
from tests.encounters.fight import Fight
from tests.live.pages import Page, listen


def elsewhere(member, character):
    sheet = Visitor(member).text("sheets:sheet", character)
    return re.findall(r'id="elsewhere">\s*<p><strong>(.*?)\.</strong>', sheet)


def test_a_sheet_with_nothing_to_do_leads_to_the_one_that_has(cast):
    pip = cast.character(cast.player, "Pip")
    fight, page = Fight(cast), Page(cast.player, "sheets:sheet", cast.veikko)
    fight.add("Husk")
    call = ([pip, cast.ansa], Ability.INT)
    for step, says in [
        (lambda: running.start(by(cast.gm), fight.encounter, [cast.veikko, pip]), ""),
        (
            lambda: running.roll_initiative(by(cast.gm, 1), [fight["Veikko"]]),
            "Pip must roll initiative",
        ),
        (lambda: running.roll_initiative(by(cast.gm, 1), [fight["Pip"]]), ""),
        (fight.next, ""),
        (lambda: turn.finish_turn(by(cast.player), fight["Veikko"]), "It is the turn of Pip"),
        (lambda: running.pause(by(cast.gm), fight.encounter), ""),
        (lambda: ability_tests.call_test(by(cast.gm), *call), "Pip is called to an INT test"),
        (
            lambda: ability_tests.answer_tests(
                Intent(cast.player), list(pip.calls.waiting(Call.Kind.TEST))
            ),
            "",
        ),
    ]:
        step()
        assert elsewhere(cast.player, cast.veikko) == [says] * bool(says)
        assert elsewhere(cast.gm, cast.veikko) == elsewhere(cast.second, cast.veikko) == []
        listen([page])
        page.assert_is_fresh(says)
