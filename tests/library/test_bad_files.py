"""What a reading doubts, and what it refuses."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from library import importing
from library.reading.text import Unreadable
from tests.library.files import doubts, problems, saved


@pytest.mark.parametrize(
    ("kind", "text", "doubt"),
    [
        ("table", "".join(f"{n}. Snow\n" for n in range(1, 20)), "make a d19. Are rows missing?"),
        ("table", "1-3 Calm\n4 Dark\n\nPage 12", "Left out: row 4 (“Page 12”)"),
        ("table", "Mild\n1 Ice\nModerate\n2 Fog\nSevere\n3-4 Tar", "one table without them"),
        ("equipment", "Name,Price\nRope,2\nTotal:,2", "Left out: row 3 (“Total: 2”)"),
        ("bestiary", "Name,HP,Attack\nWolf,8,Howl", "no damage: Howl (Wolf)"),
        ("bestiary", "Name,HP,Attack\nSeer,8,Heals d6", "nothing in play: Seer (“d6”)"),
    ],
)
def test_a_reading_says_what_it_doubts(kind, text, doubt):
    assert doubt in doubts(kind, text)


def test_a_plain_reading_doubts_nothing():
    assert doubts("table", "1-3 Calm\n4 Dark") == doubts("table", "d3\n1-3 Calm") == ""
    assert doubts("bestiary", saved().decode()) == ""


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (
            "table",
            "| d6 | Find |\n|---|---|\n| 1-2 | Ice |\n| 4-6 | Pack |",
            "Row 4, column d6: there is a gap: nothing covers a roll of 3",
        ),
        ("table", "d6,Find\n1-3,Ice\n3-6,Pack", "Row 3, column d6: a roll of 3 overlaps row 2"),
        ("table", "d6,Find\n1-3,Ice\n4-5,Pack", "nothing covers a roll of 6"),
        ("table", "d6,Find\n1-3,Ice\n4-8,Pack", "d6 cannot roll 4–8"),
        (
            "table",
            "d4,Find\n1,Ice\n02-Mar,Pack\n4,Sled",
            "Row 3, column d4: “02-Mar” is not a roll",
        ),
        ("table", "2-6 Foe\n7-12 Friend", "a roll of 1. If it is rolled on 2d6"),
        ("equipment", "Name\nDamage\nSword\nd8\nRope", "do not come out as rows of 2"),
        ("table", "just some words", "No rows were found"),
        ("bestiary", "Name,HP\nWolf,lots", "Row 2, column HP: “lots”"),
        ("bestiary", "Name,HP,Damage\nWolf,4,d4/d4", "“d4/d4”: a slash divides"),
        ("bestiary", "Name,HP,Damage\nWolf,4,d4/d4", "two attacks"),
        ("equipment", "Name,Damage\nSpear,d6/d8", "give each a row of its own"),
        ("bestiary", "Name,HP\nWolf,4\nWolf,5", "Row 3, column HP: an earlier row"),
        ("bestiary", "Name,HP,Notes\nWolf,4,big, grey", "Row 2, column 4"),
        ("bestiary", 'Name,HP,Notes\nWolf,4,"big\nBear,9,', "Row 2 opens a quote"),
        (
            "equipment",
            "Name,Range\nBow,far",
            "Row 2, column Range: “far” is not one of Melee, Ranged",
        ),
        ("equipment", "Name,Usage die\nOil Ud6,Ud8", "Row 2, column Usage die"),
        ("bestiary", "Wolf,9\nBear,20", "Which column holds HP?"),
        ("equipment", b"PK\x03\x04 a workbook", "Save it as CSV"),
        ("equipment", "Name\n" + "x\n" * 5001, "over 5,000 rows"),
        ("equipment", b"x" * (2 * 2**20 + 1), "over 2 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_wrong_is_named(kind, text, message):
    assert message in problems(kind, text)


pieces = st.sampled_from(
    [
        *'\n\n\n,;\t|"-+.',
        "Name",
        "HP",
        "d6",
        "d0",
        "1",
        "2-6",
        "00",
        "To",
        "Effect",
        "Part",
        "Ud4",
        " ",
        "é",
    ]
)


@given(
    st.sampled_from(importing.KINDS),
    st.lists(pieces, max_size=30).map("".join).map(str.encode) | st.binary(),
)
def test_anything_gives_a_reading_or_our_own_error(kind, content):
    with contextlib.suppress(Unreadable):
        assert importing.read(kind, content).rows
