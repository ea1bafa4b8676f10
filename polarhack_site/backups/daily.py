"""The backups that the server takes by itself: one file for each day on which anything changed."""

import contextlib
import hashlib
import logging
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from django.db import connection
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from archive.models import GameSession
from bot.models import Link
from campaigns.models import Campaign, Entry, Member
from herald.models import DiscordAccount
from notices.models import Device, Preferences
from polarhack_site.backups import file, taking
from polarhack_site.health import database_files

MAX_KEPT = 14
WATCH_SECONDS = 2
# A copy of PostgreSQL goes row by row, which is too slow to repeat as often.
REFRESH_SECONDS = {"sqlite": 600, "postgresql": 6 * 3600}
# On a server where sessions end all the time, backups still take only a tenth of its time.
REST_FACTOR = 10

logger = logging.getLogger(__name__)


@contextlib.contextmanager
def in_the_background() -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_run, args=[stopping], name="daily-backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        # A second Ctrl-C abandons the last backup, and the next start removes its draft.
        thread.join()


def todays_file() -> Path:
    return taking.backups_folder() / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"


def take_if_changed() -> None:
    if not (database_files.are_in_place() and User.objects.exists()):
        return
    today, state = todays_file(), _fingerprint()
    earlier = sorted(set(today.parent.glob("daily-????-??-??.sqlite3")) - {today})
    newest = [today] if today.exists() else earlier[-1:]
    if state not in map(_state_of, newest):
        taking.take_checked(today, state=state)
        for old in earlier[: 1 - MAX_KEPT]:
            old.unlink(missing_ok=True)


def _run(stopping: threading.Event) -> None:
    """At the start, when a session ends, at the stop, and now and then in between.

    It watches the database, as a session may be ended in another process.
    """
    ended, due, rested = None, 0.0, 0.0
    while not stopping.is_set():
        with _logging_failure():
            now, ends = time.monotonic(), GameSession.objects.aggregate(Count("ends"))
            if now >= due:
                ended, due = ends, now + REFRESH_SECONDS[connection.vendor]
                take_if_changed()
            elif ends != ended and now >= rested:
                ended = ends
                take_if_changed()
                rested = now + REST_FACTOR * (time.monotonic() - now)
        stopping.wait(WATCH_SECONDS)
    with _logging_failure():
        take_if_changed()
    connection.close()


@contextlib.contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        logger.error("Could not take the daily backup: %s", error)
        connection.close()


def _fingerprint() -> str:
    """Every change to a game makes an entry. The rest is what can change outside any game."""
    facts = (
        Entry.objects.order_by("-pk").values_list("public_id")[:1],
        User.objects.order_by("pk").values_list("username", "password"),
        Campaign.objects.order_by("pk").values_list(),
        Member.objects.order_by("pk").values_list(),
        DiscordAccount.objects.order_by("pk").values_list(),
        Link.objects.order_by("pk").values_list("user", "discord_id"),
        Device.objects.order_by("pk").values_list("endpoint"),
        Preferences.objects.order_by("pk").values_list(
            "muted_kinds", "muted_campaigns", "quiet_from", "quiet_until"
        ),
    )
    return hashlib.sha256(repr([list(rows) for rows in facts]).encode()).hexdigest()


def _state_of(path: Path) -> str | None:
    try:
        return file.label(path).get("state")
    except file.NotABackup:
        return None
