import io
import re
from dataclasses import replace

from django.utils.html import strip_tags

from archive.moves import move
from archive.transfer import campaign as campaign_file
from campaigns.actions import corrections, talk
from campaigns.actions.campaign import found
from campaigns.models import NARRATOR
from encounters.actions import running
from rules.abilities import Ability
from sheets.actions import ability_tests
from tests.cast import by, fresh
from tests.encounters.fight import Fight
from tests.story.test_posts import post_of, story


def beneath(member):
    """The results under the first post."""
    post = re.search(r'<article class="post .*?</article>', story(member), re.DOTALL)[0]
    results = re.findall(r'<p class="post__result">.*?</p>', post, re.DOTALL)
    return [" ".join(strip_tags(each).split()) for each in results]


def imported(cast):
    campaign_file.write(fresh(cast.gm), file := io.BytesIO())
    return campaign_file.read(file, cast.outsider).members.get(user=cast.outsider)


def tapped_in_a_post(cast):
    post = post_of(talk.tell_table(by(cast.gm), "Test [[WIS]], or [[Ambush]].", NARRATOR))
    talk.tell_table(by(cast.second), "Ansa waits.", cast.ansa)
    return replace(by(cast.gm), post=post.pk)


def test_a_test_that_is_called_from_a_post_shows_its_results_beneath_it(cast):
    ability_tests.call_test(tapped_in_a_post(cast), [cast.veikko, cast.ansa], Ability.WIS)
    ability_tests.call_test(by(cast.gm), [cast.ansa], Ability.DEX)
    for call in cast.ansa.calls.all():
        ability_tests.answer_tests(by(cast.second, 18), [call])
    rolled = ability_tests.answer_tests(by(cast.player, 3), [cast.veikko.calls.get()])
    expected = ["Veikko passes a WIS test", "Ansa fails a WIS test"]
    assert beneath(cast.second) == expected
    assert beneath(imported(cast)) == expected
    corrections.undo(by(cast.gm), rolled)
    assert beneath(cast.second) == expected[1:]


def test_the_results_stay_when_their_characters_have_gone_home(cast):
    ability_tests.call_test(tapped_in_a_post(cast), [cast.veikko, cast.ansa], Ability.WIS)
    ability_tests.answer_tests(by(cast.player, 3), [cast.veikko.calls.get()])
    elsewhere = found(cast.gm.user, "Elsewhere").campaign
    move(by(cast.gm), [cast.veikko.pk, cast.ansa.pk], cast.campaign, elsewhere)
    assert beneath(cast.second) == beneath(imported(cast)) == ["Veikko passes a WIS test"]


def test_an_imported_amendment_is_not_taken_for_a_roll_by_the_gm(cast):
    ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS)
    rolled = ability_tests.answer_tests(by(cast.player, 11), [cast.veikko.calls.get()])
    corrections.amend(by(cast.gm), rolled, {"modifier": 2})
    page = story(imported(cast))
    assert ("WIS 12" in page, "Rolled by" in page) == (True, False)


def test_a_fight_that_is_started_from_a_post_shows_how_it_stands_beneath_it(cast):
    fight = Fight(cast)
    fight.add("Husk")
    started = running.start(tapped_in_a_post(cast), fight.encounter, [cast.veikko])
    assert beneath(cast.player) == ["Ambush is under way in Round 1"]
    ended = running.end(by(cast.gm), fight.encounter)
    assert beneath(cast.player) == [f"Ambush is over {ended.all_lines[0].detail}".strip()]
    corrections.undo(by(cast.gm), started, [ended.public_id])
    assert beneath(cast.gm) == []
