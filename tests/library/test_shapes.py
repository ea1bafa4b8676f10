"""The shapes in which other games' pages and people's own files hold their material."""

import json

import pytest

from library import importing
from library.reading.layout import Choices
from library.reading.text import Unreadable
from tests.library.files import BESTIARY, doubts, problems, saved, table
from tests.library.workbooks import ods, xlsx, zipped


def rows(kind, content, **choices):
    content = content if isinstance(content, bytes) else content.encode()
    return importing.read(kind, content, Choices(**choices)).rows


def md(*lines):
    return "\n".join(f"| {line} |" for line in (lines[0], "---", *lines[1:]))


def test_a_workbook_or_a_copied_table_reads_like_its_csv():
    html = "".join("<tr>" + "".join(f"<td><p>{cell}</p>" for cell in row) for row in BESTIARY)
    for content in (xlsx(Beasts=BESTIARY), ods(BESTIARY), f"<style>p{{}}</style><table>{html}"):
        assert rows("bestiary", content) == rows("bestiary", saved())


def test_a_workbooks_other_sheets_are_named_and_can_be_picked():
    book = xlsx(Empty=[], Tools=[["Name"], ["Auger"]], Food=[["Name"], ["Lard"]])
    assert importing.read("equipment", book).doubts == ["The sheet Tools was read, and not Food."]
    assert rows("equipment", book, sheet="Food")[0]["name"] == "Lard"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: xlsx('<row><c r="A1048576"><v>1</v></c></row>', A=BESTIARY), "5,000 rows"),
        (lambda: xlsx('<row><c r="XFD9"><v>1</v></c></row>', A=BESTIARY), "100 columns"),
        (lambda: xlsx(" " * 17 * 2**20, A=BESTIARY), "once unpacked"),
        (lambda: xlsx(A=[["Name"], *[["x" * 30_000]] * 80]), "over 2 MB"),
        (lambda: ods(BESTIARY, repeated=100_000), "5,000 rows"),
        (lambda: xlsx(A=BESTIARY)[:-30], "damaged"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "not text, .xlsx or .ods"),
    ],
)
def test_a_workbook_has_the_same_limits_once_unpacked(content, message):
    assert message in problems("bestiary", content())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1250", ["Łopata śnieżna", "Sieć", "Różdżka"]), ("cp1251", ["Лопата", "Сеть", "Гарпун"])],
)
def test_the_encoding_is_found_and_named_and_can_be_picked(encoding, names):
    content = "\n".join(["Name", *names]).encode(encoding)
    assert [row["name"] for row in rows("equipment", content)] == names
    assert f"Read as Windows-{encoding[2:]}" in importing.read("equipment", content).doubts[0]
    assert rows("equipment", b"Name\n\xa3ut", encoding=encoding)[0]["name"][0] in "ŁЈ"
    with pytest.raises(Unreadable, match="cannot be read as UTF-8"):
        rows("equipment", content, encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ('Name,HP,Attacks\nLynx,7,"Pounce d6, rake d4"', "7"),
        ("Name,HP,Attack 1,Damage 1,Attack 2,Attack 2 damage\nLynx,7,Pounce,1d6,rake,d4", "7"),
        (md("Creature | HD | Actions", "Lynx | 2+1 | Pounce (d6) or rake (d4), wary"), "2d8+1"),
        ("# Cats\n\n## Lynx\n7 HP, 12 DEX, Pounce (d6), rake (d4)\n- Wary.", "7"),
        ("Lynx: HP 7 (2d6), Pounce d6/rake d4", "7"),
        ("Lynx\nHP: 7\nAttacks: Pounce 1d6 + rake 1d4", "7"),
    ],
)
def test_the_shapes_of_a_creature(text, hp):
    (lynx,) = rows("bestiary", text)
    assert (lynx["name"], lynx["hp"]) == ("Lynx", hp)
    assert [(a["name"], a["damage"]) for a in lynx["attacks"]] == [("Pounce", "d6"), ("rake", "d4")]


