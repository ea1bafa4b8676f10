"""Telling every server process that a campaign's log has grown.

On SQLite there is only this process. PostgreSQL carries the word between them.
"""

import logging
import threading
import time
from functools import partial
from uuid import UUID

from django.db import connection, transaction

from engine.live.hub import hub

CHANNEL = "polarhack_log"
CHECK_SECONDS = 15
RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)


def send(campaign_id: UUID) -> None:
    """Call it in the transaction. Nobody hears unless that commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(campaign_id)])
    else:
        transaction.on_commit(partial(hub.wake, campaign_id))


def listen() -> None:
    if connection.vendor == "postgresql":
        threading.Thread(target=_listen_forever, name="wake-ups", daemon=True).start()


def _listen_forever() -> None:
    was_up = True
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute(f"LISTEN {CHANNEL}")
                was_up = True
                # What was written while nobody listened woke nobody.
                hub.wake_all()
                while True:
                    for notice in connection.connection.notifies(timeout=CHECK_SECONDS):
                        hub.wake(UUID(notice.payload))
                    # A connection that has died without a word only fails when it is used.
                    cursor.execute("SELECT 1")
        except Exception as error:
            if was_up:
                logger.error("Lost PostgreSQL, and will keep trying: %s", error)
            was_up = False
            connection.close()
            time.sleep(RETRY_SECONDS)
