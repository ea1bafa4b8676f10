"""Two games that differ only in the road ahead and in unshown events."""

import re

from campaigns.actions import campaign, corrections
from campaigns.models import Entry, RollTable
from engine.log import rendering
from herald.models import Outgoing
from journeys.actions import planning, travelling
from tests.cast import Cast, Visitor, by, fresh
from tests.encounters.test_secrets import IDS_AND_TIMES
from tests.herald.test_discord import hook_up
from tests.journeys.trip import Trip, leg, no_tables, stock_up
from tests.live.pages import Page as OpenPage
from world.models import Page


def events(cast, name, effect, secret):
    row = {"low": 1, "high": 4, "name": name, "effect": effect, "secret": secret}
    return RollTable.objects.create(campaign=cast.campaign, name=name, dice="d4", rows=[row]).pk


def received_by_player(cast):
    player, link = Visitor(cast.player), fresh(cast.campaign).room_link
    pages = [
        player.text("sheets:sheet", cast.veikko),
        player.text("journeys:index", cast.campaign),
        player.text("archive:search", cast.campaign, q="e"),
        player.text("archive:index", cast.campaign),
        Visitor().text("encounters:room", link).replace(link, ""),
    ]
    entries = Entry.objects.filter(campaign=cast.campaign).order_by("pk")
    pages += filter(None, (rendering.announcement(entry, cast.player) for entry in entries))
    pages += Outgoing.objects.filter(webhook__campaign=cast.campaign).values_list(
        "content", flat=True
    )
    plain = (IDS_AND_TIMES.sub("", page).replace(cast.suffix, "") for page in pages)
    return [re.sub(r"\d\d:\d\d", "", page) for page in plain]


def play(cast, *, secrets):
    no_tables(cast)
    stock_up(cast, cast.veikko)
    campaign.set_room_link(by(cast.gm), is_open=True)
    hook_up(cast, rolls=True, moments=True)
    first, later, event_dice = leg("shade", 2, name="The Reach"), [leg("open")], ()
    if secrets:
        Trip(cast, leg("gloam", 9), goal="a secret place")
        page = Page.objects.create(campaign=cast.campaign, title="A secret page")
        table = events(cast, "A secret event", "Secret signs", "A secret [[WIS]]")
        first |= {"days": 5, "page_id": page.pk, "event_table": table}
        later, event_dice = [leg("gloam", 4, name="Secret ice", ability="CON")], (3,)
    trip = Trip(cast, first, *later, ends_in_light=secrets)
    trip.go(2, *event_dice)
    seen = received_by_player(cast)
    planning.show_road(by(cast.gm), trip.journey, 1)
    if secrets:
        corrections.undo(by(cast.gm), trip.change(*trip.as_planned(), leg("light")))
        trip.change(*trip.as_planned(), leg("shade", 7))
    seen += received_by_player(cast)
    trip.go(1, *event_dice)
    seen += received_by_player(cast)
    trip.do(travelling.end_journey)
    return seen + received_by_player(cast)


def test_the_road_ahead_and_unshown_events_change_no_byte_for_a_player(db):
    plain, secretive = play(Cast("-abc"), secrets=False), play(Cast("-xyz"), secrets=True)
    for one, other in zip(plain, secretive, strict=True):
        assert one.splitlines() == other.splitlines()
    assert all(words in "".join(plain) for words in ("Day 2 · The Reach", "Your chances"))


def test_changing_the_hidden_road_sends_a_player_nothing(cast):
    no_tables(cast)
    trip = Trip(cast, leg("open", 2))
    trip.go()
    sheet = OpenPage(cast.player, "sheets:sheet", cast.veikko)
    sheet.listen()
    trip.change(*trip.as_planned(), leg("gloam"))
    assert sheet.listen() == ""


def test_a_shown_event_keeps_its_gm_only_part(cast):
    no_tables(cast)
    table = events(cast, "A light ahead", "Low on the river.", "It is [[WIS -2]] to look away")
    trip = Trip(cast, leg("light", event_table=table))
    trip.go(1)
    assert "to look away" in Visitor(cast.gm).text("encounters:screen", cast.campaign)
    travelling.show_event(by(cast.gm), trip.journey.days.get())
    player = Visitor(cast.player)
    for page in (
        player.text("sheets:sheet", cast.veikko),
        player.text("journeys:index", cast.campaign),
        player.text("archive:search", cast.campaign, q="river"),
    ):
        assert "Low on the" in page
        assert "to look away" not in page


def test_only_gms_find_a_prepared_journey(cast):
    trip = Trip(cast, leg("gloam", name="The Maw"))
    link = trip.journey.get_absolute_url()
    assert link in Visitor(cast.gm).text("archive:search", cast.campaign, q="maw")
    assert link not in Visitor(cast.player).text("archive:search", cast.campaign, q="belfry")
