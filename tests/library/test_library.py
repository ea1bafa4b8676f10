import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.actions import campaign, corrections
from campaigns.models import RollTable
from encounters.models import Creature
from engine.log.ledger import values_of
from sheets.actions import corruption, gear
from sheets.models import CharacterClass, Equipment
from tests.cast import Visitor, by, fresh, told
from tests.forms import submitted


def paste(gm, name, /, *args, **data):
    """Preview, then save."""
    preview = gm.send(name, *args, **data)
    if "file" in data:
        data["file"].seek(0)
    return gm.send(
        name, *args, save=re.search(r'name="save" value="(\w+)"', preview.text)[1], **data
    )


def content(rows):
    def plain(row):
        values = values_of(row) | {"stand_in": None}
        return values | {"attacks": [a | {"key": None} for a in values.get("attacks", [])]}

    return [plain(row) for row in rows]


def test_nothing_is_saved_before_its_own_preview_has_been_seen(cast):
    gm, before = Visitor(cast.gm), cast.state()
    preview = gm.send("library:paste", cast.campaign, "equipment", text="Name\nSnow goggles")
    digest = re.search(r'name="save" value="(\w+)"', preview.text)[1]
    changed = gm.send("library:paste", cast.campaign, "equipment", text="Name\nSled", save=digest)
    assert ("Snow goggles" in preview.text, "Sled" in changed.text) == (True, True)
    assert cast.state() == before


def test_the_preview_says_what_is_in_doubt(cast):
    preview = Visitor(cast.gm).send("library:paste", cast.campaign, "table", text="1-19 Snow")
    assert "Are rows missing?" in preview.text


@pytest.mark.parametrize(("kind", "model"), [("equipment", Equipment), ("bestiary", Creature)])
def test_a_list_downloads_as_csv_that_reads_back_the_same(cast, kind, model):
    gm = Visitor(cast.gm)
    model.objects.filter(pk=model.objects.first().pk).update(name='=A1; "Ørn"', notes="-1, or\n3-5")
    before = content(model.objects.all())
    file = SimpleUploadedFile(
        "list.csv", gm.open(f"library:download_{kind}", cast.campaign).content
    )
    paste(gm, "library:paste", cast.campaign, kind, file=file, whole="on")
    assert content(model.objects.all()) == before
    assert [row.name for row in model.objects.filter(stand_in=False)] == ['=A1; "Ørn"']


@pytest.mark.parametrize("name", [table.name for table in RollTable.starting_rows()])
def test_a_table_downloads_as_csv_that_reads_back_the_same(cast, name):
    gm, table = Visitor(cast.gm), RollTable.objects.get(name=name)
    file = SimpleUploadedFile("table.csv", gm.open("library:download_table", table).content)
    paste(gm, "library:replace_table", table, file=file)
    assert (fresh(table).table, fresh(table).stand_in) == (table.table, True)


def test_the_next_threshold_draws_from_a_pasted_table_and_old_stigmas_stay(cast):
    old = corruption.gain_corruption(by(cast.gm, 1), [cast.ansa], "6")
    paste(
        Visitor(cast.gm),
        "library:replace_table",
        RollTable.objects.get(role="stigma"),
        text="1-5 Ash\n6 Smoke",
    )
    new = corruption.gain_corruption(by(cast.gm, 6), [cast.veikko], "6")
    assert ("Smoke" in told(new), "Stand-in" in told(new), "Stand-in" in told(old)) == (
        True,
        False,
        True,
    )
    assert cast.ansa.stigmas.get().name == "Frostless Breath"


def test_a_gms_own_table_rolls_openly_or_in_secret(cast):
    gm = Visitor(cast.gm)
    paste(gm, "library:paste", cast.campaign, "table", text="Winds\n1-6 Whiteout")
    weather = RollTable.objects.get(name="Winds")
    gm.send("library:roll_table", weather)
    assert "rolls on Winds: Whiteout" in told(cast.last_entry(), cast.player)
    gm.send("library:roll_table", weather, roll__secret="on")
    assert told(cast.last_entry(), cast.player) == ""


def test_editing_an_entry_drops_its_label_and_rewrites_no_sheet(cast):
    gear.add_by_name(by(cast.player), cast.veikko, "Ice axe", None)
    gm, axe = Visitor(cast.gm), Equipment.objects.get(name="Ice axe")
    gm.send(
        "library:edit_equipment",
        axe,
        **submitted(gm.text("library:edit_equipment", axe), damage="d12"),
    )
    assert (fresh(axe).damage, fresh(axe).stand_in, cast.veikko.items.get().damage) == (
        "d12",
        False,
        "d8",
    )


def test_type_ahead_offers_the_librarys_names(cast):
    offered = Visitor(cast.player).text("sheets:suggest", cast.campaign, name="BO")
    assert re.findall(r'value="([^"]+)"', offered)[:2] == ["Bolts", "Bone lamellar"]


def test_a_reset_brings_the_stand_ins_back_keeps_own_tables_and_can_be_undone(cast):
    gm = Visitor(cast.gm)
    paste(gm, "library:replace_table", RollTable.objects.get(name="Weather"), text="1-6 Whiteout")
    gm.send("library:remove", "tables", RollTable.objects.get(name="Finds"))
    paste(gm, "library:replace_table", RollTable.objects.get(role="stigma"), text="1-6 Ash")
    before = cast.state()
    gm.send("library:reset", cast.campaign, "tables")
    ours = {table.name: table.dice for table in RollTable.starting_rows()}
    assert sorted(RollTable.objects.values_list("name", "dice")) == sorted(
        (ours | {"Weather": "d6"}).items()
    )
    corrections.undo(by(cast.gm), cast.last_entry())
    assert cast.state() == before


def test_a_table_that_the_rules_need_cannot_be_removed(cast):
    response = Visitor(cast.gm).send(
        "library:remove", "tables", RollTable.objects.get(role="stigma")
    )
    assert response.status_code == 409


def test_a_gm_copies_only_from_a_campaign_that_they_run(cast):
    CharacterClass.objects.filter(name="Wright").update(name="Lampwright")
    own, players = campaign.found(cast.gm.user, "Sequel"), campaign.found(cast.player.user, "Mine")
    assert (
        Visitor(players).send("library:copy", players.campaign, source=cast.campaign.pk).status_code
        == 422
    )
    Visitor(own).send("library:copy", own.campaign, source=cast.campaign.pk)
    for model in (CharacterClass, Creature, Equipment, RollTable):
        copied, source = (model.objects.filter(campaign=c) for c in (own.campaign, cast.campaign))
        assert content(copied) == content(source)


def test_a_class_with_a_bad_kit_line_is_refused(cast):
    gm = Visitor(cast.gm)
    form = submitted(
        gm.text("library:add_class", cast.campaign), name="Skald", kit="Harp\nMead Ud7"
    )
    assert "Line 2: “Ud7”" in gm.send("library:add_class", cast.campaign, **form).text
