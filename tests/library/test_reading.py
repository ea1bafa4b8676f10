import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from library import importing
from library.reading import grid
from tests.library.files import BESTIARY, saved, table


def test_a_creature_takes_a_row_for_each_attack():
    cat, ferryman = importing.read("bestiary", saved()).rows
    assert (cat["hp"], cat["armor"]) == ("2d6+2", "1")
    assert (ferryman["name"], ferryman["notes"]) == ("Søren the ferryman", "Drinks, then sings")
    assert [(a["name"], a["reach"], a["damage"]) for a in ferryman["attacks"]] == [
        ("Harpoon", "ranged", "d8"),
        ("Oar", "melee", "d4"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        saved(separator=";"),
        saved(separator="\t"),
        saved(end="\r\n", encoding="utf-8-sig"),
        saved(end="\r"),
        b"```csv\n" + saved() + b"```\n",
        saved().replace(b",9,", b",9.00E+00,").replace(b",1,", ",\uff11,".encode()),
        saved(separator="\t", encoding="utf-16"),
        saved(encoding="utf-16-be"),
        saved(encoding="cp1252"),
        b"sep=;\n" + saved(separator=";"),
        saved([["Beasts, of the north"], [], *BESTIARY, [""] * 7]),
        saved([[cell.upper() for cell in BESTIARY[0]], *BESTIARY[1:]]),
        saved([row[::-1] for row in BESTIARY]),
        saved([["", *row] for row in BESTIARY]),
        saved([*BESTIARY[:3], ["", "", "", "Oar", "MELEE", "D4"]]),
        saved([*BESTIARY[:2], BESTIARY[0], *BESTIARY[2:]]),
        "\n".join(
            f"| {' | '.join(row)} |" for row in [BESTIARY[0], [":--"] * 7, *BESTIARY[1:]]
        ).encode(),
    ],
)
def test_however_it_was_saved_it_reads_the_same(content):
    assert importing.read("bestiary", content) == importing.read("bestiary", saved())


def test_equipment():
    text = (
        "Item,Usage die,Damage,Range,Armour,Price\nCandles,d6,,,,2\nDarts Ud12,,,,,\n"
        "Bow,,d6,Ranged,,\nCoat,-,,,1.0,"
    )
    assert importing.read("equipment", text.encode()).rows == [
        {"name": "Candles", "full_usage_die": 6, "kind": "gear", "price": 2},
        {"name": "Darts", "full_usage_die": 12, "kind": "gear"},
        {"name": "Bow", "damage": "d6", "reach": "ranged", "kind": "weapon"},
        {"name": "Coat", "armor": "1", "kind": "gear"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        (
            "Omens\n\nd4\tName\tEffect\n1\tCalm\tNothing, yet\n2–3\tWind\tTents strain\n"
            "4\tDark\tNo dawn"
        ),
        "1. Calm - Nothing, yet\n2-3) Wind: Tents\n   strain\n4 Dark — No dawn",
        (
            "d4\n\nName\n\nEffect\n\n1\n\nCalm\n\nNothing, yet\n\n2-3\n\nWind\n\n"
            "Tents strain\n\n4\n\nDark\n\nNo dawn"
        ),
        (
            "| d4 | Result | Effect |\n|---|---|---|\n| 4+ | **Dark** | No dawn |\n"
            "| 1 | Calm | Nothing, yet |\n| 2 to 3 | Wind | Tents strain |"
        ),
        "EFFECT;name;Roll\nNothing, yet;Calm;1\nTents strain;Wind;2-3\nNo dawn;Dark;4",
        '1,Calm,"Nothing, yet"\n2-3,Wind,Tents strain\n4,Dark,No dawn',
    ],
)
def test_the_shapes_of_a_table(text):
    read = table(text)
    assert read.dice == "d4"
    assert [(r.low, r.high, r.name, r.effect) for r in read.rows] == [
        (1, 1, "Calm", "Nothing, yet"),
        (2, 3, "Wind", "Tents strain"),
        (4, 4, "Dark", "No dawn"),
    ]


def test_a_table_takes_its_title_signs_and_a_plain_modifier():
    read = table(
        "Marks\n\nd2\tSigns\tEffect\n1\tGrey hands\t−1 to DEX tests\n"
        "2\tNo echo\t-1 to WIS tests at night"
    )
    assert (read.name, read.rows[0].signs) == ("Marks", "Grey hands")
    assert [row.does for row in read.rows] == ["-1 to DEX tests", ""]


def test_a_column_that_we_do_not_know_joins_the_effect():
    (row,) = table("d1,Signs,Effect,Page\n1,Grey hands,Stares.,12").rows
    assert (row.name, row.effect) == ("Grey hands", "Stares. Page: 12")


def results(text):
    return [(row.range, row.name, row.effect) for row in table(text).rows]


