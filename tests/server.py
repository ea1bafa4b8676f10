"""The real server and its commands, each in a process of its own, on the tests' database."""

import contextlib
import subprocess
import sys

import httpx
from django.conf import settings

from benchmarks import server
from polarhack_site.backups import daily
from tests import shared_server


class Server(server.Server):
    def __init__(self, *arguments, **variables):
        super().__init__(*arguments, **{"DATABASE_URL": settings.TEST_DATABASE_URL} | variables)

    def start(self):
        # Or every start on the tests' own folder would begin with the day's backup, which takes
        # seconds on PostgreSQL. A server on any other folder takes it as usual.
        daily.todays_file().touch()
        super().start()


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
