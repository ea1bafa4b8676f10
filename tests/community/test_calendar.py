"""Times in each reader's zone: on the calendar, in the feed and in the reminder."""

import re
from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.actions import membership
from community import running
from community.models import Game
from notices.models import Notice
from tests.cast import Visitor, by, fresh
from tests.community.home import make_home, offer, set_out, sign_up
from tests.forms import submitted

YEAR = timezone.now().year + 1
# The last evening of January in London, and the first morning of February in Tokyo.
EVENING = datetime(YEAR, 1, 31, 19, 30, tzinfo=UTC)


@pytest.fixture
def home(cast):
    return make_home(cast)


def living_in(zone, member):
    visitor = Visitor(member)
    visitor.cookies["zone"] = zone
    return visitor


def test_a_time_is_typed_and_read_in_each_persons_own_zone(home):
    gm, tokyo = living_in("Europe/Helsinki", home.runner), living_in("Asia/Tokyo", home.player)
    sent = {"name": "Frost", "seats": 3, "min_level": 1, "max_level": 2}
    gm.send("community:new_game", home.campaign, starts_at=f"{YEAR}-01-31T21:30", **sent)
    game = Game.objects.get()
    assert game.starts_at == EVENING
    assert f"1 February {YEAR}, 04:30 JST" in tokyo.text("community:game", game)
    assert "04:30" in tokyo.text("community:games", home.campaign)
    for reader, month, day in ((gm, "01", 31), (tokyo, "02", 1)):
        pages = {
            m: reader.text("community:games", home.campaign, month=f"{YEAR}-{m}")
            for m in ("01", "02")
        }
        assert [m for m, page in pages.items() if "Frost" in page] == [month]
        assert f'aria-label="{day}: 1 game"' in pages[month]
        assert f'id="day-{day}"' in pages[month]
    assert gm.open("community:games", home.campaign, month="2027-13").status_code == 404


def test_an_edit_saves_only_what_was_changed_in_it(home):
    game, gm = offer(home.runner, starts_at=EVENING), living_in("Asia/Tokyo", home.runner)
    form = submitted(gm.text("community:edit_game", game))
    running.edit(by(home.runner), game, {"seats": 6, "starts_at": EVENING + timedelta(days=1)})
    gm.send("community:edit_game", game, **form | {"pitch": "Bring oil."})
    game = fresh(game)
    assert (game.pitch, game.seats, game.starts_at.day) == ("Bring oil.", 6, 1)


def test_the_calendars_queries_do_not_grow_with_its_games(home):
    def queries():
        with CaptureQueriesContext(connection) as made:
            player.text("community:games", home.campaign)
        return len(made)

    player = Visitor(home.player)
    sign_up(offer(home.gm), home.veikko)
    queries()
    few = queries()
    set_out(offer(home.runner, starts_at=None), home.ansa)
    sign_up(offer(home.gm), home.runa)
    queries()
    assert queries() == few


def feed_address(visitor, home):
    visitor.send("community:feed_link", home.campaign)
    return re.search(r"/calendars/[\w-]+\.ics", visitor.text("community:feed_link", home.campaign))[
        0
    ]


def test_a_feed_has_a_members_own_games_and_their_text_stays_text(home):
    pitch = "Oil; rope, and\nEND:VEVENT"
    seated, full = offer(home.gm, "A", starts_at=EVENING, pitch=pitch), offer(home.gm, "B", seats=1)
    off, by_post = offer(home.gm, "C"), offer(home.gm, "D", starts_at=None)
    offer(home.gm, "Not theirs")
    sign_up(full, home.ansa)
    for game in (seated, full, off, by_post):
        sign_up(game, home.veikko)
    running.end(by(home.gm), off)
    reply = Visitor().get(feed_address(Visitor(home.player), home))
    events = {str(e["summary"]): e for e in icalendar.Calendar.from_ical(reply.content).events}
    assert {name: event["status"] for name, event in events.items()} == {
        "A": "CONFIRMED",
        "B (waiting list)": "TENTATIVE",
        "C": "CANCELLED",
    }
    assert (events["A"].start, events["A"]["description"]) == (EVENING, pitch)


def test_a_feed_ends_when_its_link_is_replaced_or_its_member_leaves(home):
    old, new = (feed_address(Visitor(home.player), home) for _ in range(2))
    assert [Visitor().get(each).status_code for each in (old, new)] == [404, 200]
    membership.leave(by(home.player))
    membership.join(home.player.user, home.campaign)
    assert Visitor().get(new).status_code == 404


def test_the_gm_and_the_seated_are_reminded_once_for_each_time(home, monkeypatch):
    game = offer(home.runner, starts_at=EVENING, seats=1)
    sign_up(game, home.veikko)
    sign_up(game, home.ansa)
    living_in("Asia/Tokyo", home.player).text("campaigns:home")

    def reminded(minutes_before):
        Notice.objects.all().delete()
        monkeypatch.setattr(timezone, "now", lambda: EVENING - timedelta(minutes=minutes_before))
        running.remind()
        return {str(each.member): each.text[-5:] for each in Notice.objects.all()}

    assert reminded(61) == {}
    assert reminded(59) == {"runner": "19:30", "player": "04:30"}
    assert reminded(58) == {}
    running.edit(by(home.runner), game, {"starts_at": EVENING + timedelta(minutes=30)})
    assert "is now on" in Notice.objects.get(member=home.second).text
    # The server was off until it had started.
    assert reminded(-31) == {}
    assert reminded(0) == {"runner": "20:00", "player": "05:00"}
