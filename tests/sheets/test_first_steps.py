import re

import pytest

from campaigns.actions import campaign, membership
from rules.abilities import Ability
from sheets.actions import ability_tests
from tests.cast import Visitor, by
from tests.live.pages import Page


def test_a_new_gm_is_led_through_three_steps(cast):
    gm = campaign.found(cast.outsider, "New")

    def next_step():
        page = Visitor(gm).text("encounters:screen", gm.campaign)
        steps = re.search(r'id="first-steps".*?</ol>', page, re.S)
        return steps and re.findall(r"button--primary[^>]*>([^<]+)", steps[0])

    assert next_step() == ["Invite players"]
    player = membership.join(cast.player.user, gm.campaign)
    assert next_step() == ["Make a character"]
    oru = cast.character(player, "Oru")
    assert next_step() == ["Try a test"]
    ability_tests.call_test(by(gm), [oru], Ability.STR)
    assert next_step() is None


@pytest.mark.parametrize(
    "play",
    [
        lambda cast: ability_tests.roll_test(by(cast.player, 5), cast.veikko, Ability.STR),
        lambda cast: [cast.character(cast.player, name) for name in ("Ilse", "Oru", "Tove")],
    ],
)
def test_the_welcome_goes_once_the_table_is_playing(cast, play):
    screen = Page(cast.gm, "encounters:screen", cast.campaign)
    assert "Welcome to" in screen.html
    play(cast)
    screen.listen()
    assert "Welcome to" not in screen.html
