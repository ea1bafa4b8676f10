import pytest
from hypothesis import settings

from tests.cast import Cast
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def shared_cast(transactional_db):
    """The cast, committed, so that other threads and processes see it."""
    return Cast()


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server() as server:
        yield server


@pytest.fixture
def server(running_server, shared_cast):
    logged = len(running_server.output())
    yield running_server
    assert "Traceback" not in running_server.output()[logged:]
