"""The real server and its commands, each in a process of its own, on the tests' database."""

import subprocess

from django.conf import settings

from benchmarks import server


class Server(server.Server):
    def __init__(self, *arguments, **variables):
        super().__init__(*arguments, **{"DATABASE_URL": settings.TEST_DATABASE_URL} | variables)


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
