"""Transactions that write. A campaign has one writer at a time, so its log has one order."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from accounts.queries import lookup
from campaigns.models import Campaign
from campaigns.refusals import Gone, Refused

# How long one campaign's transaction may work, and how long once another writer waits for it.
# They are seconds of CPU, so that a busy machine does not refuse what is really small.
MAX_SECONDS = 5.0
MAX_SECONDS_IN_THE_WAY = 1.5

# SQLite's own busy handler sleeps and retries, so writers wait far longer than they do in a queue.
_sqlite_writer = threading.RLock()
_waiting_threads: set[int] = set()


class TooMuchWork(Refused):
    def __init__(self) -> None:
        super().__init__(
            "That is more than the server can do at once without holding up other tables, so "
            "nothing was changed. Do it in smaller parts, or try again when nobody is playing."
        )


@contextlib.contextmanager
def writing() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if connection.vendor == "sqlite":
            _waiting_threads.add(threading.get_ident())
            stack.enter_context(_sqlite_writer)
            _waiting_threads.discard(threading.get_ident())
        with transaction.atomic():
            yield


@contextlib.contextmanager
def _bounded() -> Iterator[None]:
    """Refuse every query once the time is up."""
    started = time.thread_time()

    def check(execute: Callable[..., Any], *query: Any) -> Any:
        limit = MAX_SECONDS_IN_THE_WAY if _waiting_threads else MAX_SECONDS
        if time.thread_time() - started > limit:
            raise TooMuchWork
        return execute(*query)

    with connection.execute_wrapper(check):
        yield


@contextlib.contextmanager
def holding(campaign_id: UUID) -> Iterator[Campaign]:
    """Until this ends, nobody else changes the campaign's game."""
    with writing(), _bounded():
        lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
        if not (campaign := lookup(Campaign, lock, id=campaign_id)):
            raise Gone
        yield campaign


@contextlib.contextmanager
def holding_all(*campaigns: Campaign) -> Iterator[list[Campaign]]:
    """As `holding`. They are always locked in the same order, a home before its games, so that
    two writers never wait for each other."""
    in_order = sorted(campaigns, key=lambda each: (each.home_id is not None, each.pk))
    with contextlib.ExitStack() as stack:
        held = {each.pk: stack.enter_context(holding(each.pk)) for each in in_order}
        yield [held[each.pk] for each in campaigns]