@pytest.mark.parametrize(
    "text",
    [
        "Category,ItemName,Cost,Damage,AP\nWeapon,Maul,4 gp,1d8 blunt,-\nArmor,Hauberk,30 gp,-,2",
        "## Arms\n" + md(" | ", "Maul (d8 damage) | 4", "Hauberk (2 Armor) | 30"),
        md("Weapon | Damage | Price", "Maul | d8 | 4")
        + "\n\n## Mail\nRare.\n\n"
        + md("Armor | Cost | AP", "**Hauberk** | 30 | 2"),
        "Item\tDamage\tPrice\nMaul\td8\t4\nMail\nType\tAP\tPrice\nHauberk\t2\t30\nSold as seen.",
        "Name,Kind,Type,Damage,Armor,Price\nMaul,Weapon,Melee,d8,,4\nHauberk,Armor,,,2,30",
        "Item,Cost,Item,Cost\nMaul (d8 damage),4,Hauberk (2 AP),30",
    ],
)
def test_the_shapes_of_equipment(text):
    maul, hauberk = (row | {"notes": ""} for row in rows("equipment", text))
    weapon = {"kind": "weapon", "reach": "melee", "can_parry": True, "damage": "d8"}
    assert maul == {"name": "Maul", "price": 4, "notes": "", **weapon}
    assert hauberk == {"name": "Hauberk", "price": 30, "notes": "", "kind": "gear", "armor": "2"}


def test_words_that_could_head_a_column_are_data_in_a_row():
    read = rows("equipment", "Name,Type,Notes\nTarge,Armor,Gear\nWeapon,Weapon,Item\nAwl,Tool,-")
    assert [(row["name"], row.get("notes")) for row in read] == [
        ("Targe", "Gear"),
        ("Weapon", "Item"),
        ("Awl", None),
    ]


@pytest.mark.parametrize(
    ("kind", "text", "doubt"),
    [
        ("equipment", "Item,Notes\nAnorak,Gives 2 Armor", "nothing in play: Anorak (“2 Armor”)"),
        ("equipment", "Item,Hurt\nMaul,4\nAwl,1", "numbers went to the notes: Hurt"),
        ("equipment", "Item,Cost\nA,4 gp\nB,1 gp\nC,5 sp\nD,varies", "gp went to the notes: C, D"),
        ("equipment", "## Tools\n" + md("Item | Cost", "Awl | 1"), "Left out: row 1 (“Tools”)"),
        ("equipment", "Maul,d8,4\nAwl,d4,1", "read as: Name, Damage, Price"),
        ("bestiary", "Name,HD\nLynx,2", "taken as d8"),
        ("bestiary", "Name,HP,Damage\nLynx,2,d4x2", "damage is multiplied"),
        ("table", "d2,Effect\n1,-1 CHA among kin\n2,Only by day. -1 WIS", "themselves: 1 (-1"),
        ("table", "d2\tFind\n1\tAwl\n2\tLard\nShare this", "Left out: row 4 (“Share this”)"),
        ("table", "Awl\nLard\nOar\nNet", "numbered in order, for a d4"),
    ],
)
def test_nothing_is_guessed_or_left_out_in_silence(kind, text, doubt):
    assert doubt in doubts(kind, text)


