"""A campaign from an earlier release takes today's stand-ins, and keeps what its GM did."""

import pytest
from django.conf import settings

from archive.transfer import campaign as campaign_file
from campaigns.actions import corrections
from campaigns.models import RollTable
from encounters.models import Creature
from library import actions, stand_ins
from library.shelves import SHELVES
from sheets.models import CharacterClass, Equipment
from tests.cast import by, fresh


def imported(cast, number):
    (path,) = (settings.BASE_DIR / "tests/fixtures").glob(f"campaign-format-{number}.*")
    with path.open("rb") as file:
        return campaign_file.read(file, cast.outsider).members.get(user=cast.outsider)


@pytest.mark.parametrize("number", [1, 2])
def test_each_releases_stand_ins_become_todays(cast, number):
    """If a table differs, a rewritten row is missing from `rules/stand_ins/superseded.py`."""
    gm = imported(cast, number)
    actions.add_stand_ins(by(gm))
    assert not stand_ins.offer(gm.campaign)
    for table in RollTable.starting_rows():
        assert RollTable.named(gm.campaign, table.name).table.rows == table.table.rows
    for model in (Creature, Equipment, CharacterClass):
        there = model.objects.filter(campaign=gm.campaign).values_list("name", flat=True)
        assert {row.name for row in model.starting_rows()} <= set(there)
    assert "Level 7" in CharacterClass.objects.get(campaign=gm.campaign, name="Wright").features


def test_what_the_gm_edited_renamed_or_removed_stays_so_and_undo_takes_the_rest_back(cast):
    gm = imported(cast, 2)

    def row(model, name):
        return model.objects.get(campaign=gm.campaign, name=name)

    falls = row(RollTable, "Out of Action")
    actions.edit_table(by(gm), falls, {"name": "Falls", "is_open": True})
    actions.edit_table_row(by(gm), falls, 4, {"effect": "You lose an ear."})
    actions.edit_in_library(by(gm), row(CharacterClass, "Warrior"), {"hit_die": 12})
    actions.remove_from_library(by(gm), row(Equipment, "Tent"))
    actions.add_to_library(by(gm), SHELVES["equipment"], {"name": "empty coat"})
    offered = str(stand_ins.offer(gm.campaign))

    entry = actions.add_stand_ins(by(gm))
    falls = fresh(falls)
    assert (falls.name, falls.is_open) == ("Falls", True)
    assert falls.table.rows[2].does == "Weakened until a rest"
    assert (falls.table.rows[4].effect, falls.table.rows[4].does) == ("You lose an ear.", "")
    assert row(CharacterClass, "Warrior").feature_names == ["Riposte", "Second wind"]
    things = Equipment.objects.filter(campaign=gm.campaign)
    assert not things.filter(name__in=["Tent", "Empty coat"])
    corrections.undo(by(gm), entry)
    assert str(stand_ins.offer(gm.campaign)) == offered


def test_a_new_campaign_is_offered_nothing(cast):
    assert not stand_ins.offer(cast.campaign)
