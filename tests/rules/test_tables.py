from rules.edge import Edge
from rules.rollers import GivenRoller
from rules.tables import Row, Table

ROWS = (Row(1, 2, "Fog"), Row(3, 3, "Hail"), Row(4, 4, "Sleet"))
WEATHER = Table("Weather", "d4", ROWS)


def test_a_row_that_was_drawn_gives_way_to_the_next_and_the_last_to_the_first():
    draws = [WEATHER.draw(GivenRoller([n]), taken=t) for n, t in ((3, [1]), (4, [2]), (3, [2]))]
    assert [(each.row.label, each.moved_on) for each in draws] == [
        ("4 Sleet", True),
        ("1–2 Fog", True),
        ("3 Hail", False),
    ]


def test_advantage_keeps_the_milder_row_and_offers_the_other_if_it_differs():
    draws = [WEATHER.draw(GivenRoller(faces), Edge.ADVANTAGE) for faces in ((4, 1), (2, 1))]
    assert [(each.row, each.other) for each in draws] == [(ROWS[0], ROWS[2]), (ROWS[0], None)]


def test_a_part_that_has_run_out_starts_afresh_and_leaves_the_others():
    rows = tuple(Row(n, n, "Fog", part=part) for part in ("Coast", "Glacier") for n in (1, 2))
    table = Table("Weather", "d2", rows)
    assert table.taking(rows[0], [2]) == [0, 2]
    assert table.taking(rows[0], [1, 2]) == [2]
