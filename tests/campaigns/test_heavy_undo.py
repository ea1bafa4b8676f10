"""On SQLite every table waits for a write, so undo must stay quick, and no write may run long."""

import threading
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import corrections
from engine.log import locks
from engine.log.intent import Intent
from engine.log.reversal import InTheWay
from journeys.actions import mapping
from journeys.models import Site
from rules.rollers import RandomRoller
from sheets.actions import harm
from tests.cast import Cast, Visitor, by, fresh
from tests.journeys.trip import Trip, leg, no_tables, stock_up
from world.actions.importing import Vault, import_pages
from world.models import Page


def queries_to_undo_setting_out(cast, travellers):
    no_tables(cast)
    party = [cast.character(cast.player, f"Walker {number}") for number in range(travellers)]
    stock_up(cast, *party)
    trip = Trip(cast, leg("open", 20), party=party)
    before = cast.state()
    first, *days = (trip.go(intent=Intent(cast.gm, RandomRoller(n))) for n in range(12))
    with CaptureQueriesContext(connection) as asking, pytest.raises(InTheWay) as in_the_way:
        corrections.undo(by(cast.gm), first)
    assert in_the_way.value.entries == days[::-1]
    corrections.undo(by(cast.gm), first, [each.public_id for each in days])
    assert cast.state() == before
    return len(asking)


def test_each_traveller_costs_undo_a_few_queries_however_many_days_are_in_the_way(cast):
    one, six = queries_to_undo_setting_out(cast, 1), queries_to_undo_setting_out(Cast("2"), 6)
    assert six - one <= 5 * 3


def test_ten_times_the_pins_take_no_more_queries_to_undo(cast):
    def queries(count):
        before, pages = cast.state(), [Page(title=f"Map {number}") for number in range(4)]
        pins = [
            {"page_id": page.pk, "target_id": pages[0].pk, "x": x, "y": 0, "hidden": False}
            for page in pages
            for x in range(count)
        ]
        imported = import_pages(by(cast.gm), Vault(pages, pins=pins))
        with CaptureQueriesContext(connection) as undoing:
            corrections.undo(by(cast.gm), imported)
        assert cast.state() == before
        return len(undoing)

    assert queries(20) == queries(200)


def test_a_room_on_one_of_many_pins_is_in_the_way_of_undoing_them(cast):
    pages = [Page(title="Map"), Page(title="Hall")]
    pin = {"page_id": pages[0].pk, "target_id": pages[1].pk, "y": 0, "hidden": False}
    before = cast.state()
    imported = import_pages(by(cast.gm), Vault(pages, pins=[pin | {"x": x} for x in range(99)]))
    made = mapping.make_site(by(cast.gm), "Map", {})
    room = mapping.add_room(by(cast.gm), Site.objects.get(), "Hall", {})
    with pytest.raises(InTheWay) as in_the_way:
        corrections.undo(by(cast.gm), imported)
    assert in_the_way.value.entries == [room, made]
    corrections.undo(by(cast.gm), imported, [room.public_id, made.public_id])
    assert cast.state() == before


def test_an_action_that_works_too_long_is_refused_and_changes_nothing(cast, monkeypatch):
    monkeypatch.setattr(locks, "MAX_SECONDS", 0)
    refusal = Visitor(cast.player).send("sheets:character:hp", cast.veikko, sign=-1)
    assert (refusal.status_code, fresh(cast.veikko).hp) == (409, 12)
    assert "without holding up other tables" in refusal.text


@pytest.mark.sqlite
def test_it_is_refused_sooner_once_another_table_waits(transactional_db, monkeypatch):
    cast, other = Cast(), Cast("2")
    monkeypatch.setattr(locks, "MAX_SECONDS", 60)

    def hurt():
        harm.change_hp(by(other.player), other.veikko, -1)
        connection.close()

    def work_until_refused():
        with locks.holding(cast.campaign.pk):
            harm.change_hp(by(cast.player), cast.veikko, -1)
            waiting.start()
            deadline = time.monotonic() + 30
            while time.monotonic() < deadline:
                fresh(cast.veikko)

    waiting = threading.Thread(target=hurt)
    with pytest.raises(locks.TooMuchWork):
        work_until_refused()
    waiting.join()
    assert (fresh(cast.veikko).hp, fresh(other.veikko).hp) == (12, 11)
