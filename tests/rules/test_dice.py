import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import dice, dice_box
from rules.dice import DiceError
from rules.edge import Edge
from rules.rollers import DiceWanted, GivenRoller, RandomRoller
from rules.tables import Row, Table


@st.composite
def expressions(draw):
    text = ""
    for _ in range(draw(st.integers(1, 4))):
        count, sides = draw(st.integers(2, 9)), draw(st.integers(1, 1000))
        rule = draw(st.sampled_from(["", "kh", "kl", "dl", "dh"]))
        pool = f"{count}d{sides}{rule}{draw(st.integers(1, count - 1)) if rule else ''}"
        term = draw(st.sampled_from([pool, str(sides), "d66"]))
        shape = draw(st.sampled_from(["{}", "{}", "{}*2", "(3-{})/2", "d4*({}/9)", "({}+1)[火]"]))
        text += draw(st.sampled_from("+-")) + shape.format(term)
    return text


@pytest.mark.parametrize(
    ("text", "faces", "total", "minimum", "maximum"),
    [
        ("d20", [17], 17, 1, 20),
        ("2D6 + 1", [3, 4], 8, 3, 13),
        ("d8+d6-1", [8, 2], 9, 1, 13),
        ("4d6kh3", [1, 5, 3, 6], 14, 3, 18),
        ("2d20kl", [15, 4], 4, 1, 20),
        ("4d6dl1", [2, 2, 6, 6], 14, 3, 18),
        ("3d6dh", [2, 5, 6], 7, 2, 12),
        ("d%", [100], 100, 1, 100),
        (" 2 d 6 − d4 ", [1, 1, 4], -2, -2, 11),
        ("7", [], 7, 7, 7),
        ("d66", [3, 5], 35, 11, 66),
        ("2d66kh1", [3, 5, 4, 1], 41, 11, 66),
        ("4d6d1", [2, 1, 6, 6], 14, 3, 18),
        ("2d6*10", [3, 4], 70, 20, 120),
        ("1 + 3d6 x 10", [1, 2, 3], 61, 31, 181),
        ("d6/2", [5], 2, 0, 3),
        ("10-d6/2", [5], 8, 7, 10),
        ("(d6+1)*2", [3], 8, 4, 14),
        ("d8-(d4-1)", [8, 3], 6, -2, 8),
        ("1d8[frost] + 1d4 [fire] + 2[luck]", [8, 2], 12, 4, 14),
        ("d100", [0], 100, 1, 100),
    ],
)
def test_expressions(text, faces, total, minimum, maximum):
    expression = dice.parse(text)
    assert expression.roll(GivenRoller(faces), "").total == total
    assert (expression.minimum, expression.maximum) == (minimum, maximum)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "2d",
        "d0",
        "0d6",
        "d6+",
        "d6 1",
        "101d6",
        "60d6+41d4",
        "d1001",
        "2d6kh3",
        "2d6dl2",
        "1+" * 100 + "1",
        "(d6",
        "d6/0",
        "d6/d8",
        "(60d6)*2+(41d4)",
        "d6*10000",
        "d6*999*999",
        "99*99*99",
    ],
)
def test_bad_expressions_are_refused(text):
    with pytest.raises(DiceError):
        dice.parse(text)


@pytest.mark.parametrize(
    ("text", "read", "edge", "label"),
    [
        ("/r 2d6", "2d6", "", ""),
        ("!ROLL d8+1 axe damage", "d8+1", "", "axe damage"),
        ("/rd20", "d20", "", ""),
        ("d6 damage", "d6", "", "damage"),
        ("4d6 kh 3", "4d6kh3", "", ""),
        ("d6 kills Husk 2", "d6", "", "kills Husk 2"),
        ("d6 # x2 +1", "d6", "", "x2 +1"),
        ("uD 6 torches", "Ud6", "", "torches"),
        ("dex+2 adv", "a DEX test at +2", "advantage", ""),
        ("WIS - 1 dis listening", "a WIS test at -1", "disadvantage", "listening"),
        ("d20 distance", "d20", "", "distance"),
        ("d6 火", "d6", "", "火"),
        ("d6 x2 xp", "d6*2", "", "xp"),
        ("1d8[frost] axe", "d8[frost]", "", "axe"),
        ("2d6+1 [axe]", "2d6+1", "", "[axe]"),
        ("d6 (axe)", "d6", "", "(axe)"),
        ("Strength -1 adv", "a STR test at -1", "advantage", ""),
        ("Torches Ud6", "Ud6", "", "Torches"),
        ("Strength potion (ud4) dis", "Ud4", "disadvantage", "Strength potion"),
    ],
)
def test_the_dice_box_reads_what_people_type(text, read, edge, label):
    asked = dice_box.read(text)
    assert (str(asked), asked.edge, asked.label) == (read, edge, label)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("2d6^2", "^2"),
        ("d6 fire x2", "fire x2"),
        ("d6 Ud6", "Ud6"),
        ("d6 d8", "d8"),
        ("d6!", "!"),
        ("2d6 3", "3"),
        ("2d6 fire +1", "fire +1"),
        ("2d6 plus 1", "plus 1"),
        ("4d6 drop lowest", "drop lowest"),
        ("4d6 r1", "r1"),
        ("d20 stealth adv", "stealth adv"),
        ("d6.5", ".5"),
        ("2d6+x", "+x"),
        ("Ud7", "Ud7"),
        ("Ud6+1", "+1"),
        ("dex+9", "+9"),
        ("dex+d4", "+d4"),
        ("12", "12"),
    ],
)
def test_the_dice_box_points_at_the_bad_part(text, part):
    with pytest.raises(DiceError) as error:
        dice_box.read(text)
    assert error.value.part == part
    assert "#" not in str(error.value)


