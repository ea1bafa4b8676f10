from campaigns.actions import corrections, stars, talk
from engine.log import paging
from tests.caches import empty_caches
from tests.cast import by, fresh


def test_a_reloaded_log_is_the_same_as_one_read_afresh(cast):
    def notes(count):
        return [talk.tell_table(by(cast.gm), f"Note {n}") for n in range(count)]

    (first,) = notes(1)
    steps = [
        lambda: notes(2),
        lambda: talk.roll_dice(by(cast.gm, 3, secret=True), "d6"),
        lambda: corrections.reveal(by(cast.gm), cast.last_entry()),
        lambda: talk.roll_dice(by(cast.player, 3), "d6"),
        lambda: cast.house_rules(
            players_undo_rolls=not cast.campaign.house_rules.players_undo_rolls
        ),
        lambda: stars.star(by(cast.player), first),
        lambda: corrections.undo(by(cast.gm), first),
        lambda: notes(paging.FIRST_PAGE - 2),
        lambda: notes(paging.FIRST_PAGE + 2),
    ]
    for step in steps:
        for member in (cast.gm, cast.player):
            paging.page(fresh(member))
        step()
        reloaded = [paging.page(fresh(member)) for member in (cast.gm, cast.player)]
        empty_caches()
        assert reloaded == [paging.page(fresh(member)) for member in (cast.gm, cast.player)]
    assert reloaded[1].html.count("<article") == paging.FIRST_PAGE
    assert reloaded[1].oldest
