import pytest

from tests.journeys.trip import no_tables, stock_up


@pytest.fixture
def bare(cast):
    no_tables(cast)
    return cast


@pytest.fixture
def stocked(bare):
    stock_up(bare, bare.veikko, bare.ansa)
    return bare
