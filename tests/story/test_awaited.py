import re
from datetime import timedelta

import pytest
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import strip_tags

from campaigns.actions import corrections, membership, talk
from campaigns.models import NARRATOR, Entry, Line
from campaigns.refusals import Gone, NotAllowed
from community.actions import downtime
from community.models import Review
from encounters.actions import opposition, running, turn
from notices import inbox
from notices.models import Notice
from rules.abilities import Ability
from sheets.actions import ability_tests, harm, whispers
from story import actions, awaited, deadlines
from story.publishing import publish
from tests.cast import Visitor, by, change, fresh, told
from tests.encounters.fight import Fight, attacked


class Clock:
    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def run(self, **time):
        """The server is on throughout, and its job runs every ten minutes."""
        for _ in range(timedelta(**time) // timedelta(minutes=10)):
            self.sleep(minutes=10)

    def sleep(self, **time):
        self.now += timedelta(**time)
        deadlines.keep_all()


@pytest.fixture
def clock(cast, monkeypatch):
    return Clock(monkeypatch)


def waits(viewer):
    return [f"{each.wait.who}, {each.wait.task}" for each in awaited.seen_by(fresh(viewer))]


def notices(cast, kind=None):
    inbox.refresh([fresh(cast.campaign)])
    found = Notice.objects.filter(**{"kind": kind} if kind else {"is_standing": True})
    return sorted((str(each.member), each.text) for each in found)


def missed():
    lines = Line.objects.filter(text="misses the deadline")
    return list(lines.values_list("subject", flat=True))


def ask(cast, *players):
    return publish(by(cast.gm), "Well?", NARRATOR, ask=[each.pk for each in players])


def test_a_question_shows_on_the_sheet_of_whoever_it_waits_for(cast):
    def is_prompted(character):
        return "waits for your answer" in Visitor(character.owner).text("sheets:sheet", character)

    ask(cast, cast.player)
    assert (is_prompted(cast.veikko), is_prompted(cast.ansa)) == (True, False)
    publish(by(cast.player), "Aye.", cast.veikko)
    assert not is_prompted(cast.veikko)


def test_a_question_waits_until_it_is_answered_in_character_and_in_the_open(cast):
    ask(cast, cast.player, cast.second)
    assert sorted(waits(cast.player)) == ["Ansa, to answer", "Veikko, to answer"]
    talk.tell_table(by(cast.player), "Soon")
    talk.tell_table(by(cast.player, secret=True), "Hm", cast.veikko)
    whispers.whisper(by(cast.player), cast.player.pk, "May I?")
    talk.tell_table(by(cast.second), "She nods.", cast.ansa)
    assert waits(cast.second) == ["Veikko, to answer"]
    assert notices(cast) == [("player", "Narrator waits for Veikko to answer")]
    answer = talk.tell_table(by(cast.player), "He goes.", cast.veikko)
    assert waits(cast.second) == notices(cast) == []
    corrections.undo(by(cast.player), answer)
    assert waits(cast.second) == ["Veikko, to answer"]


def test_a_whispered_question_is_nobody_elses_business(cast):
    publish(by(cast.gm), "Well?", "Osk", to=cast.player.pk, ask=[cast.player.pk])
    assert (waits(cast.player), waits(cast.second)) == (["Veikko, to answer"], [])
    actions.go_away(by(cast.player), cast.player.pk, cast.second.pk)
    assert [member for member, _ in notices(cast)] == ["gm"]


def test_a_wait_dates_from_when_it_began_and_shows_on_every_screen(cast, clock):
    fight = Fight.begun(cast)
    screen = Visitor(cast.gm).text("encounters:screen", cast.campaign)
    assert "story/awaited" not in screen
    clock.sleep(hours=3)
    talk.tell_table(by(cast.gm), "It lurches.", NARRATOR)
    turn.move(by(cast.player), fight["Veikko"], 1)
    harm.change_hp(by(cast.gm), cast.veikko, -1)
    ability_tests.call_test(by(cast.gm), [cast.ansa], Ability.WIS)
    clock.sleep(hours=2, seconds=1)
    hours = [
        (clock.now - each.since).seconds // 3600 for each in awaited.timed(fresh(cast.campaign))
    ]
    assert hours == [5, 2]
    assert "story/awaited" in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    began = date(timezone.localtime(clock.now - timedelta(hours=5, seconds=1)), "D j M, H:i")
    gm, here = Visitor(cast.gm), cast.campaign
    for page in (gm.text("story:index", here), gm.text("story:awaited", here)):
        assert f"Veikko, to act since {began}" in " ".join(strip_tags(page).split())


def test_those_who_are_awaited_for_one_thing_share_a_row(cast):
    ability_tests.call_test(by(cast.gm), [cast.veikko, cast.ansa], Ability.WIS)
    page = Visitor(cast.player).text("story:index", cast.campaign)
    assert "<b>Veikko and Ansa</b>, for a WIS test" in page


def test_a_fight_waits_on_the_gm_from_the_last_thing_that_the_table_saw(cast, clock):
    fight = Fight.begun(cast)
    clock.sleep(hours=3)
    done = turn.finish_turn(by(cast.player), fight["Veikko"])
    clock.sleep(hours=1)
    fight.add("Lurker", hidden=True)
    (timed,) = awaited.seen_by(fresh(cast.second))
    assert (timed.wait.who, timed.since) == ("The GM", done.at)


def test_one_reminder_comes_first_and_then_the_turn_is_passed_once(cast, clock):
    fight = Fight.begun(cast)
    clock.sleep(days=3)
    actions.set_deadline(by(cast.gm), 4)
    clock.sleep(hours=2, minutes=55)
    assert notices(cast, "reminder") == []
    clock.run(minutes=10)
    reminder = Notice.objects.get(kind="reminder")
    assert (reminder.member, "turn of Veikko" in reminder.text) == (cast.player, True)
    clock.run(minutes=50)
    assert (Notice.objects.get(kind="reminder"), missed()) == (reminder, [])
    clock.run(minutes=30)
    assert (missed(), fight["Veikko"].done, notices(cast, "reminder")) == (["Veikko"], True, [])
    corrections.undo(by(cast.gm), cast.last_entry())
    clock.run(hours=1)
    assert (missed(), waits(cast.gm)) == (["Veikko"], ["Veikko, to act"])


def a_defence(cast):
    attacked(cast)


def a_call(cast):
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)


