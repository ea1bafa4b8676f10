import io
import re

import pytest

from archive.transfer import campaign as campaign_file
from campaigns.actions import corrections, talk
from campaigns.models import RollTable
from campaigns.refusals import Gone, Refused
from encounters.models import Creature
from library import actions, importing, writing
from rules import dice
from rules.abilities import Ability
from rules.stand_ins import journeys
from rules.stand_ins.bestiary import BESTIARY
from rules.tables import Row, Table
from sheets.actions import corruption
from sheets.models import Equipment
from tests.archive.test_transfer import exported
from tests.cast import Visitor, by, fresh, told
from tests.forms import submitted
from world.live_text import cues
from world.live_text.directory import Directory

OMENS = (
    Row(1, 1, "Crows", secret="They are spies."),
    Row(2, 3, "Smoke"),
    Row(4, 4, "Bells"),
)


def omens(cast, **settings):
    actions.import_table(by(cast.gm), Table("Omens", "d4", OMENS, **settings))
    return RollTable.objects.get(name="Omens")


def result(entry):
    return entry.lines.first().text.rpartition(": ")[2]


def test_the_gm_only_column_reaches_no_player_even_when_the_roll_is_revealed(cast):
    entry = talk.roll_table(by(cast.gm, 1, secret=True), omens(cast))
    revealed = told(corrections.reveal(by(cast.gm), entry), cast.player)
    assert "They are spies." in told(entry, cast.gm)
    assert ("Crows" in revealed, "spies" in revealed) == (True, False)


def test_a_stigmas_gm_only_column_is_told_to_the_gms_alone(cast):
    marks = Table("Marks", "d4", (Row(1, 4, "Ash", secret="It spreads."),))
    actions.import_table(by(cast.gm), marks, RollTable.objects.get(role="stigma"))
    entry = corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    assert ("It spreads." in told(entry), "It spreads." in told(entry, cast.player)) == (
        True,
        False,
    )


def test_a_player_rolls_only_on_a_table_that_is_open(cast):
    table, player, gm = omens(cast), Visitor(cast.player), Visitor(cast.gm)
    with pytest.raises(Gone):
        talk.roll_table(by(cast.player, 1), table)
    form = submitted(gm.text("library:edit_table", table), is_open="on")
    gm.send("library:edit_table", table, **form)
    assert re.findall(r'"Roll (\w+)"', player.text("library:pick_table", cast.campaign)) == [
        "Omens"
    ]
    reply = player.send("library:roll_table", table, roll__own_dice="on", roll__faces="1").text
    assert ("Crows" in reply, "spies" in reply) == (True, False)
    entry = talk.roll_table(by(cast.player, 1), table)
    assert ("spies" in told(entry), "spies" in told(entry, cast.player)) == (True, False)
    for name in ("download_table", "edit_table", "replace_table"):
        assert player.open(f"library:{name}", table).status_code == 403
    assert player.open("library:edit_table_row", table, 0).status_code == 403
    assert player.send("library:remove", "tables", table).status_code == 403


def test_without_repeats_every_row_comes_once_and_then_the_table_starts_afresh(cast):
    table = omens(cast, no_repeats=True)
    drawn = [result(talk.roll_table(by(cast.gm, face), table)) for face in (3, 2, 4, 2)]
    assert drawn == ["Smoke", "Bells", "Crows", "Smoke"]


def test_each_part_runs_out_by_itself():
    rows = tuple(Row(n, n, f"{part}{n}", part=part) for part in "ab" for n in (1, 2))
    assert Table("", "d2", rows).taking(rows[1], [0, 2]) == [2]


def test_undoing_a_draw_or_putting_rows_back_frees_the_row(cast):
    table = omens(cast, no_repeats=True)
    corrections.undo(by(cast.gm), talk.roll_table(by(cast.gm, 1), table))
    assert result(talk.roll_table(by(cast.gm, 1), table)) == "Crows"
    Visitor(cast.gm).send("library:put_rows_back", table)
    assert result(talk.roll_table(by(cast.gm, 1), table)) == "Crows"


