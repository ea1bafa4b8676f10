import asyncio
import socket
import sys

import pytest
import uvicorn
from django.db.migrations.recorder import MigrationRecorder

from benchmarks.server import free_port
from polarhack_site import configuration
from polarhack_site.management.commands import serve
from tests.server import manage


def assert_stops_with(remedy, *arguments, **variables):
    code, output = manage("serve", "--port", free_port(), *arguments, **variables)
    assert (code, len(output.splitlines())) == (1, 1), output
    assert remedy in output
    return output


@pytest.mark.parametrize(
    ("variable", "value", "remedy"),
    [
        ("POLARHACK_URL", "table.example.org", "such as https://"),
        ("POLARHACK_URL", "https://example.org/table", "with no path"),
        ("POLARHACK_STORAGE_MB", "1 GB", "whole number"),
        ("POLARHACK_SIGNUP", "closed", "open or invite"),
        ("POLARHACK_SECRET_KEY", "hunter2", "Make one with"),
        ("POLARHACK_PROXIES", "*", "such as 127.0.0.1"),
        ("POLARHACK_DATA", __file__, "a folder that you can write to"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/table", "must look like postgres://"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:port/table", "must look like"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{unused}/table", "PostgreSQL is running"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_remedy(variable, value, remedy):
    output = assert_stops_with(remedy, **{variable: value.format(unused=free_port())})
    assert "hunter2" not in output


def test_a_busy_port_names_the_remedy():
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert_stops_with("Pick another with --port", "--port", other.getsockname()[1])


@pytest.mark.sqlite
def test_sqlite_takes_one_worker(transactional_db):
    assert_stops_with("set DATABASE_URL to a PostgreSQL database", "--workers", 2)


def test_a_database_from_a_newer_version_is_left_alone(transactional_db):
    record = MigrationRecorder.Migration.objects.create(app="sheets", name="9999_of_the_future")
    try:
        assert_stops_with("Upgrade to that version")
    finally:
        record.delete()


def test_a_public_address_makes_the_deployment_checks_clean(transactional_db):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert manage(*check)[0] == 1
    assert manage(*check, POLARHACK_URL="https://table.example.org")[0] == 0


def test_uvicorn_outlasts_a_proxys_idle_connection_and_avoids_the_proactor_loop(monkeypatch):
    configs = []
    monkeypatch.setattr(uvicorn.Config, "configure_logging", lambda self: None)
    monkeypatch.setattr(uvicorn.Server, "run", lambda self, sockets: configs.append(self.config))
    serve._run(None, workers=1)
    with monkeypatch.context() as on_windows:
        on_windows.setattr(sys, "platform", "win32")
        loop = configs[0].get_loop_factory()
    assert (loop, configs[0].timeout_keep_alive > 120) == (asyncio.SelectorEventLoop, True)


def test_the_address_is_written_as_a_browser_writes_its_origin(monkeypatch):
    monkeypatch.setenv("POLARHACK_URL", " HTTPS://Table.Example.org:443/ ")
    assert configuration.public_url() == "https://table.example.org"