def initiative(cast):
    fight = Fight(cast)
    fight.add("Husk")
    running.start(by(cast.gm), fight.encounter, [cast.veikko])


@pytest.mark.parametrize(
    ("scene", "done"),
    [
        (a_defence, "Husk’s Claws"),
        (a_call, "WIS 10"),
        (initiative, "Initiative"),
        (lambda cast: change(cast.veikko, hp=0, fate="aided"), "rolls Out of Action"),
        (lambda cast: ask(cast, cast.player), "Veikko passes"),
    ],
)
def test_whatever_waits_on_a_player_is_done_for_them(cast, clock, scene, done):
    scene(cast)
    actions.set_deadline(by(cast.gm), 1)
    clock.run(minutes=70)
    assert missed() == ["Veikko"]
    assert done in told(cast.last_entry())


@pytest.mark.parametrize("hours_before_shutting", [0, 3])
def test_a_laptop_that_was_shut_for_a_week_gives_the_time_back(cast, clock, hours_before_shutting):
    actions.set_deadline(by(cast.gm), 4)
    ask(cast, cast.player, cast.second)
    clock.sleep(hours=hours_before_shutting, minutes=1)
    clock.sleep(days=7)
    clock.run(minutes=50)
    assert (missed(), len(notices(cast, "reminder"))) == ([], 2)
    clock.sleep(minutes=10)
    assert len(missed()) == 1
    clock.sleep(seconds=30)
    assert sorted(missed()) == ["Ansa", "Veikko"]


def test_a_deadline_that_cannot_be_kept_holds_up_no_other(cast, clock, monkeypatch):
    def refuse(*_):
        raise Gone

    actions.set_deadline(by(cast.gm), 1)
    a_call(cast)
    ask(cast, cast.second)
    monkeypatch.setattr(ability_tests, "answer_tests", refuse)
    clock.run(minutes=80)
    assert missed() == ["Ansa"]


def test_a_worker_that_found_the_same_deadline_due_does_nothing(cast, clock):
    actions.set_deadline(by(cast.gm), 1)
    a_call(cast)
    clock.run(minutes=70)
    before = Entry.objects.count()
    deadlines._keep(cast.campaign.pk)
    assert (missed(), Entry.objects.count()) == (["Veikko"], before)