@pytest.mark.parametrize("read", [dice.parse, dice_box.read])
@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("exploding", ["d6!", "3d6 e", "3d6e6", "3d6 e fire", "(d6!)+1", "2d6x"]),
        ("rerolls", ["4d6r1", "4d6 ro<2", "4d6 reroll ones"]),
        ("repeated", ["6 4d6", "6x 3d6", "6#4d6"]),
        ("successes", ["5d10>7", "5d10 t7"]),
        ("Fate", ["4dF"]),
    ],
)
def test_what_we_do_not_roll_is_refused_by_name(read, name, texts):
    for text in texts:
        with pytest.raises(DiceError, match=name):
            read(text)


def test_the_working_shows_each_step():
    roll = dice.parse("(d6+1)*10+d66[luck]").roll(GivenRoller([2, 3, 5]), "")
    assert roll.working == "(d6 (2) + 1) * 10 + d66 (35) luck"
    assert [(die.sides, die.face) for die in roll.dice] == [(6, 2), (6, 3), (6, 5)]


def test_a_table_numbered_from_1_to_66_keeps_a_flat_die():
    table = Table("Names", "d66", (Row(1, 9, "Aune"), Row(10, 66, "Eero")))
    assert table.draw(GivenRoller([7])).row.name == "Aune"


def test_a_bare_d20_with_advantage_keeps_the_lower():
    assert str(dice_box.with_edge(dice.parse("d20"), Edge.ADVANTAGE)[0]) == "2d20kl1"
    assert str(dice_box.with_edge(dice.parse("d20+2"), Edge.ADVANTAGE)[0]) == "2d20kh1+2"
    assert str(dice_box.with_edge(dice.parse("d20[ice]"), Edge.ADVANTAGE)[0]) == "2d20kl1[ice]"


@pytest.mark.parametrize(("edge", "total"), [(Edge.ADVANTAGE, 9), (Edge.DISADVANTAGE, 3)])
def test_advantage_on_damage_rolls_twice_and_keeps_the_higher(edge, total):
    assert dice.parse("2d6").roll(GivenRoller([1, 2, 4, 5]), "", edge).total == total


@given(expressions(), st.integers())
def test_a_total_stays_within_its_bounds(text, seed):
    expression = dice.parse(text)
    assert expression.minimum <= expression.roll(RandomRoller(seed), "").total <= expression.maximum


@given(expressions())
def test_an_expression_reads_back_as_written_in_any_case(text):
    expression = dice.parse(text)
    assert dice.parse(str(expression).upper().replace("+", " + ")) == expression


@given(st.text("dDkhlu%0123456789+- #!/rxadv٣\u017f", max_size=20) | st.text())
def test_any_text_gives_a_reading_or_a_dice_error(text):
    with contextlib.suppress(DiceError):
        assert str(dice_box.read(text))


def test_given_faces_must_fit_the_die():
    with pytest.raises(DiceWanted, match="never 7"):
        GivenRoller([7]).roll(1, 6, "damage")


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("2d3", {2, 3, 4, 5, 6}),
        ("d2*d2", {1, 2, 4}),
        ("d4/1", {1, 2, 3, 4}),
        ("d66", {int(tens + units) for tens in "123456" for units in "123456"}),
        ("2d66", set(range(22, 133))),
        ("d400+d400", set(range(2, 801))),
    ],
)
def test_the_totals_that_can_come_up(text, totals):
    assert set(dice.parse(text).totals()) == totals


def test_the_limit_on_dice_counts_both_sides_of_a_product():
    assert (dice.parse("100d2").count, dice.parse("2d4*3d2").count) == (100, 5)


def test_a_slip_in_a_roll_is_told_from_a_remark():
    texts = ("dex +", "dex adv!", "strange light", "dex is my best", "Hello")
    assert list(map(dice_box.is_meant_as_roll, texts)) == [True, True, False, False, False]


def test_typed_faces_are_used_before_any_are_rolled_and_must_fit_the_throw():
    assert GivenRoller([7], then=RandomRoller(1)).roll(1, 1000, "") == [7]
    with pytest.raises(DiceWanted, match=r"That takes 1 face\."):
        GivenRoller([], latest=[1, 2]).roll(1, 6, "")


def test_a_refusal_quotes_the_part_at_fault():
    with pytest.raises(dice.DiceError, match=r"^“101d6”: roll from 1 to 100 dice"):
        dice.parse("2+101d6")


def test_advantage_is_spelled_out_only_for_a_d20():
    read = [dice_box.with_edge(dice.parse(text), Edge.ADVANTAGE) for text in ("d20", "d6")]
    assert [(str(rolled), edge) for rolled, edge in read] == [("2d20kl1", ""), ("d6", "advantage")]
    assert str(dice_box.with_edge(dice.parse("d20"), Edge.NONE)[0]) == "d20"