@pytest.mark.parametrize(
    ("text", "dice", "ranges"),
    [
        (md("d66 | Ice", "11–36 | Thin", "41–66 | Thick"), "d66", "11–36 41–66"),
        (
            "d6,d6,Ice\n1,1-6,Thin\n" + "".join(f"{n},1-6,Thick\n" for n in "23456"),
            "d66",
            "11–16 21",
        ),
        ("# Ice (2d6)\n" + md("2-6 | 7-12", "Thin | Thick"), "2d6", "2–6 7–12"),
        ("2d6\t2-6\t7-12\nIce\tThin\tThick", "2d6", "2–6 7–12"),
        ("2d6,Ice\n4 or less,Thin\n5 or more,Thick", "2d6", "2–4 5–12"),
        ("Ice\nRoll 2d6.\n4 or less: Thin\n5-12: Thick", "2d6", "2–4 5–12"),
        ("d6x10,Ice\n10-30,Thin\n40-60,Thick", "d6*10", "10–30 40–60"),
        ("d3 Ice\nThin\nThick\n2 holes", "d3", "1 2 3"),
        (md("d2 | Ice", "1 | [Thin](#thin)", "2 | _Th&#105;ck_"), "d2", "1 2"),
        ("d4\tSeverity\tEffect\n1-3\tMild\tThin\n4\tSevere\tThick", "d4", "1–3 4"),
        (
            "<h2>Ice</h2><ol><li><p><b>Thin.</b> It cracks</p><li>Thick<ul><li>blue</ul></ol>",
            "d2",
            "1 2",
        ),
        (
            '{"formula": "1d4", "results": [{"range": [1, 3], "text": "<p>Thin</p>"},'
            '{"range": [4, 4], "name": "Thick", "description": "@UUID[a.b]{Blue}"}]}',
            "d4",
            "1–3 4",
        ),
    ],
)
def test_the_shapes_of_a_table(text, dice, ranges):
    read = table(text)
    assert (read.dice, read.parts, [row.name for row in read.rows[:2]]) == (
        dice,
        [],
        ["Thin", "Thick"],
    )
    assert " ".join(row.range for row in read.rows).startswith(ranges)


@pytest.mark.parametrize(
    "text",
    [
        md("d2 | Summer | Winter", "1 | Midges | Frost", "2 | Rain | Snow"),
        "Summer\n1. Midges\n2. Rain\nWinter\n1. Frost\n2. Snow",
        f"## Summer\n{md('d2 | Sky', '1 | Midges', '2 | Rain')}\n"
        f"## Winter\nIt is dark.\n{md('d2 | Sky', '1 | Frost', '2 | Snow')}",
        "Season,d2,Sky\nSummer,1,Midges\nSummer,2,Rain\nWinter,1,Frost\nWinter,2,Snow",
    ],
)
def test_any_table_may_have_named_parts(text):
    assert [row.label for row in table(text).rows] == [
        "Summer 1 Midges",
        "Summer 2 Rain",
        "Winter 1 Frost",
        "Winter 2 Snow",
    ]


def test_a_copied_cell_keeps_its_lines_and_bullets():
    (row,) = table(
        "<table><tr><th>d1<th>Name<th>Effect<tr><td>1<td>Rime<td>Pick:<ul><li>ice<li>salt</ul>"
    ).rows
    assert row.effect == "Pick:\n• ice\n• salt"


@pytest.mark.parametrize(
    ("effect", "bearing"),
    [
        ("-1 CHA", "-1 to CHA tests"),
        ("You have disadvantage on CHA tests", "disadvantage on CHA tests"),
        ("People stare. Take −2 to all Strength checks.", "-2 to STR tests"),
        ("WIS +1", "+1 to WIS tests"),
        ("-1 CHA and -1 WIS", ""),
    ],
)
def test_an_effect_in_plain_words_applies(effect, bearing):
    (row,) = table(md("d1 | Result", f"1 | **Grey Lip** - {effect}")).rows
    assert row.does == bearing
    whole = (f"Grey Lip - {effect}", "")
    assert (row.name, row.effect) == (("Grey Lip", effect) if bearing else whole)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        (md("d4-2 | Ice", "-1 to 0 | Thin", "1-2 | Thick"), "negative roll"),
        (md("d2 | d4 | Ice", "1 | - | Thin", "2 | 1-2 | Blue", " | 3-4 | Black"), "nested"),
        (md("d2 | d4 | Ice", "1 | 1-4 | Thin", "2 | 1-4 | Blue"), "two dice columns"),
        (md("d66 | Ice", "11-25 | Thin", "31-66 | Thick"), "nothing covers a roll of 26."),
        ('{"name": "Lynx"}', "as Foundry exports it"),
    ],
)
def test_a_shape_that_cannot_be_rolled_is_named(text, shape):
    assert shape in problems("table", text)


