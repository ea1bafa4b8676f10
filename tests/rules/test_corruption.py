import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.corruption import Corruption, Severity, tarring_rises, threshold
from rules.edge import Edge
from rules.rollers import GivenRoller
from rules.stand_ins.tables import TABLES
from rules.tables import Role

steps = st.lists(
    st.tuples(st.sampled_from(["gain", "curse", "rest", "cleanse", "tar"]), st.integers(0, 6))
)


def test_thresholds():
    assert (threshold(10, 1), threshold(13, 2), threshold(13, 2, round_up=True)) == (6, 8, 9)
    assert threshold(10, 1, adjustment=-2) == 4


def test_permanent_corruption_at_the_threshold_triggers_once_after_each_rest():
    after, triggered = Corruption(3, permanent=3).gain(1, permanent=False)
    assert triggered
    assert not after.gain(1, permanent=False)[1]
    assert after.relieved().gain(1, permanent=False)[1]


def test_a_gain_of_nothing_is_no_gain():
    assert not Corruption(3, permanent=3).gain(0, permanent=False)[1]


@given(st.integers(1, 12), steps)
def test_corruption_keeps_its_floor_and_triggers_only_as_foretold(limit, story):
    corruption = Corruption(limit)
    for step, amount in story:
        if step in ("gain", "curse"):
            needed = corruption.to_stigma
            corruption, triggered = corruption.gain(amount, permanent=step == "curse")
            assert triggered == (needed is not None and amount >= needed)
        elif step == "rest":
            corruption = corruption.relieved()
        else:
            corruption = (corruption.cleansed if step == "cleanse" else corruption.tarred)(amount)
        assert corruption.permanent >= corruption.tarring >= 0
        assert corruption.armed or corruption.total >= limit


@pytest.mark.parametrize(
    ("role", "sides"), [(Role.STIGMA, 20), (Role.TARRING, 12), (Role.OUT_OF_ACTION, 6)]
)
def test_each_stand_in_table_covers_its_die(role, sides):
    for part in Severity:
        rows = [TABLES[role].draw(GivenRoller([n]), part=part).row for n in range(1, sides + 1)]
        assert all(row.name and row.effect and row.part in ("", part) for row in rows)


def test_advantage_on_a_table_keeps_the_earlier_row_and_shows_the_other():
    table = TABLES[Role.OUT_OF_ACTION]
    drawn = table.draw(GivenRoller([6, 2]), Edge.ADVANTAGE)
    assert (drawn.row.low, drawn.other.low) == (2, 6)
    assert table.draw(GivenRoller([6, 2]), Edge.DISADVANTAGE).row.fatal


def test_each_kind_of_gain_is_kept_apart_and_cleansing_stops_at_the_floor():
    after = Corruption(9, tarring=1).gain(3, permanent=True)[0].gain(2, permanent=False)[0]
    assert (after.permanent, after.temporary) == (4, 2)
    assert [after.cleansed(amount).permanent for amount in (-1, 0, 2, 9)] == [4, 4, 2, 1]


def test_tarring_rises_once_a_level_when_the_stigmas_reach_the_level():
    assert [tarring_rises(stigmas, 2, 1) for stigmas in (1, 2, 3)] == [False, True, True]
    assert [tarring_rises(2, 2, last) for last in (2, 3)] == [False, True]
    assert [Severity.of(tarring) for tarring in (1, 2, 3, 4)] == [*Severity, "severe"]
