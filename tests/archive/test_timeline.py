"""The archive opens on a timeline, and a session opens with "Previously"."""

from itertools import islice

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from archive import chapters
from campaigns.actions import campaign, corrections, stars, talk
from campaigns.models import Tag
from encounters.actions import running
from engine.log.intent import Intent
from sheets.actions import harm, out_of_action
from tests.archive.evenings import at, begun_long_ago, end, happens, start
from tests.archive.test_recaps import roll_a_fatal_row
from tests.cast import Visitor, by, fresh
from tests.encounters.fight import Fight


def outlines(cast):
    found = Visitor(cast.player).open("archive:index", cast.campaign).context["outlines"]
    return {str(outline.chapter): outline for outline, number in found if number}


def highlights(cast):
    return {title: [b.headline for b in o.highlights] for title, o in outlines(cast).items()}


def night(cast, day):
    session = start(cast, f"Night {day}", at(day))
    happens(cast, Tag.DAY, f"Day {day}", "Open ice", at=at(day, 20))
    happens(cast, Tag.SHOWN, f"Place {day}", "is reached", at=at(day, 20))
    return end(cast, session, at(day, 22))


def test_each_session_has_its_own_days_highlights_and_opening(cast):
    begun_long_ago(cast)
    write_up = night(cast, 1).notes.get()
    talk.write_note(by(cast.gm, at=at(2)), write_up, "A **bad** night.\n\nMore.", write_up.version)
    night(cast, 8)
    assert highlights(cast) == {
        "Night 8": ["Place 8 is reached"],
        "Night 1": ["Place 1 is reached"],
    }
    first = outlines(cast)["Night 1"]
    assert first.route == ["Open ice"]
    page = Visitor(cast.player).text("archive:index", cast.campaign)
    assert ("A bad night." in page, "More." in page) == (True, False)


def test_more_sessions_take_no_more_queries(cast):
    begun_long_ago(cast)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            outlines(cast)
        # Finding where each chapter starts takes one short hop.
        return len(captured) - cast.campaign.entries.filter(lines__tag=Tag.DAY).count()

    night(cast, 1)
    queries()
    few = queries()
    for day in range(2, 6):
        night(cast, day)
    queries()
    assert queries() == few


@pytest.mark.parametrize("at_once", [1, 2, 300])
def test_days_outside_sessions_are_found_many_at_a_time(
    cast, monkeypatch, django_assert_max_num_queries, at_once
):
    monkeypatch.setattr(chapters, "_TIMES_AT_ONCE", at_once)
    begun_long_ago(cast)
    for day in range(2, 9):
        for hour in (10, 11, 12):
            talk.tell_table(Intent(cast.gm, at=at(day, hour)), "Snow")
    with django_assert_max_num_queries(2 if at_once == 300 else 10):
        found = list(islice(chapters.newest_first(cast.player), 7))
    assert [each.ends for each in found] == [at(day, 12) for day in range(8, 1, -1)]


def test_a_death_and_starred_moments_come_before_the_rest(cast):
    start(cast)
    for name in "ABCDE":
        happens(cast, Tag.SHOWN, name, "is met")
    stars.star(by(cast.player), talk.tell_table(by(cast.gm), "The bell rings"))
    roll_a_fatal_row(cast)
    out_of_action.confirm_death(by(cast.gm), cast.veikko)
    met = [f"{name} is met" for name in "ABCD"]
    assert highlights(cast) == {"First night": [*met[:3], "“The bell rings”", "Veikko dies"]}
    harm.change_hp(by(cast.gm), cast.veikko, 1)
    assert highlights(cast) == {"First night": [*met, "“The bell rings”"]}


def test_an_amendment_stays_in_the_session_that_it_corrects(cast):
    first = start(cast)
    blow = harm.deal_damage(by(cast.gm), [cast.veikko], "3")
    stars.star(by(cast.gm), blow)
    end(cast, first)
    start(cast, "Second night")
    corrections.amend(by(cast.gm), blow, {"amount": 2})
    assert highlights(cast) == {"Second night": [], "First night": ["Veikko takes 2 damage"]}


def test_previously_is_the_last_session_as_the_table_saw_it(cast):
    first = start(cast)
    assert first.previously == []
    happens(cast, Tag.DAY, "Day 4", "The Grey Reach")
    running.end(by(cast.gm), Fight.begun(cast).encounter)
    stars.star(by(cast.gm), talk.tell_table(by(cast.gm, secret=True), "Osk lies"))
    end(cast, first)
    offered = Visitor(cast.gm).text("archive:start", cast.campaign)
    second = start(cast, "Second night")
    left_off = "Where we left off: The Grey Reach"
    campaign.set_room_link(by(cast.gm), is_open=True)
    assert [each["text"] for each in second.previously] == ["Ambush", left_off]
    pages = [
        offered,
        Visitor().text("encounters:room", fresh(cast.campaign).room_link),
        Visitor(cast.player).text("sheets:sheet", cast.veikko),
        Visitor(cast.player).text("archive:session", second),
    ]
    for page in pages:
        assert left_off in page.split("Previously", 1)[1]
        assert "Osk lies" not in page