def test_new_rows_are_all_undrawn_and_keep_the_tables_settings(cast):
    table = omens(cast, no_repeats=True, is_open=True)
    talk.roll_table(by(cast.gm, 1), table)
    actions.import_table(by(cast.gm), Table("Omens", "d4", OMENS), table)
    assert (fresh(table).drawn, fresh(table).no_repeats, fresh(table).is_open) == ([], True, True)


def test_the_csv_carries_the_gm_only_column_and_the_settings():
    table = Table("Omens", "d4", OMENS, no_repeats=True, is_open=True)
    reading = importing.read("table", writing.table_csv(table))
    assert (reading.table, list(reading.doubts)) == (table, [])


@pytest.mark.parametrize("title", ["GM only", "GM notes", "Secret", "True?"])
def test_a_column_for_the_gm_never_joins_the_effect(title):
    text = f"d2,Rumour,{title}\n1,Wolves talk,False\n2,Ice sings,It does"
    rows = importing.read("table", text.encode()).rows
    assert [(row["effect"], row["secret"]) for row in rows] == [("", "False"), ("", "It does")]


def test_a_new_campaign_has_events_for_each_ground(cast):
    found = [RollTable.named(cast.campaign, name) for name in journeys.EVENTS.values()]
    assert [(len(table.rows), table.stand_in) for table in found] == [(12, True)] * 4


def test_all_live_text_in_the_stand_ins_names_something_that_is_there(cast):
    names, directory = {table.name for table in journeys.TABLES}, Directory(cast.campaign, cast.gm)
    things = "|".join(["corruption", "damage", *(creature.name for creature in BESTIARY)])
    for table in RollTable.objects.all():
        table.clean_fields(exclude=["campaign"])
        for live in re.findall(r"\[\[(.*?)\]\]", str(table.rows)):
            if live.startswith("find: "):
                assert isinstance(cues.read(live.split("|")[0], directory), cues.Found)
            elif live not in names and not re.fullmatch(rf"({'|'.join(Ability)})( -\d)?", live):
                assert dice.parse(re.sub(rf" ({things})$", "", live)).minimum > 0


def test_an_older_campaign_adds_the_stand_ins_and_keeps_its_own(cast):
    RollTable.objects.filter(role="").delete()
    Creature.objects.filter(name__in=["Drift wolf", "Gallows skua"]).delete()
    Equipment.objects.update(price=None)
    Equipment.objects.filter(name="Rope").update(stand_in=False)
    actions.import_table(by(cast.gm), Table("weather", "d4", OMENS))
    before = cast.state()
    entry = actions.add_stand_ins(by(cast.gm))
    assert "9 new and 23 updated" in told(entry)
    assert RollTable.named(cast.campaign, "Weather").table.rows == OMENS
    prices = dict(Equipment.objects.values_list("name", "price"))
    assert (prices["Rope"], prices["Rations"]) == (None, 5)
    with pytest.raises(Refused, match="already has"):
        actions.add_stand_ins(by(cast.gm))
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


def test_a_player_is_offered_tables_only_once_one_is_open(cast):
    player, table = Visitor(cast.player), omens(cast)
    assert "Roll on a table" not in player.text("sheets:sheet", cast.veikko)
    actions.edit_table(by(cast.gm), table, {"is_open": True})
    assert "Roll on a table" in player.text("sheets:sheet", cast.veikko)


def test_a_table_keeps_its_settings_and_drawn_rows_through_export(cast):
    table = omens(cast, no_repeats=True, is_open=True)
    talk.roll_table(by(cast.gm, 4), table)
    imported = campaign_file.read(io.BytesIO(exported(cast.campaign)), cast.outsider)
    copy = RollTable.objects.get(name="Omens", campaign=imported)
    assert (copy.table, copy.drawn) == (table.table, [2])