def test_a_friend_plays_for_someone_who_is_away_until_they_are_back(cast):
    fight, journal = attacked(cast), talk.tell_table(by(cast.player), "Mine")
    actions.go_away(by(cast.player), cast.player.pk, cast.second.pk)
    assert "Veikko (played by second), to defend" in waits(cast.gm)
    assert ("second", "Veikko must defend against Husk’s Claws") in notices(cast)
    friend = Visitor(cast.second)
    assert "Dodge" in friend.text("story:index", cast.campaign)
    assert friend.send("encounters:defend", fight.waiting()[0]).status_code == 200
    talk.tell_table(by(cast.second), "He ducks.", cast.veikko)
    assert "by second" in friend.text("story:index", cast.campaign)
    assert friend.send("story:withdraw", journal.lines.get().post).status_code == 403
    for name in ("sheets:delete", "sheets:retire"):
        assert friend.send(name, cast.veikko).status_code == 403
    for name in ("archive:export_character", "archive:move"):
        assert friend.open(name, cast.veikko).status_code == 403
    with pytest.raises(Gone):
        talk.write_note(by(cast.second), cast.veikko.notes.get(kind="private"), "Hm", "")
    with pytest.raises(NotAllowed):
        actions.come_back(by(cast.second), cast.player.pk)
    actions.come_back(by(cast.player), cast.player.pk)
    with pytest.raises(NotAllowed):
        talk.tell_table(by(cast.second), "He ducks.", cast.veikko)


@pytest.mark.parametrize("who", ["player", "second"])
def test_playing_for_someone_ends_when_either_loses_their_seat(cast, who):
    actions.go_away(by(cast.player), cast.player.pk, cast.second.pk)
    membership.remove_member(by(cast.gm), getattr(cast, who).pk)
    membership.join(cast.second.user, cast.campaign)
    with pytest.raises(NotAllowed):
        harm.change_hp(by(fresh(cast.second)), cast.veikko, -1)
    assert fresh(cast.player).is_away == (who == "second")


def test_a_friend_who_takes_over_a_wait_is_reminded_before_it_is_missed(cast, clock):
    actions.set_deadline(by(cast.gm), 4)
    a_call(cast)
    clock.run(hours=3, minutes=50)
    actions.go_away(by(cast.player), cast.player.pk, cast.second.pk)
    clock.run(minutes=30)
    assert ([name for name, _ in notices(cast, "reminder")], missed()) == (["second"], [])


def test_a_friend_has_no_hand_in_downtime_and_reads_no_organisers_note(cast):
    change(cast.campaign, is_home=True)
    downtime.grant_downtime(by(fresh(cast.gm)), 3, cast.veikko)
    actions.go_away(by(cast.player), cast.player.pk, cast.second.pk)
    with pytest.raises(NotAllowed):
        downtime.spend_downtime(by(cast.second), cast.veikko, 1, None, "Idling")
    with pytest.raises(NotAllowed):
        downtime.pay_character(by(cast.second), cast.veikko, cast.ansa, 1)
    Review.objects.create(
        campaign=cast.campaign, character=cast.veikko, is_sent_back=True, note="Too strong"
    )
    change(cast.campaign, name=cast.campaign.name)
    sheets = [
        Visitor(each).text("sheets:sheet", cast.veikko) for each in (cast.player, cast.second)
    ]
    assert ["Too strong" in each for each in sheets] == [True, False]


def test_a_whisper_to_another_player_answers_nothing(cast):
    publish(by(cast.gm), "Well?", "Osk", to=cast.player.pk, ask=[cast.player.pk])
    whispers.whisper(by(cast.gm), cast.second.pk, "He mutters.", cast.veikko)
    assert waits(cast.player) == ["Veikko, to answer"]


def test_what_the_gm_plays_for_someone_has_no_deadline(cast, clock):
    actions.set_deadline(by(cast.gm), 1)
    actions.go_away(by(cast.gm), cast.player.pk, None)
    a_call(cast)
    clock.run(hours=2)
    assert (missed(), notices(cast)) == ([], [("gm", "Veikko is called to a WIS test")])


def test_two_defences_name_their_character_once(cast):
    fight = Fight.begun(cast)
    fight.add("Wolf", 2)
    fight.next()
    opposition.foes_act(by(cast.gm), fight.encounter)
    page = Visitor(cast.player).text("story:index", cast.campaign)
    assert len(fight.waiting()) == 3
    (who,) = re.findall(r"<b>([^<]*)</b>, to defend", page)
    assert sorted(who.split(" and ")) == ["Ansa", "Veikko"]


def test_the_story_leads_its_gm_to_a_fight_that_waits_for_them(cast):
    fight = Fight.begun(cast)
    link = f'href="{fight.encounter.get_absolute_url()}"'
    assert link not in Visitor(cast.gm).text("story:index", cast.campaign)
    fight.next()
    assert link in Visitor(cast.gm).text("story:index", cast.campaign)
    assert link not in Visitor(cast.player).text("story:index", cast.campaign)
