"""Timed jobs, which run in the background in one server process at a time.

A job keeps no time of its own. It finds what is due in the database, and acts on it in a way that
leaves it no longer due. So it survives a restart, and does nothing twice.
"""

import logging
import threading
import time
import zlib
from collections.abc import Callable

from django.db import connection

POLL_SECONDS = 1
# After a wake-up, the rest of a burst has this long to join in.
GATHER_SECONDS = 0.3

Job = Callable[[], object]

logger = logging.getLogger(__name__)


class Scheduler:
    """One thread. Its jobs run in turn, so what may be slow for long has a scheduler to itself."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._periods: dict[Job, float] = {}
        self._next: dict[Job, float] = {}
        self._failing: set[Job] = set()
        self._woken, self.stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def every(self, *, seconds: float) -> Callable[[Job], Job]:
        """Declare a job. Import its module from the app's `ready()`."""

        def declare(job: Job) -> Job:
            self._periods[job] = seconds
            return job

        return declare

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """A job that is still under way is left behind."""
        self.stopping.set()
        self._woken.set()
        self._thread.join(0.7)

    def run_due(self) -> None:
        if not self._leads():
            return
        for job, period in self._periods.items():
            if self._next.get(job, 0) <= time.monotonic() and not self.stopping.is_set():
                self._next[job] = time.monotonic() + period
                self._attempt(job)

    def _attempt(self, job: Job) -> None:
        try:
            job()
            self._failing.discard(job)
        except Exception:
            # Said once, since a full disk would otherwise be reported every second.
            if job not in self._failing:
                logger.exception("The job %s failed, and will keep trying.", job.__name__)
            self._failing.add(job)

    def _leads(self) -> bool:
        """SQLite has only this process. PostgreSQL frees its lock when the holder dies."""
        if connection.vendor != "postgresql":
            return True
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [zlib.crc32(self._name.encode())])
            return bool(cursor.fetchone()[0])

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.run_due()
            except Exception:
                # PostgreSQL is away, which `wake_ups` reports. The next round connects afresh.
                connection.close()
            if self._woken.wait(POLL_SECONDS):
                self.stopping.wait(GATHER_SECONDS)
                self._woken.clear()
        connection.close()


timed = Scheduler("timed jobs")
every = timed.every
