"""One evening, through the pages alone: a new GM on a laptop and three new players on phones.

Players type their own dice wherever the story needs a result. What the server rolls (a foe's HP
and damage, tarring, Oru's scores) is only checked in ways that hold for any roll.
"""

import pytest

from tests.browser.conftest import PHONE
from tests.browser.evening import ending, fights, gathering, road
from tests.browser.hands import use_own_dice
from tests.browser.seats import Seat

MAX_TAPS = {
    "test an ability": 1,
    "answer a call": 1,
    "defend": 1,
    "take 1 damage": 1,
    "undo": 1,
    "use a supply": 1,
    "use an item": 2,
    "test with advantage": 2,
    "attack a foe": 2,
    "a foe attacks": 2,
    "rest the party": 3,
    "call a group test": 3,
}


@pytest.mark.slow
def test_a_whole_evening_within_the_tap_limits(visit):
    taps = {}
    gm = Seat("GM", visit(None, "campaigns:home"), taps)
    invite = gathering.found_a_campaign(gm)
    players = [
        Seat(name, visit(None, "campaigns:join", invite, device=PHONE), taps)
        for name in ("Aino", "Oru", "Ilse")
    ]
    aino, oru, ilse = players
    for player in players:
        gathering.sign_up_and_join(player)
    gathering.roll_a_warrior(aino)
    gathering.leave_a_shepherd_to_the_dice(oru)
    gathering.type_in_an_evoker(ilse)
    gathering.start_the_session(gm)
    gathering.try_the_sheet(gm, oru)
    for player in players:
        use_own_dice(player.page)
    road.travel_through_shade(gm, players)
    road.burn_torches(gm, aino)
    fights.fight_wolves(gm, aino, oru, ilse)
    road.undo_a_slip(gm, aino)
    fights.fight_an_afterglow(gm, aino, oru, ilse)
    road.become_tarred(gm, ilse)
    road.rest_in_light(gm, aino, ilse)
    ending.level_up(gm, aino)
    ending.end_the_session(gm, oru)
    ending.come_back_a_week_later(visit, gm, ilse)
    assert taps == MAX_TAPS
