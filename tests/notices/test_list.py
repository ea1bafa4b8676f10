"""What is in each person's list, and when it goes."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from campaigns.actions import campaign, corrections, membership, talk
from campaigns.models import NARRATOR
from notices import senders
from notices.models import Notice, Preferences
from rules.abilities import Ability
from sheets.actions import ability_tests, whispers
from tests.cast import Visitor, by, url
from tests.encounters.fight import Fight
from tests.forms import submitted
from tests.notices.lists import listed, send_notices

WHISPERED = "gm has whispered"
CALLED = "Veikko is called to a WIS test"


def call(cast):
    return ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)


def whisper(cast):
    return whispers.whisper(by(cast.gm), cast.player.pk, "The ice is thin.")


def links(visitor):
    return re.findall(r'href="(.+?)"', visitor.text("notices:items"))


def choose(who, **changes):
    visitor = Visitor(who)
    return visitor.send("notices:index", **submitted(visitor.text("notices:index")) | changes)


@pytest.mark.both_databases
def test_a_call_leads_to_its_prompt_and_goes_when_answered_or_undone(cast):
    called, player = call(cast), Visitor(cast.player)
    assert (listed(cast.player), listed(cast.second)) == ([CALLED], [])
    (path, anchor), asked = links(player)[0].split("#"), cast.veikko.calls.get()
    assert f'id="{anchor}"' in player.get(path).text
    player.send("sheets:answer", asked)
    assert listed(cast.player) == []
    corrections.undo(by(cast.gm), cast.last_entry())
    assert listed(cast.player) == [CALLED]
    corrections.undo(by(cast.gm), called)
    assert listed(cast.player) == []


def test_what_holds_others_up_comes_first_and_posts_are_one_line(cast):
    for text in ("One", "Two", "Three"):
        talk.tell_table(by(cast.gm), text, NARRATOR)
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    first, *_, last = listed(cast.player)
    assert ("must defend" in first, last) == (True, "3 new posts")


@pytest.mark.parametrize("way", ["opened", "undone", "marked as read", "heard live", "old"])
def test_news_goes_when_it_is(cast, way):
    entry, player = whisper(cast), Visitor(cast.player)
    assert [*map(listed, (cast.player, cast.second, cast.gm))] == [[WHISPERED], [], []]
    match way:
        case "opened":
            link, target = links(player)[0], Notice.objects.get().url
            assert Visitor(cast.second).get(link).url == url("notices:index")
            assert player.get(link).url == target
        case "undone":
            corrections.undo(by(cast.gm), entry)
        case "marked as read":
            player.send("notices:clear")
        case "heard live":
            player.open("notices:count", campaign=cast.campaign.pk, hidden="false")
            assert listed(cast.player)
            player.open("notices:count", campaign=cast.campaign.pk, hidden="false", on="entry")
        case "old":
            Notice.objects.update(at=F("at") - timedelta(days=31))
            senders.forget_old_news()
    assert listed(cast.player) == []


def test_marking_the_news_as_read_leaves_what_waits(cast):
    call(cast)
    assert listed(cast.player) == [CALLED]
    kept = Notice.objects.get().pk
    Visitor(cast.player).send("notices:clear")
    assert Notice.objects.get().pk == kept


@pytest.mark.parametrize("end", ["removed", "deleted", "finished"])
def test_nothing_waits_at_a_table_that_is_gone(cast, end):
    call(cast)
    assert listed(cast.player)
    match end:
        case "removed":
            membership.remove_member(by(cast.gm), cast.player.pk)
        case "deleted":
            campaign.delete_campaign(by(cast.gm))
        case "finished":
            campaign.set_finished(by(cast.gm), finished=True)
    assert listed(cast.player) == []


def test_a_gm_who_steps_down_loses_the_whispers_of_others(cast):
    membership.set_role(by(cast.gm), cast.second.pk, is_gm=True)
    whispers.whisper(by(cast.player), cast.player.pk, "I took it.")
    assert listed(cast.second) == ["Veikko has whispered"]
    membership.set_role(by(cast.gm), cast.second.pk, is_gm=False)
    assert listed(cast.second) == []


def test_the_badge_counts_what_is_not_on_this_page(cast):
    call(cast)
    player = Visitor(cast.player)
    here = player.open("notices:count", path=cast.veikko.get_absolute_url())
    elsewhere = player.open("notices:count", path=cast.campaign.get_absolute_url())
    assert (here["Waiting"], elsewhere["Waiting"]) == ("1", "1")
    assert ("<a" in here.text, 'aria-label="Notices: 1"' in elsewhere.text) == (False, True)


def test_muting_takes_news_from_the_list_but_not_what_waits(cast):
    choose(cast.player, campaigns=[])
    call(cast)
    whisper(cast)
    assert listed(cast.player) == [CALLED]


def test_a_campaign_joined_while_the_form_was_open_is_not_muted(cast):
    player = Visitor(cast.player)
    shown = submitted(player.text("notices:index"))
    campaign.found(cast.player.user, "Another")
    player.send("notices:index", **shown)
    chosen = Preferences.objects.get()
    assert (chosen.muted_campaigns, chosen.muted_kinds) == ([], [])


@pytest.mark.parametrize(
    ("start", "end", "message"),
    [("22:00", "", "Give both"), ("22:00", "22:00", "another time"), ("25:00", "7:00", "valid")],
)
def test_bad_quiet_hours_get_a_message(cast, start, end, message):
    response = choose(cast.player, quiet_from=start, quiet_until=end)
    assert (response.status_code, message in response.text) == (422, True)


def test_a_fight_pays_nothing_for_notices_and_nor_does_the_background_with_nobody_to_reach(cast):
    with CaptureQueriesContext(connection) as queries:
        fight = Fight.begun(cast)
        fight.next()
        fight.attack("Husk", "Veikko")
    assert [query["sql"] for query in queries if "notices_" in query["sql"]] == []
    send_notices()
    assert not Notice.objects.exists()


def test_the_count_takes_as_many_queries_for_many_notices_as_for_one(cast):
    player, counts = Visitor(cast.player), []
    for many in (1, 10):
        for _ in range(many):
            whisper(cast)
            call(cast)
        player.open("notices:count", hidden="false")
        with CaptureQueriesContext(connection) as queries:
            player.open("notices:count", hidden="false")
        counts.append(len(queries))
        assert all(query["sql"].startswith("SELECT") for query in queries)
    assert counts[0] == counts[1] <= 7