@pytest.mark.parametrize(
    "text",
    [
        "1\tCalm\t3\tFog\n2\tWind\t4\tDark",
        "d4,Result,d4,Result\n1,Calm,3,Fog\n2,Wind,4,Dark",
        "1. Calm\n    2. Wind\n    3. Fog\n    4. Dark",
        "1.\tCalm\n2.\tWind\n3.\tFog\n4.\tDark",
        "1. Calm\n2. Wind\n3. Fog\n4. Dark\n\nPage 12 of 40",
        "Mild\n1. Calm\nModerate\n2. Wind\n3. Fog\nSevere\n4. Dark",
    ],
)
def test_how_a_table_was_laid_out_is_no_part_of_its_rows(text):
    assert table(text).dice == "d4"
    assert results(text) == [
        ("1", "Calm", ""),
        ("2", "Wind", ""),
        ("3", "Fog", ""),
        ("4", "Dark", ""),
    ]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1 - Calm\n2 - 6 wolves attack", ("2", "6 wolves attack", "")),
        ("1 - Calm\n2 - 6 - Wolves", ("2–6", "Wolves", "")),
        (
            "1. Calm\n2. Wolves - a pack of\n3 follows you",
            ("2", "Wolves", "a pack of 3 follows you"),
        ),
        ("1. Snow\n2. Storm\n3 wolves", ("3", "wolves", "")),
        ("1. Snow\n2-3 hail\n4-6 fog", ("4–6", "fog", "")),
        ("1 - Snow\n2 - 3 Hail\n4 - 6 Fog", ("4–6", "Fog", "")),
        ("Weather (d2 +1 in winter)\n1. Snow\n2. Fog", ("2", "Fog", "")),
        ('1\t"Old" Tom\t\n2\tAune\t"Tall,\nand loud"', ("2", "Aune", "Tall,\nand loud")),
        ("1,Rats,3,small\n2,Bats,2,winged", ("2", "Bats", "winged")),
        ("1 calm\n2 wolves", ("2", "wolves", "")),
        ("1 Calm\n2\u20116 Wolves", ("2–6", "Wolves", "")),
        ("1.\tCalm\n2.\tWinded - shaken", ("2", "Winded", "shaken")),
        ('1\tCalm\n2\t"Run," it says', ("2", '"Run," it says', "")),
        ("1. Calm:\n\nNothing\n\n2. Wind:\n\nTents strain", ("2", "Wind", "Tents strain")),
        (
            "d2\tFind\tCoins\tWorth\n1\tPack\t3\tlittle\n2\tBox\t4\tmuch",
            ("2", "Box", "Coins: 4 Worth: much"),
        ),
        ("1\nMild\n2\nModerate\n3\nSevere", ("3", "Severe", "")),
    ],
)
def test_numbers_and_quotes_in_a_result_stay_in_it(text, last):
    assert results(text)[-1] == last


@pytest.mark.parametrize(
    "rows", ["1. {0} nails\n2. {0} tears", "d2,Name\n1,{0} nails\n2,{0} tears"]
)
def test_headings_make_parts_where_the_rolls_start_again(rows):
    parts = ("Mild", "Moderate", "Severe")
    read = table("\n\n".join(f"## {part}\n{rows.format(part)}" for part in parts))
    assert [(row.part, row.low, row.name) for row in read.rows] == [
        (part.lower(), low, f"{part} {name}")
        for part in parts
        for low, name in enumerate(("nails", "tears"), 1)
    ]


def test_damage_may_stand_in_the_attacks_own_cell():
    text = "Name;HP;Attack\nWolf;8;Bite d6\nBear;12;Claws (2d6 + 1), hug: d4 damage\nElk;9;D8"
    creatures = importing.read("bestiary", text.encode()).rows
    assert [[(a["name"], a["damage"]) for a in c["attacks"]] for c in creatures] == [
        [("Bite", "d6")],
        [("Claws", "2d6+1"), ("hug", "d4")],
        [("Attack", "d8")],
    ]


def test_a_range_may_be_a_band():
    text = b"Name,HP,Damage,Range\nAxe,1,d8,Close\nBow,1,d6,faraway"
    attacks = [creature["attacks"][0] for creature in importing.read("bestiary", text).rows]
    for rows in (attacks, importing.read("equipment", text).rows):
        assert [(r["reach"], r.get("furthest")) for r in rows] == [
            ("melee", None),
            ("ranged", "Faraway"),
        ]


def test_a_list_may_come_one_cell_to_a_line():
    by_cell = importing.read("equipment", b"Name\nDamage\nSword\nd8\nRope\n-")
    assert by_cell == importing.read("equipment", b"Name,Damage\nSword,d8\nRope,")
    assert len(importing.read("equipment", b"Name\nSword\nRope").rows) == 2


def test_other_dice():
    assert table("d6+2,Result\n3-5,Foe\n6-8,Friend").dice == "d6+2"
    assert table("2d6,Result\n2-6,Foe\n7-12,Friend").dice == "2d6"
    assert table("d%\tFind\n01-50\tIce\n51-00\tMore ice").rows[1].high == 100
    assert [row.name for row in table("d2\nCoins\n1\n10\n2\n1").rows] == ["10", "1"]


@pytest.mark.parametrize(
    "text", ["=1+1", "+2", "-1 to DEX", "@here", "3-5", "1/2", "007", "TRUE", "Mar 3", "'=x"]
)
def test_cells_stay_text_in_a_spreadsheet_and_read_back(text):
    written = grid.write([["a", text]]).decode("utf-8-sig")
    assert next(csv.reader(io.StringIO(written)))[1] == f"'{text}"
    assert next(grid.candidates(written.replace("\r", "")))[0].cells == ["a", text]


def test_check_prints_the_rows_and_saves_nothing(cast, tmp_path):
    file, output, before = tmp_path / "beasts.csv", io.StringIO(), cast.state()
    file.write_bytes(saved())
    call_command("import_library", "--kind", "bestiary", "--check", file, stdout=output)
    assert [row["name"] for row in json.loads(output.getvalue())] == [
        "Snow cat",
        "Søren the ferryman",
    ]
    with pytest.raises(CommandError, match="no campaign nonsense"):
        call_command("import_library", "--kind", "bestiary", "--campaign", "nonsense", file)
    assert cast.state() == before
    call_command(
        "import_library", "--kind", "bestiary", "--campaign", cast.campaign.pk, file, stdout=output
    )
    assert len(cast.state()) == len(before) + 2
