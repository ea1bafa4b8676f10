"""A real server on loopback. The tests use it too."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

import httpx
import psutil

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]
# For httpx, which otherwise spends 30 ms on each client loading certificates.
PLAIN_HTTP: dict[str, Any] = {"trust_env": False, "verify": False}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def environment(**variables: str) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
    return inherited | variables


class Server:
    command = [*MANAGE, "serve"]
    folder = ROOT

    def __init__(self, *arguments: str, **variables: str) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments, self._environment = arguments, environment(**variables)

    def __enter__(self) -> Self:
        self._log = tempfile.TemporaryFile("a+")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self.stop()
        finally:
            self.kill()
            self._log.close()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port), *self._arguments],
            cwd=self.folder,
            env=self._environment,
            stdout=self._log,
            stderr=self._log,
        )
        with httpx.Client(base_url=self.url, timeout=60, **PLAIN_HTTP) as client:
            for _ in range(1200):
                if self.process.poll() is not None:
                    break
                try:
                    client.get("/healthz").raise_for_status()
                except httpx.TransportError:
                    time.sleep(0.05)
                else:
                    return
        self.kill()
        raise RuntimeError(f"The server did not start.\n{self.output()}")

    def stop(self) -> int:
        """As Ctrl-C does. The server first finishes its backups."""
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        return self.process.wait(90)

    def kill(self) -> None:
        """`kill -9`, of the workers too."""
        processes = self.processes()
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def processes(self) -> list[psutil.Process]:
        if self.process.poll() is not None:
            return []
        first = psutil.Process(self.process.pid)
        return [first, *first.children(recursive=True)]

    def megabytes(self) -> float:
        return float(sum(process.memory_info().rss for process in self.processes()) / 10**6)

    def output(self) -> str:
        self._log.seek(0)
        return self._log.read()
