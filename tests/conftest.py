import contextlib
import functools
import gc
import re

import pytest
from django.db import connection
from django.test.signals import template_rendered
from hypothesis import settings

from tests import dice
from tests.caches import empty_caches
from tests.cast import Cast
from tests.connections import close_every_connection
from tests.server import SharedServer
from tests.snapshot import Snapshot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NEXT_TEST = pytest.StashKey()

# Most of these start a browser, or servers and commands of their own.
DEEP_FOLDERS = {"browser", "drills", "hosting"}
THE_EVENING = "test_journey.py"
# In a test's file or name. These are where SQLite and PostgreSQL differ.
DATABASE_WORDS = re.compile(
    r"_(lock|race|order|sort|search|names\.py|paging|timeline|nul_|migrat|transfer|formats|random_)"
)


def pytest_itemcollected(item):
    is_long = item.get_closest_marker("slow") or item.path.name.startswith("test_random_")
    if (is_long or item.path.parent.name in DEEP_FOLDERS) and item.path.name != THE_EVENING:
        item.add_marker("deep")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    belongs = belongs_on_sqlite if connection.vendor == "sqlite" else belongs_on_postgresql
    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = sorted(filter(belongs, items), key=place_in_the_run)


def belongs_on_sqlite(item):
    return not item.get_closest_marker("postgresql")


def belongs_on_postgresql(item):
    """What a database can change. Tests of races, notifications and backups commit their rows."""
    if item.get_closest_marker("postgresql") or item.get_closest_marker("both_databases"):
        return True
    if item.get_closest_marker("sqlite") or "playwright" in item.fixturenames:
        return False
    if "transactional_db" in item.fixturenames:
        return True
    name = f"{item.path.name} {item.originalname}"
    return "db" in item.fixturenames and bool(DATABASE_WORDS.search(name))


def place_in_the_run(item):
    """Slow tests go early, so that no process is left to finish one alone.

    Those that share a server stand together. The browser's come last, since Playwright leaves
    an event loop running, beside which no async view can be called.
    """
    uses = item.fixturenames
    return ("playwright" in uses, "server" in uses, not item.get_closest_marker("slow"))


def pytest_collection_finish():
    """As in the server: the garbage collector need not keep walking what has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_protocol(item, nextitem):
    item.stash[NEXT_TEST] = nextitem


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Every run has a database server or folder of its own, so the name needs no suffix."""


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    yield
    with django_db_blocker.unblock():
        close_every_connection()


@pytest.fixture(autouse=True)
def _empty_caches():
    empty_caches()


@pytest.fixture(autouse=True)
def _same_dice():
    dice.start_again()


@pytest.fixture(autouse=True)
def _no_record_of_templates(request, monkeypatch):
    """Django's client copies the context of every template. Of the slow tests, only the tour
    has a use for that."""
    if request.node.get_closest_marker("slow") and request.path.parent.name != "browser":
        monkeypatch.setattr(template_rendered, "send", lambda **_: [])


@functools.cache
def cast_snapshot():
    return Snapshot(Cast)


@pytest.fixture
def cast(db):
    return cast_snapshot().restore()


@pytest.fixture
def shared_cast(transactional_db):
    """The cast, committed, so that other threads and processes see it."""
    return Cast()


@pytest.fixture(scope="session")
def spare_servers(django_db_setup):
    """Holds the server that one test leaves running for the next."""
    spare = []
    yield spare
    for server in spare:
        server.__exit__()


@pytest.fixture
def server(shared_cast, spare_servers, request):
    """A running server, with empty caches. A test may stop it, or kill it and start it again.

    It is kept only if the very next test wants one too. Beside any other test it would send that
    test's Discord messages, or stand in the way of its restore.
    """
    with contextlib.ExitStack() as stopping:
        server = spare_servers.pop() if spare_servers else SharedServer().__enter__()
        stopping.push(server)
        printed_before = len(server.output())
        yield server
        # No request may be under way when the tables are emptied.
        is_settled = server.settle()
        assert "Traceback" not in server.output()[printed_before:]
        if is_settled and "server" in getattr(request.node.stash[NEXT_TEST], "fixturenames", ()):
            stopping.pop_all()
            spare_servers.append(server)
