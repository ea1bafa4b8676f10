import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from archive import chronicle
from campaigns.actions import corrections, talk
from campaigns.models import NARRATOR
from campaigns.refusals import Refused
from community import running
from notices.models import Notice
from sheets.actions import whispers
from story import actions, reading
from tests.cast import Visitor, by, element, fresh, url
from tests.community.home import make_home, offer, seat_in, set_out
from tests.story.test_posts import post_of


def write(cast, count):
    return [talk.tell_table(by(cast.gm), f"part-{n}.", NARRATOR) for n in range(count)]


def parts(page):
    return [int(n) for n in re.findall(r"part-(\d+)\.", page)]


def test_it_opens_at_the_first_thing_unread_on_any_device(cast, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 15)
    written = write(cast, 32)
    assert parts(Visitor(cast.player).text("story:index", cast.campaign))[0] == 0
    for read in (15, 3):
        Visitor(cast.player).send("story:mark_read", written[read])
    player = Visitor(cast.player)
    page = player.text("story:index", cast.campaign)
    assert parts(page) == list(range(4, 19))
    assert f'data-unread="{written[16].public_id}" data-keeps-place' in page
    later = player.text("story:from", written[19])
    assert (parts(later)[-1], "data-keeps-place" in later) == (31, False)
    assert parts(player.get(player.open("story:earlier", written[19]).url).text) == [*range(5, 20)]
    assert Notice.objects.filter(member=cast.player).exists()
    player.send("story:mark_read", written[-1])
    assert not Notice.objects.filter(member=cast.player).exists()


def test_an_amended_roll_stays_beneath_its_post(cast):
    talk.tell_table(by(cast.player, 12), "part-0. [[STR]]", cast.veikko)
    roll = cast.campaign.entries.latest("pk")
    talk.tell_table(by(cast.gm), "part-1.", NARRATOR)

    def story():
        thread = element(Visitor(cast.second).text("story:index", cast.campaign), 'id="thread"')
        return re.findall(r"part-\d|(?<=<em>)passes|(?<=<em>)fails", thread)

    for modifier, verdict in ((-2, "fails"), (2, "passes")):
        roll = corrections.amend(by(cast.gm), roll, {"modifier": modifier})
        assert story() == ["part-0", verdict, "part-1"]
    corrections.undo(by(cast.gm), roll)
    assert story() == ["part-0", "fails", "part-1"]


def test_more_posts_take_no_more_queries(cast):
    player = Visitor(cast.player)

    def queries():
        for character in (cast.veikko, cast.ansa):
            talk.tell_table(by(character.owner, 4), "See [[Veikko]], [[d6]]", character)
        talk.tell_table(by(cast.gm), "Hm", "Osk")
        player.text("story:index", cast.campaign)
        with CaptureQueriesContext(connection) as captured:
            player.text("story:index", cast.campaign)
        return len(captured)

    assert queries() == queries()


def test_a_story_is_divided_at_any_open_post_and_its_scenes_are_listed_in_order(cast):
    written = write(cast, 3)
    for place, title in ((2, "The hall"), (1, "The ford"), (0, "A slip"), (0, "")):
        actions.start_scene(by(cast.gm), post_of(written[place]), title)
    player, post = Visitor(cast.player), post_of(written[1])
    listed = player.text("story:scenes", cast.campaign)
    assert re.findall(r'class="name".*?>(.*?)<', listed) == ["The ford", "The hall"]
    place = player.open("story:post", post).url
    assert place.endswith(f"#entry-{written[1].public_id}")
    for text in (player.get(place).text, "".join(chronicle.stream_markdown(cast.player))):
        found = re.findall(r'(?:scene">|#### )(The \w+)|(part-\d)', text)
        assert list(map("".join, found)) == ["part-0", "The ford", "part-1", "The hall", "part-2"]
    whisper = whispers.whisper(by(cast.gm), cast.player.pk, "Psst")
    with pytest.raises(Refused, match="everyone can read"):
        actions.start_scene(by(cast.gm), post_of(whisper), "A secret")


def test_an_ended_game_keeps_its_speakers_faces_and_takes_no_more_posts(cast):
    game = set_out(offer(make_home(cast).runner, starts_at=None), cast.veikko)
    player = seat_in(game, cast.player)
    talk.tell_table(by(player), "I listen.", fresh(cast.veikko))
    running.end(by(cast.runner), game)
    story = url("story:index", game)
    assert f'href="{story}"' in Visitor(player).text("community:game", game)
    assert f'class="avatar hue-{fresh(cast.veikko).hue}"' in Visitor(player).get(story).text
    with pytest.raises(Refused, match="its characters have gone home"):
        talk.tell_table(by(fresh(player)), "Anyone there?")
