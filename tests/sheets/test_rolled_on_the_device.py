import pytest

from tests.cast import Visitor, told, url


@pytest.mark.parametrize(
    ("faces", "target", "edge", "verdict", "has_changed"),
    [
        ("12", 12, "", "passes STR 12", False),
        ("13", 14, "", "passes STR 14", True),
        ("4 15", 12, "disadvantage", "fails STR 12", True),
    ],
)
def test_the_log_has_the_result_that_was_shown(cast, faces, target, edge, verdict, has_changed):
    sent = {"roll-own_dice": "on", "roll-faces": faces, "shown-target": target, "shown-edge": edge}
    Visitor(cast.player).send("sheets:test", cast.veikko, "STR", **sent)
    entry = cast.last_entry()
    assert (verdict in told(entry), entry.own_dice) == (True, True)
    assert ("it is now STR 12" in told(entry)) == has_changed


def test_a_page_that_another_account_left_open_does_nothing(cast):
    before, headers = cast.last_entry(), {"Polarhack-Account": str(cast.player.user_id)}
    answer = Visitor(cast.gm).post(url("sheets:test", cast.veikko, "STR"), headers=headers)
    assert (answer.status_code, cast.last_entry()) == (401, before)
