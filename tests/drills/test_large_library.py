"""On SQLite every table waits for a write, so a library's must not grow by a query for each row."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import campaign, corrections
from campaigns.models import Change, RollTable
from campaigns.refusals import Refused
from encounters.models import Creature
from engine.live import revisions
from engine.log.ledger import values_of
from engine.log.reversal import InTheWay
from library import actions, quotas
from library.shelves import MODELS, SHELVES
from sheets.models import Equipment
from tests.caches import empty_caches
from tests.cast import by, fresh


def things(count):
    return [{"name": f"Thing {number}", "notes": 'å "b" \\ %s'} for number in range(count)]


def library_of(gm):
    shelves = (model.objects.filter(campaign=gm.campaign) for model in MODELS)
    return {row.pk: values_of(row) for rows in shelves for row in rows}


def test_ten_times_the_rows_take_no_more_queries_and_undo_brings_back_every_value(cast):
    def queries(count):
        source = campaign.found(cast.gm.user, "Source")
        actions.import_equipment(by(source), things(count))
        before = library_of(cast.gm)
        empty_caches()
        with CaptureQueriesContext(connection) as copying:
            copy = actions.copy_library(by(cast.gm), source.campaign)
        copied = library_of(cast.gm)
        assert sorted(map(str, copied.values())) == sorted(map(str, library_of(source).values()))
        assert {c.row: c.after for c in copy.changes.all() if c.after} == copied
        assert {c.row: c.before for c in copy.changes.all() if c.before} == before
        empty_caches()
        with CaptureQueriesContext(connection) as undoing:
            undo = corrections.undo(by(cast.gm), copy)
        assert library_of(cast.gm) == before
        assert {c.row: c.before for c in undo.changes.filter(reversal=True) if c.before} == copied
        assert fresh(cast.campaign).revisions["Equipment:"] == revisions.token(undo)
        return len(copying), len(undoing)

    assert queries(50) == queries(500)


def test_a_later_edit_to_one_row_stands_in_the_way_of_undoing_them_all(cast):
    before = library_of(cast.gm)
    imported = actions.import_equipment(by(cast.gm), things(3), whole=True)
    added = Equipment.objects.filter(stand_in=False).first()
    edit = actions.edit_in_library(by(cast.gm), added, {"notes": "Mine"})
    with pytest.raises(InTheWay) as refusal:
        corrections.undo(by(cast.gm), imported)
    assert refusal.value.entries == [edit]
    corrections.undo(by(cast.gm), imported, [edit.public_id])
    assert library_of(cast.gm) == before


def test_a_row_recorded_by_another_release_comes_back_with_todays_fields(cast):
    creature = Creature.objects.first()
    removal = actions.remove_from_library(by(cast.gm), creature)
    recorded = values_of(creature) | {"dropped_since": 1}
    del recorded["attacks_per_turn"]
    Change.objects.filter(entry=removal).update(before=recorded)
    corrections.undo(by(cast.gm), removal)
    restored = Creature.objects.get(pk=creature.pk)
    assert values_of(restored) == values_of(creature) | {"attacks_per_turn": 1}


def test_a_full_library_refuses_more_and_loses_nothing(cast, monkeypatch):
    before = library_of(cast.gm)
    monkeypatch.setattr(quotas, "MAX_ROWS", len(before) + 2)
    with pytest.raises(Refused, match="A library holds up to"):
        actions.import_equipment(by(cast.gm), things(3))
    assert library_of(cast.gm) == before
    actions.import_equipment(by(cast.gm), things(2))
    with pytest.raises(Refused, match="A library holds up to"):
        actions.add_to_library(by(cast.gm), SHELVES["equipment"], {"name": "One more"})


def test_a_librarys_tables_are_bounded_in_size(cast, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_TABLES_MB", 0.001)
    with pytest.raises(Refused, match="tables hold up to"):
        actions.import_table(by(cast.gm), RollTable.objects.first().table)
