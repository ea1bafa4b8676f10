"""The real server, as `scripts/serve` runs it, on the tests' database."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time

import httpx
from django.conf import settings


def environment(**variables):
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | variables


class Server:
    def __init__(self, *arguments, **variables):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments = arguments
        database = f"sqlite:///{settings.DATABASES['default']['TEST']['NAME']}"
        self._environment = environment(**{"DATABASE_URL": database} | variables)

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        self._log.close()

    def start(self):
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port), *self._arguments]
        self.process = subprocess.Popen(
            command,
            cwd=settings.BASE_DIR,
            env=self._environment,
            stdout=self._log,
            stderr=self._log,
        )
        for _ in range(600):
            assert self.process.poll() is None, self.output()
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.1)
        raise AssertionError(f"The server did not start.\n{self.output()}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(30)

    def output(self):
        self._log.seek(0)
        return self._log.read()
