"""The backups that the server takes by itself: one file for each day on which anything changed."""

import contextlib
import hashlib
import logging
import threading
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from django.db import connection
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Entry, Member
from herald.models import DiscordAccount
from polarhack_site.backups import file, taking
from polarhack_site.health import database_files

MAX_KEPT = 14
CHECK_SECONDS = 600
# A laptop is shut after the game, so the day's file is brought up to date during it. A copy of
# PostgreSQL goes row by row, which is too slow to repeat so often.
REFRESH = {"sqlite": timedelta(hours=1), "postgresql": timedelta(days=1)}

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
        # A backup that takes longer is abandoned, and the next start removes its draft.
        thread.join(1)


def todays_file() -> Path:
    return taking.backups_folder() / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"


def take_if_due() -> None:
    if not (database_files.are_in_place() and User.objects.exists()):
        return
    today, state = todays_file(), _fingerprint()
    earlier = sorted(set(today.parent.glob("daily-????-??-??.sqlite3")) - {today})
    if today.exists():
        age = timedelta(seconds=time.time() - today.stat().st_mtime)
        if age < REFRESH[connection.vendor] or _state_of(today) == state:
            return
    elif earlier and _state_of(earlier[-1]) == state:
        return
    taking.take_checked(today, state=state)
    for old in earlier[: 1 - MAX_KEPT]:
        old.unlink(missing_ok=True)


def _run(stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            take_if_due()
        except Exception as error:
            logger.error("Could not take the daily backup, and will try again: %s", error)
        connection.close()
        stopping.wait(CHECK_SECONDS)


def _fingerprint() -> str:
    """Every change to a game makes an entry. The rest is what can change outside any game."""
    facts = (
        Entry.objects.order_by("-pk").values_list("public_id")[:1],
        User.objects.order_by("pk").values_list("username", "password"),
        Campaign.objects.order_by("pk").values_list(),
        Member.objects.order_by("pk").values_list(),
        DiscordAccount.objects.order_by("pk").values_list(),
    )
    return hashlib.sha256(repr([list(rows) for rows in facts]).encode()).hexdigest()


def _state_of(path: Path) -> str | None:
    try:
        return file.label(path).get("state")
    except file.NotABackup:
        return None
