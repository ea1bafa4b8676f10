import pytest

from campaigns.actions import corrections
from journeys.actions.travelling import wait_a_day
from sheets.actions import corruption
from tests.archive.evenings import end, recap_of, recapped, start
from tests.cast import Visitor, by, change, told
from tests.forms import submitted
from tests.journeys.trip import Trip, leg, no_tables, stock_up


def test_a_rest_in_the_shade_is_told_though_the_next_day_corrupts_too(cast):
    no_tables(cast)
    stock_up(cast, cast.veikko)
    session, trip = start(cast), Trip(cast, leg("shade", corruption="1"))
    trip.go()
    trip.do(wait_a_day, rest=True)
    gains = [beat for beat in recapped(cast.player, session) if "corruption" in beat]
    assert gains == ["Veikko gains 1 permanent corruption (The Shade · Corruption 2 of 6)"]


def test_what_is_gained_again_is_added_up_for_each(cast):
    session, party = start(cast), [cast.veikko, cast.ansa, cast.character(cast.second, "Oru")]
    for some in (party, party[:2]):
        corruption.gain_corruption(by(cast.gm), some, "1", permanent=True)
    assert [beat.headline for beat in recap_of(cast.player, session).beats] == [
        "Veikko gains 2 permanent corruption, and Ansa too",
        "Oru gains 1 permanent corruption",
    ]


def test_a_night_and_a_day_in_a_gloam_both_count(cast):
    no_tables(cast)
    stock_up(cast, cast.veikko, cast.ansa)
    trip = Trip(cast, leg("gloam", 2, corruption="1"), party=[cast.veikko, cast.ansa])
    trip.go()
    session = start(cast)
    trip.go(rest=True)
    assert recap_of(cast.player, session).beats[1].headline == (
        "Veikko gains 2 permanent corruption, and Ansa too"
    )


def test_corruption_has_no_source_unless_one_is_picked(cast):
    gm = Visitor(cast.gm)
    gm.send("sheets:gain", cast.veikko, **submitted(gm.text("sheets:gain", cast.veikko)))
    assert told(cast.last_entry()) == "Veikko gains 1 temporary corruption Corruption 1 of 6"


def test_a_cleansing_is_told(cast):
    session = start(cast)
    corruption.cleanse(by(cast.gm), change(cast.veikko, permanent=3), "2")
    assert recapped(cast.player, session) == ["Veikko is cleansed (Permanent corruption 3 → 1)"]


def test_a_stigma_is_told_as_it_was_last_worded_that_evening(cast):
    session = start(cast)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    rolled, stigma = recapped(cast.player, session), cast.veikko.stigmas.get()
    own = {"name": "Ice Lashes", "signs": "They never thaw.", "effect": ""}
    rewritten = corruption.rewrite_stigma(by(cast.player), stigma, own)
    assert recapped(cast.player, session) == [
        "Veikko reaches the threshold and gains 1 permanent corruption",
        "Veikko gains a stigma: Ice Lashes (They never thaw.)",
    ]
    assert "a stigma: Ice Lashes" in Visitor(cast.player).text("archive:index", cast.campaign)
    corrections.undo(by(cast.player), rewritten)
    assert recapped(cast.player, session) == rolled
    end(cast, session)
    corruption.rewrite_stigma(by(cast.player), stigma, own)
    assert recapped(cast.player, session) == rolled


@pytest.mark.parametrize(
    "order", [("name", "signs", "effect"), ("effect", "signs", "name")], ids=" ".join
)
def test_a_stigma_may_be_reworded_a_field_at_a_time(cast, order):
    session = start(cast)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    for field in order:
        corruption.rewrite_stigma(by(cast.player), cast.veikko.stigmas.get(), {field: "New"})
        now = cast.veikko.stigmas.get()
        worded = f"Veikko gains a stigma: {now} ({now.signs} {now.effect})"
        assert recapped(cast.player, session)[1:] == [worded]
    corruption.cure_stigma(by(cast.player), now)
    end(cast, session)
    assert start(cast, "Second night").previously[0]["text"] == "Veikko gains a stigma: New"


def test_a_new_stigmas_card_says_what_the_threshold_cost(cast):
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    corruption.roll_stigma(by(cast.player, 2), cast.veikko)
    cards = [
        Visitor(cast.player).text("sheets:stigma", s, new=1) for s in cast.veikko.stigmas.all()
    ]
    cause = "Veikko reaches the threshold: +1 permanent · Corruption 7 of 6."
    assert (cause in cards[0], "threshold" in cards[1]) == (True, False)
