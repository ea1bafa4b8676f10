"""Anyone can star an entry, and a star on a secret betrays nothing."""

import io

import pytest

from archive import chapters
from archive.transfer import campaign as campaign_file
from campaigns.actions import corrections, stars, talk
from campaigns.refusals import Gone, NothingChanged, Refused
from engine.log import paging, rendering
from rules.abilities import Ability
from sheets.actions import ability_tests
from tests.archive.evenings import at, begun_long_ago, end, start
from tests.cast import Visitor, by, fresh, told

STARRED = 'aria-pressed="true"'


def roll(cast, **options):
    return ability_tests.roll_test(by(cast.player, 7, **options), cast.veikko, Ability.WIS)


def who_sees_a_star(cast, entry):
    people = ("gm", "player", "second")
    return [name for name in people if fresh(entry).is_starred_for(getattr(cast, name))]


def test_anyone_stars_an_entry_and_anyone_takes_the_star_off(cast):
    rolled = roll(cast)
    assert STARRED not in paging.page(cast.player).html
    reply = Visitor(cast.second).send("campaigns:star", rolled).text
    assert STARRED in reply.split(f'id="entry-{rolled.public_id}"')[1]
    assert STARRED in rendering.announcement(cast.last_entry(), cast.player)
    assert STARRED in paging.page(cast.player).html
    Visitor(cast.player).send("campaigns:unstar", rolled)
    assert STARRED not in paging.page(cast.second).html


def test_two_who_star_at_once_make_one_star(cast):
    rolled = roll(cast)
    stars.star(by(cast.second), rolled)
    with pytest.raises(NothingChanged):
        stars.star(by(cast.gm), rolled)


@pytest.mark.parametrize(("starrer", "seen_by"), [("gm", ["gm"]), ("player", ["gm", "player"])])
def test_a_star_on_a_secret_changes_nothing_that_others_receive(cast, starrer, seen_by):
    rolled = roll(cast, secret=True)
    others = [getattr(cast, name) for name in ("player", "second") if name not in seen_by]

    def received():
        pages = ("campaigns:log", "archive:log_csv", "archive:chronicle")
        return [Visitor(m).open(page, cast.campaign).getvalue() for m in others for page in pages]

    before = received()
    starring = stars.star(by(getattr(cast, starrer)), rolled)
    assert who_sees_a_star(cast, rolled) == seen_by
    assert received() == before
    assert {rendering.announcement(starring, member) for member in others} == {""}


def test_a_secret_cannot_be_starred_by_someone_who_may_not_see_it(cast):
    rolled = roll(cast, secret=True)
    assert Visitor(cast.second).send("campaigns:star", rolled).status_code == 404
    with pytest.raises(Gone):
        stars.star(by(cast.second), rolled)


def test_a_star_follows_an_amendment_and_a_reveal(cast):
    rolled = roll(cast, secret=True)
    stars.star(by(cast.player), rolled)
    amended = corrections.amend(by(cast.gm), rolled, {"modifier": 1})
    assert who_sees_a_star(cast, amended) == ["gm", "player"]
    assert len(who_sees_a_star(cast, corrections.reveal(by(cast.gm), amended))) == 3
    with pytest.raises(Refused, match="undone"):
        stars.star(by(cast.gm), rolled)


def test_starring_does_not_repeat_a_note(cast):
    note = talk.tell_table(by(cast.gm), "The gate falls")
    assert told(stars.star(by(cast.player), note)) == "player stars a note "


def test_starring_a_moment_afterwards_makes_no_day(cast):
    begun_long_ago(cast)
    session = start(cast, when=at(5, 19))
    rolled = roll(cast, at=at(5, 20))
    end(cast, session, at(5, 22))
    before = [str(chapter) for chapter in chapters.newest_first(cast.player)]
    stars.star(by(cast.player, at=at(9)), rolled)
    assert [str(chapter) for chapter in chapters.newest_first(cast.player)] == before


def test_stars_travel_with_an_export(cast):
    for rolled in (roll(cast), roll(cast, secret=True)):
        stars.star(by(cast.player), rolled)
    campaign_file.write(cast.gm, file := io.BytesIO())
    copy = campaign_file.read(file, cast.outsider)
    starred = copy.entries.filter(starred_for__isnull=False).order_by("pk")
    assert [entry.starred_for for entry in starred] == [
        ["table"],
        [copy.members.get(name="player").pk.hex],
    ]
