"""The real server and its commands, each in a process of its own, on the tests' database."""

import contextlib
import subprocess
import sys

import httpx
from django.conf import settings

from benchmarks import server
from tests import shared_server, without_backups


class Server(server.Server):
    def __init__(self, *arguments, **variables):
        super().__init__(*arguments, **{"DATABASE_URL": settings.TEST_DATABASE_URL} | variables)
        if "POLARHACK_DATA" not in variables and self.command == server.Server.command:
            self.command = [sys.executable, "-m", without_backups.__name__, "serve"]


class SharedServer(Server):
    """Serves one test after another, since starting costs more than most tests do."""

    command = [sys.executable, "-m", shared_server.__name__, "serve"]

    def settle(self):
        """Wait until no request is under way. False if it has stopped, or a stream stays open."""
        try:
            httpx.get(self.url + shared_server.SETTLE, timeout=15, **server.PLAIN_HTTP)
        except httpx.TransportError:
            return False
        return True

    def wake(self, campaign_id):
        with contextlib.suppress(httpx.TransportError):
            httpx.get(f"{self.url}{shared_server.WAKE}?{campaign_id}", **server.PLAIN_HTTP)


def manage(*arguments, **variables):
    """Returns the exit code, and all that was printed."""
    result = subprocess.run(
        [*server.MANAGE, *map(str, arguments)],
        env=server.environment(**{"DATABASE_URL": settings.TEST_DATABASE_URL} | variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
        check=False,
    )
    return result.returncode, result.stdout
