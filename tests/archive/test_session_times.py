"""Which session or day an entry falls in, whatever the zone and the clock."""

from datetime import timedelta

import pytest
from django.utils import timezone

from archive import actions
from archive.chapters import Chapter
from archive.models import GameSession
from campaigns.actions import talk
from campaigns.refusals import Refused
from tests.archive.evenings import (
    at,
    begun_long_ago,
    downloaded,
    end,
    start,
)
from tests.cast import Visitor, by, fresh
from tests.forms import submitted


def notes_in(chapter):
    return [
        str(line.text)
        for e in chapter.entries.order_by("pk")
        for line in e.lines.filter(tag="note")
    ]


@pytest.fixture
def night(cast):
    """A session from 19:00 to 22:00 on 5 March, with a note before, in and after it."""
    begun_long_ago(cast)
    talk.tell_table(by(cast.gm, at=at(5, 18)), "before")
    session = start(cast, when=at(5, 19))
    talk.tell_table(by(cast.gm, at=at(5, 20)), "during")
    session = end(cast, session, at(5, 22))
    talk.tell_table(by(cast.gm, at=at(5, 23, 30)), "after")
    return session


def test_entries_outside_a_session_are_grouped_by_day(cast, night):
    outlines = Visitor(cast.player).open("archive:index", cast.campaign).context["outlines"]
    found = [outline.chapter for outline, _ in outlines]
    assert [str(chapter) for chapter in found] == [
        "Wednesday 5 March 2025",
        "First night",
        "Thursday 30 January 2025",
    ]
    pages = [Visitor(cast.player).get(chapter.url).context["chapter"] for chapter in found]
    assert [notes_in(chapter) for chapter in pages] == [["before", "after"], ["during"], []]


def test_days_and_times_are_the_readers_own(cast, night):
    player = Visitor(cast.player)
    player.cookies["zone"] = "Europe/Helsinki"
    assert "Thursday 6 March 2025" in player.text("archive:index", cast.campaign)
    assert "5 March 2025, 21:00 to 00:00" in player.text("archive:session", night)
    player.cookies["zone"] = "../nowhere"
    assert "19:00 to 22:00" in player.text("archive:session", night)


def test_moving_a_boundary_moves_the_entries(cast, night):
    gm = Visitor(cast.gm)
    gm.cookies["zone"] = "Europe/Helsinki"
    gm.send(
        "archive:edit_session",
        night,
        **submitted(gm.text("archive:edit_session", night), starts="2025-03-05T19:30"),
    )
    assert (fresh(night).starts, fresh(night).ends) == (at(5, 17, 30), at(5, 22))
    assert notes_in(Chapter.of_session(cast.gm, fresh(night))) == ["before", "during"]


def test_a_forgotten_evening_can_be_made_a_session(cast):
    begun_long_ago(cast)
    for minute in (0, 30):
        talk.tell_table(by(cast.gm, at=at(9, 20, minute)), f"note {minute}")
    gm, day = Visitor(cast.gm), at(9).date()
    gm.send(
        "archive:from_day",
        cast.campaign,
        day,
        **submitted(gm.text("archive:from_day", cast.campaign, day)),
    )
    assert notes_in(Chapter.of_session(cast.gm, GameSession.objects.get())) == ["note 0", "note 30"]


def test_sessions_never_overlap_or_run_backwards(cast, night):
    later = start(cast, "Second night", at(12))
    with pytest.raises(Refused, match="overlaps First night"):
        actions.edit_session(by(cast.gm), later, {"starts": at(5, 21)})
    with pytest.raises(Refused, match="cannot end before"):
        actions.edit_session(by(cast.gm), night, {"ends": at(4)})
    with pytest.raises(Refused, match="overlaps Second night"):
        start(cast, "Third night")


def test_a_session_with_writing_is_not_removed(cast, night):
    actions.write_journal(by(cast.player), night, "It was cold.")
    with pytest.raises(Refused, match="has text"):
        actions.remove_session(by(cast.gm), night)


def test_the_chronicle_is_in_the_readers_zone(cast, night):
    player = Visitor(cast.player)
    player.cookies["zone"] = "Europe/Helsinki"
    assert "## Thursday 6 March 2025" in downloaded(player, "archive:chronicle", cast.campaign)
    assert "2025-03-05T22:00:00+02:00" in downloaded(player, "archive:log_csv", cast.campaign)


def test_a_session_of_several_days_shows_the_day_on_which_it_ended(cast):
    session = end(cast, start(cast, when=at(5)), at(9, 21))
    player = Visitor(cast.player)
    assert "19:00 to Sunday 9 March 2025, 21:00" in player.text("archive:session", session)
    assert "5 March 2025 to 9 March 2025" in player.text("archive:index", cast.campaign)
    assert "5 March 2025 to 9 March 2025" in downloaded(player, "archive:chronicle", cast.campaign)


def test_setting_the_clock_back_leaves_entries_in_their_session_and_in_order(cast, monkeypatch):
    session = start(cast)
    talk.tell_table(by(cast.gm), "before")
    an_hour_ago = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: an_hour_ago)
    talk.tell_table(by(cast.gm), "after")
    session = end(cast, session)
    second = start(cast, "Second night")
    talk.tell_table(by(cast.gm), "next")
    held = [notes_in(Chapter.of_session(cast.gm, each)) for each in (session, second)]
    assert held == [["before", "after"], ["next"]]


def test_a_clock_that_was_years_ahead_does_not_hold_later_entries_there(cast):
    talk.tell_table(by(cast.gm, at=timezone.now() + timedelta(days=900)), "wrong")
    assert talk.tell_table(by(cast.gm), "right").at <= timezone.now()
