"""The work of a home's pages and of a game's rolls, counted in queries."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import big_community, community
from tests.caches import empty_caches
from tests.cast import Cast, Visitor
from tests.community.town import Outing, make_home


def queries(ask):
    with CaptureQueriesContext(connection) as made:
        assert ask().status_code == 200
    return len(made)


def test_no_page_of_a_home_takes_more_queries_as_it_grows(db):
    organiser = big_community.found(games=1, entries=4)
    readers = Visitor(organiser), Visitor(organiser.campaign.members.filter(is_gm=False).first())

    def counted():
        promised, counts = community.promised_pages(organiser), {}
        for name, path in (promised | community.organisers_pages(organiser)).items():
            for reader in readers[: 2 if name in promised else 1]:
                empty_caches()
                counts[name, readers.index(reader)] = queries(lambda: reader.get(path))  # noqa: B023
        return counts

    big_community.grow(organiser, members=8, characters=45, finished=4, playing=1)
    small = counted()
    big_community.grow(organiser, members=12, characters=20, finished=8, playing=3)
    assert counted() == small


def test_a_roll_and_a_hit_take_the_same_queries_in_a_game_as_in_a_plain_campaign(cast):
    plain, outing = Cast("2"), Outing(make_home(cast, needs_approval=True, characters_each=2))

    def counted(seat, character):
        player = Visitor(seat)
        player.send("sheets:test", character, "DEX")
        return [
            queries(lambda: player.send("sheets:test", character, "STR")),
            queries(lambda: player.send("sheets:character:hp", character, sign=-1)),
        ]

    assert counted(outing.player, outing.veikko) == counted(plain.player, plain.veikko)
