"""Journeys on Discord, in the finder, in a file, and for a player with no GM."""

import io
import json

import pytest

from archive.transfer import campaign as campaign_file
from archive.transfer.checks import InvalidExport
from campaigns.actions import campaign
from engine.web import finder
from herald.models import Outgoing
from journeys.outlook import Outlook
from sheets.actions import corruption, harm
from tests.archive.test_transfer import exported, unzipped, zipped
from tests.cast import Visitor, by, url
from tests.herald.test_discord import hook_up
from tests.journeys.trip import Trip, leg, no_tables, stock_up
from tests.live.pages import Page, listen


@pytest.fixture
def trip(cast):
    no_tables(cast)
    stock_up(cast, cast.veikko)
    trip = Trip(cast, leg("shade", 3, name="The Reach"))
    trip.go(2)
    return trip


def test_a_day_is_one_of_discords_big_moments(cast, trip):
    hook_up(cast, rolls=False, moments=True, turns=False)
    trip.go(4, 7)
    head, supplies, gain, stigma = Outgoing.objects.latest("pk").content.split("\n")
    assert head == "**Day 2** The Reach · To the Belfry · Shade"
    assert (supplies, gain) == ("↳ All supplies hold", "↳ Veikko gains 4 corruption")
    assert "gains a stigma" in stigma


def test_the_finder_offers_the_next_day(cast, trip):
    found = finder.find(cast.gm, "next day")[0]
    assert (found.url, found.values) == (url("journeys:next_day", trip.journey), {"day": "1"})
    assert finder.find(cast.gm, "belfry")[0].url == trip.journey.get_absolute_url()
    assert trip.journey.get_absolute_url() in [each.url for each in finder.find(cast.gm, "reach")]


def test_a_change_of_hp_works_out_no_forecast(cast, trip, monkeypatch):
    pages = [
        Page(cast.gm, "encounters:screen", cast.campaign),
        Page(cast.player, "sheets:sheet", cast.veikko),
    ]
    made, make = [], Outlook.__init__
    monkeypatch.setattr(Outlook, "__init__", lambda *args: made.append(make(*args)))
    harm.change_hp(by(cast.player), cast.veikko, -1)
    listen(pages)
    for page in pages:
        page.load()
    assert not made
    corruption.gain_corruption(by(cast.gm), [cast.veikko], "1", "A whisper")
    listen(pages)
    assert made


def test_a_lone_player_plans_and_travels_from_the_sheet(cast):
    alone = campaign.found(cast.outsider, "Alone")
    runa, phone = cast.character(alone, "Runa"), Visitor(alone)
    assert url("journeys:plan", alone.campaign) in phone.text("sheets:sheet", runa)
    cast.gm, cast.campaign = alone, alone.campaign
    trip = Trip(cast, leg("open", 2), party=[runa])
    phone.send("journeys:set_out", trip.journey)
    sheet = phone.text("sheets:sheet", runa)
    assert url("journeys:next_day", trip.journey) in sheet
    assert url("journeys:show_event", trip.journey.days.get()) in sheet


@pytest.mark.parametrize(
    ("label", "values", "message"),
    [
        ("journeys.leg", {"travelled": 0}, "has not been along"),
        ("journeys.leg", {"days": 500}, "over 60 days ahead"),
        ("journeys.leg", {"corruption": "50d6"}, "too many dice"),
        ("journeys.day", {"number": 4}, "one day for each"),
        ("journeys.calendar", {"on_the_road": []}, "who is on the road"),
    ],
)
def test_a_file_with_a_broken_journey_is_refused(cast, trip, label, values, message):
    members = unzipped(exported(cast.campaign))
    document = json.loads(members["campaign.json"])
    next(iter(document["rows"][label].values())).update(values)
    spoiled = zipped(members | {"campaign.json": json.dumps(document)})
    with pytest.raises(InvalidExport, match=message):
        campaign_file.read(io.BytesIO(spoiled), cast.outsider)