def test_a_bulleted_price_list_loses_its_bullets_and_a_bow_is_ranged():
    text = "- Rope, 5 coins\n- Longbow (d8 damage), 20 coins"
    rope, bow = importing.read("equipment", text.encode()).rows
    assert (rope["name"], bow["name"], bow["reach"]) == ("Rope", "Longbow", "ranged")
    assert "can_parry" not in bow


def test_a_spreadsheets_units_and_total_are_no_rows():
    assert len(rows("bestiary", "Name,HP\n,#\nHound,9\nWalrus,30\nTotal,39")) == 2


def foundry(*results, **more):
    listed = [{"range": [low, high], "text": text} for low, high, text in results]
    return json.dumps({"results": listed, **more})


SECRET = '<section class="secret"><p>A <b>Husk</b></p></section>'


@pytest.mark.parametrize(
    "title", ["GM only", "GM's note", "Secrets", "DM notes", "Notes (GM only)", "For the referee"]
)
def test_a_column_for_the_gm_stays_secret(title):
    (thing,) = rows("equipment", f"Name,Notes,{title}\nAwl,Bone,A Husk")
    assert (thing["notes"], thing["gm_note"]) == ("Bone", "A Husk")
    (row,) = table(f"d1,Name,Effect,{title}\n1,Awl,Bone,A Husk").rows
    assert (row.effect, row.secret) == ("Bone", "A Husk")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("equipment", "Name,Secret,DM notes\nAwl,Old,A Husk"),
        ("equipment", "Thing,GM only\nAwl,A Husk"),
        ("equipment", "Name\nNotes\nGM only\nAwl\n-\nA Husk"),
        ("equipment", md("Item | Cost", "Awl | 1") + "\n\n" + md("Item | Secrets", "Oar | A Husk")),
        ("equipment", f"<table><tr><th>Name<th>Notes<tr><td>Awl<td>Bone{SECRET}</table>"),
        ("equipment", md("Name | Notes", 'Awl | Bone <span class="gm-only">A Husk</span>')),
        ("table", "d1,Name,True?,GM notes\n1,Awl,No,A Husk"),
        ("table", f"<ol><li>Awl{SECRET}<li>Oar</ol>"),
        ("table", f"1. Awl {SECRET}\n2. Oar"),
        ("table", foundry((1, 1, f"<p>Awl</p>{SECRET}"), (2, 2, SECRET))),
    ],
)
def test_no_secret_lands_in_open_text(kind, text):
    read = rows(kind, text)
    secrets = [row.pop("gm_note" if kind == "equipment" else "secret", "") for row in read]
    assert "A Husk" in "".join(secrets)
    assert "Husk" not in str(read)
    assert read[0]["name"] == "Awl"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Damage\nBow (heavy),d8\nGaff,d6",
        'Name,Damage\n"Crossbow, light",d8\nBow saw,d6',
        "Name,Damage\nLongbow of the North +1,d8\nElbow,d6",
        "Name,Damage\nThrowing knives,d8\nQuiver of arrows,d6\nGaff,d6",
        "Name,Category,Damage\nBolas,Ranged weapon,d8\nGaff,Melee weapon,d6",
        "Name,Kind,Damage\nBolas,Martial ranged weapons,d8\nGaff,Weapon,d6\nAwl,Tool,",
        "Name,Damage\nRanged weapons\nBolas,d8\nOther\nGaff,d6",
        md("Ranged weapon | Damage", "Bolas | d8") + "\n\n" + md("Weapon | Damage", "Gaff | d6"),
    ],
)
def test_a_weapon_is_ranged_by_its_name_category_or_heading(text):
    weapons = [row for row in rows("equipment", text) if row["kind"] == "weapon"]
    assert [(w["reach"], "can_parry" in w) for w in weapons] == [("ranged", False), ("melee", True)]


def test_ammunition_is_no_weapon():
    text = "Name,Damage\nArrows (20),d6\nSling stones,d4"
    assert [(row["kind"], "damage" in row) for row in rows("equipment", text)] == [
        ("gear", False)
    ] * 2
    assert "went to the notes: Arrows (20), Sling stones" in doubts("equipment", text)


