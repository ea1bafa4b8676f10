import pytest
from django.db import connection
from hypothesis import settings

from tests.cast import Cast
from tests.connections import close_every_connection
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    """`scripts/test` runs the suite on SQLite, and with `--postgres` on PostgreSQL."""
    other = "postgresql" if connection.vendor == "sqlite" else "sqlite"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Every run has a database server or folder of its own, so the name needs no suffix."""


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    yield
    with django_db_blocker.unblock():
        close_every_connection()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def shared_cast(transactional_db):
    """The cast, committed, so that other threads and processes see it."""
    return Cast()


@pytest.fixture
def server(shared_cast):
    """One for each test, so that no request is still under way when the tables are emptied."""
    with Server() as server:
        yield server
        assert "Traceback" not in server.output()
