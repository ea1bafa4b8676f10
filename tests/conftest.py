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


# Left running for longer, it would send the posts that Discord's tests mean for their own server.
@pytest.fixture(scope="module")
def running_server(django_db_setup):
    with Server() as server:
        yield server


@pytest.fixture
def server(running_server, shared_cast):
    logged = len(running_server.output())
    yield running_server
    assert "Traceback" not in running_server.output()[logged:]
