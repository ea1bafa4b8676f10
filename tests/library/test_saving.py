"""Steering the preview, and what saving does to the library that is there."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.actions import corrections
from campaigns.models import RollTable
from encounters.models import Creature
from engine.log.intent import Intent
from sheets.actions import creation
from sheets.models import CharacterClass, Equipment
from tests.cast import Visitor, by, fresh, told
from tests.forms import submitted
from tests.library.test_library import content, paste


class Page:
    """The paste page, which sends the preview's controls back as a browser does."""

    def __init__(self, gm, *where, file=None, **typed):
        self.gm, self.where, self.file, self.typed, self.html = Visitor(gm), where, file, typed, ""
        self.change()

    def change(self, **changes):
        sent = self.controls() | self.typed | changes
        if self.file:
            sent["file"] = SimpleUploadedFile("list", self.file)
        self.response = self.gm.send(*self.where, **sent)
        self.html = self.response.text
        return html.unescape(" ".join(self.html.split()))

    def controls(self):
        sent = {}
        for tag in re.findall(r"<input [^>]+>", self.html):
            if "checkbox" not in tag or " checked" in tag:
                name, value = re.search(r'name="(.*?)"\s+value="(.*?)"', tag).groups()
                sent.setdefault(name, []).append(value)
        for name, options in re.findall(r'(?s)<select [^>]*name="(\w+)"(.*?)</select>', self.html):
            chosen = re.search(r'value="([^"]*)" selected', options)
            sent.setdefault(name, []).append(
                chosen[1] if chosen else re.search(r'value="(.*?)"', options)[1]
            )
        return sent

    def save(self):
        self.change(save=re.search(r'name="save" value="(\w+)"', self.html)[1])
        assert self.response.headers.get("HX-Redirect") or self.response.status_code == 302


def pasted(cast, kind, text="", **more):
    return Page(cast.gm, "library:paste", cast.campaign, kind, text=text, **more)


def test_unknown_columns_are_a_question_that_the_gm_answers(cast):
    page = pasted(cast, "bestiary", "Peto,Sivu,Kesto\nIlves,12,7\nYhteensä,,7")
    assert (page.response.status_code, "Which column holds HP?" in page.html) == (200, True)
    assert "Saving adds 1," in page.change(column=["name", "skip", "hp"], use=["1"])
    page.save()
    assert Creature.objects.filter(stand_in=False).values_list("name", "hp", "notes").get() == (
        "Ilves",
        "7",
        "",
    )


def test_another_header_or_another_text_is_guessed_afresh(cast):
    page = pasted(cast, "equipment", "Name,Notes\nAse,Vahinko\nMaul,d8")
    page.change(header="1")
    assert page.controls()["column"] == ["name", "extra"]
    assert "Vahinko: d8" in page.html
    page.change(text="Price,Name\n4,Awl")
    assert page.controls()["column"] == ["price", "name"]


def test_a_file_beside_pasted_text_is_said_and_its_encoding_can_be_picked(cast):
    page = pasted(cast, "equipment", "Name\nAwl", file=b"Name\n\xa3uk")
    shown = page.change(encoding="cp1250")
    assert ("only the file was read" in shown, "Łuk" in shown) == (True, True)
    shown = page.change(source="text")
    assert ("only the pasted text was read" in shown, "Łuk" in shown) == (True, False)


def test_fatal_rows_are_ticked_in_the_preview(cast):
    table = RollTable.objects.get(role="out-of-action")
    page = Page(cast.gm, "library:replace_table", table, text="1-5 Winded\n6 Gone")
    assert "No row is marked fatal" in page.html
    assert "No row is marked fatal" not in page.change(fatal=["1"])
    page.save()
    assert [row.fatal for row in fresh(table).table.rows] == [False, True]


def test_a_new_table_called_stigma_offers_to_replace_that_one(cast):
    stigma = RollTable.objects.get(role="stigma")
    assert stigma.purpose in Visitor(cast.gm).text("library:shelf", cast.campaign, "tables")
    pasted(cast, "table", "Stigma\n1-6 Soot").save()
    assert RollTable.objects.get(role="", stand_in=False).name == "Stigma (2)"
    page = pasted(cast, "table", "Stigmas (d6)\n1-6 Ash")
    assert "Replace the table Stigma with this" in page.html
    assert "replaces the 20 rows of Stigma" in page.change(replace=stigma.pk)
    page.save()
    assert (fresh(stigma).name, fresh(stigma).rows[0]["name"]) == ("Stigma", "Ash")


def test_rolling_a_table_with_parts_asks_which(cast):
    pasted(cast, "table", "d4,Summer,Winter\n1-4,Midges,Frost", name="Sky").save()
    gm, sky, last = Visitor(cast.gm), RollTable.objects.get(name="Sky"), cast.last_entry()
    asked = gm.send("library:roll_table", sky, roll__secret="on").text
    assert ('value="Winter"' in asked, "roll-secret" in asked) == (True, True)
    assert gm.send("library:roll_table", sky, part="Thaw").status_code == 409
    assert cast.last_entry() == last
    gm.send("library:roll_table", sky, part="Winter")
    assert "rolls on Sky (Winter): Frost" in told(cast.last_entry())