@pytest.mark.parametrize(
    "text",
    [
        'Name,HP,Damage\nRaider,7,"1d4 knife, 1d6 short bow"\nRat,2,1',
        "Name,HP,Damage\nRaider,7,1d4 knife / 1d6 short bow",
        'Name,HP,Attacks\nRaider,7,"knife d4, short bow (d6), Regenerates d6 HP"',
        "Name,HP,Attack\nRaider,7,knife d4\n,,short bow d6\n,,Regenerates d6 HP",
        "Raider\nRegenerates d6 HP.\n7 HP, knife (d4) or short bow (d6), regains d4 HP a round",
    ],
)
def test_a_creatures_bow_is_ranged_and_its_healing_is_no_attack(text):
    raider = rows("bestiary", text)[0]
    attacks = [(a["name"], a["damage"], a.get("reach")) for a in raider["attacks"]]
    assert (raider["hp"], attacks) == ("7", [("knife", "d4", None), ("short bow", "d6", "ranged")])


@pytest.mark.parametrize(
    "text",
    [
        md("Name | Price", "Awl<sup>1</sup> | 1", "Oar[^a] | 2†") + "\n\n[^a]: Also a club.",
        "Name,Price\nAwl‡,1\nOar*,2\n* Also a club.",
        "<table><tr><th>Name<th>Price<tr><td>Awl<td>1<sup>2</sup><tr><td>Oar<sup>1</sup><td>2"
        "</table><p><sup>1</sup> Also a club.",
    ],
)
def test_a_footnote_goes_to_the_notes_and_its_mark_goes(text):
    read = [(row["name"], row["price"], row.get("notes")) for row in rows("equipment", text)]
    assert read == [("Awl", 1, None), ("Oar", 2, "Also a club.")]


@pytest.mark.parametrize(
    "text",
    ["Item,Cost\nAwl,1,Oar,2\nNet,3", md("Item | Cost | | |", "Awl | 1 | | Oar | 2", "Net | 3")],
)
def test_a_list_in_blocks_needs_its_header_once(text):
    read = [(row["name"], row["price"]) for row in rows("equipment", text)]
    assert read == [("Awl", 1), ("Oar", 2), ("Net", 3)]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("d4,Sky\n1,Fog,3,Hail\n2,Sun,4,Rain", "1 Fog|2 Sun|3 Hail|4 Rain"),
        ("d4,Sky,,d4,Sky\n1,Fog,,2,Sun\n3,Hail,,4,Rain", "1 Fog|2 Sun|3 Hail|4 Rain"),
        ("1 -1 STR\n2 -3 to DEX\n3 -4 Fog", "1 -1 STR|2 -3 to DEX|3–4 Fog"),
        (md("No. | d6 | Result", "1 | 1-2 | Fog", "2 | 3-6 | Sun"), "1–2 Fog|3–6 Sun"),
        (md("d6 | # | Result", "1-2 | 1 | Fog", "3-6 | 2 | Sun"), "1–2 Fog|3–6 Sun"),
        ("d4,Coast\n1-4,Fog\nd4,Ice\n1-4,Sun", "Coast 1–4 Fog|Ice 1–4 Sun"),
        ("COAST,D4\nFog,1-4\nIce,d4\nSun,1-4", "COAST 1–4 Fog|Ice 1–4 Sun"),
        (foundry((1, 2, "Fog"), (2, 4, "Sun")), "1 Fog|2 Fog; Sun|3–4 Sun"),
        (foundry((1, 2, "[[/r 2d6 # loot]]{Some} coins")), "1–2 [[2d6]] coins"),
    ],
)
def test_more_shapes_of_a_table(text, labels):
    assert "|".join(row.label for row in table(text).rows) == labels


def test_foundrys_draw_without_replacement_is_kept():
    assert table(foundry((1, 4, "Fog"), replacement=False)).no_repeats