@pytest.mark.parametrize(
    "text",
    [
        "d66,Summer,Winter\n11-36,-1 CHA,-\n41-66,Rain,Snow",
        "d6x10,Name,Effect\n10-30,Few,-1 CHA at night\n40-60,Many,",
        "1-65 Aune\n66 Eero",
    ],
)
def test_every_kind_of_table_reads_back_from_its_download(cast, text):
    pasted(cast, "table", text, name="Own").save()
    gm, table = Visitor(cast.gm), RollTable.objects.get(name="Own")
    Page(
        cast.gm,
        "library:replace_table",
        table,
        file=gm.open("library:download_table", table).content,
    ).save()
    assert fresh(table).table == table.table


def test_replacing_all_equipment_keeps_what_classes_need_and_can_be_undone(cast):
    theurg, before = CharacterClass.objects.get(name="Theurg"), cast.state()
    page = pasted(cast, "equipment", "Name\nAuger", whole="on")
    assert re.search(rf"{theurg.kit_names[0]} \([^)]*Theurg", page.change())
    assert re.search(r"adds 1, changes 0 and removes [1-9]", page.html)
    page.save()
    saved, names = cast.last_entry(), set(Equipment.objects.values_list("name", flat=True))
    assert {"Auger", *theurg.feature_names} <= names
    assert {thing.fires for thing in Equipment.objects.exclude(fires="")} <= names
    creation.create_character(Intent(cast.player), "Oru", theurg)
    assert cast.player.characters.get(name="Oru").items.filter(kind="weapon").exclude(damage="")
    corrections.undo(by(cast.gm), cast.last_entry())
    corrections.undo(by(cast.gm), saved)
    assert cast.state() == before


def test_columns_that_a_file_lacks_are_left_alone_and_blank_cells_clear(cast):
    text = "Name,Price,Usage die,Weight\nbandages,3,,1\nFlensing spear,9,,4"
    for _ in range(2):
        pasted(cast, "equipment", text).save()
    bandages, spear = (
        Equipment.objects.get(name__iexact=name, price=price)
        for name, price in (("Bandages", 3), ("Flensing spear", 9))
    )
    assert (bandages.healing, bandages.full_usage_die, bandages.stand_in) == ("d4", None, False)
    assert (spear.kind, spear.damage, spear.notes) == (
        "weapon",
        "d10",
        "Takes both hands.\nWeight: 4",
    )


def test_a_creature_keeps_the_attacks_and_riders_that_a_file_has_no_columns_for(cast):
    creature = next(c for c in Creature.objects.all() if c.attack_choices[0].attack.has_riders)
    name, attack = creature.name, creature.attack_choices[0].attack
    pasted(cast, "bestiary", f"Name,HP\n{name},77").save()
    assert content(Creature.objects.filter(name=name)) == [content([creature])[0] | {"hp": "77"}]
    pasted(cast, "bestiary", f"Name,HP,Attack,Damage\n{name},77,{attack.name},d20").save()
    (now,) = Creature.objects.get(name=name).attack_choices
    assert vars(now.attack) == vars(attack) | {"damage": "d20"}


@pytest.mark.parametrize(
    ("add", "model"),
    [
        ("library:add_equipment", Equipment),
        ("library:add_class", CharacterClass),
        ("encounters:new_creature", Creature),
    ],
)
def test_the_forms_refuse_a_second_entry_of_one_name(cast, add, model):
    gm, before = Visitor(cast.gm), cast.state()
    first, second = model.objects.all()[:2]
    form = submitted(gm.text(add, cast.campaign), name=first.name.upper(), hp="4")
    assert "already has" in gm.send(add, cast.campaign, **form).text
    edit = re.sub("add_|new_", "edit_", add)
    assert (
        "already has"
        in gm.send(edit, second, **submitted(gm.text(edit, second), name=first.name)).text
    )
    assert cast.state() == before


@pytest.mark.parametrize(("kind", "model"), [("equipment", Equipment), ("bestiary", Creature)])
def test_namesakes_from_an_older_library_and_lone_dashes_read_back(cast, kind, model):
    for row, notes in zip(model.objects.all(), ["-", "—"], strict=False):
        model.objects.filter(pk=row.pk).update(name="Twin", stand_in=False, notes=notes)
    gm, before = Visitor(cast.gm), cast.state()
    page = pasted(
        cast, kind, file=gm.open(f"library:download_{kind}", cast.campaign).content, whole="on"
    )
    assert "adds 0, changes 0 and removes 0" in page.html
    page.save()
    assert cast.state() == before


def test_a_rows_dialog_edits_no_other_row_once_the_table_is_replaced(cast):
    gm, table = Visitor(cast.gm), RollTable.objects.get(role="stigma")
    form = submitted(gm.text("library:edit_table_row", table, 0), signs="Grey lips")
    gm.send("library:edit_table_row", table, 0, **form)
    assert (fresh(table).rows[0]["signs"], "was" in fresh(table).rows[0]) == ("Grey lips", False)
    paste(gm, "library:replace_table", table, text="1-5 Ash\n6 Smoke")
    assert gm.send("library:edit_table_row", table, 0, **form).status_code == 409
    assert fresh(table).rows[0]["signs"] == ""


def test_the_shelves_find_and_sort_names_as_people_type_them(cast):
    pasted(cast, "equipment", "Name\nZither’s peg\naxe’s edge\nÉpée's tip\nBow's end").save()
    for typed in ("'s ", "’S "):
        shelf = Visitor(cast.gm).text("library:rows", cast.campaign, "equipment", name=typed)
        found = re.findall(r'<article [^>]*aria-label="(\w+)', shelf)
        assert [name for name in found if name in ("axe", "Bow", "Épée", "Zither")] == [
            "axe",
            "Bow",
            "Épée",
            "Zither",
        ]
        assert len(found) < Equipment.objects.count()
