"""Heavy work lets other threads in often, and stops when its client has gone."""

import asyncio
import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from django.db import connection

# A request gives up Python's global lock at every query, and a busy thread then keeps it for
# this long. Python's own 5 ms would add a third of a second to a roll.
_SWITCH_SECONDS = 0.0001
_USUAL_SECONDS = sys.getswitchinterval()
# An ordinary request that has taken this long, as a long undo may, is treated as heavy work.
SLOW_SECONDS = 0.1

_at_work, _counting = 0, threading.Lock()


class ClientGone(BaseException):
    """Not an Exception, so that neither a view nor Django takes it for a fault."""


@contextlib.contextmanager
def giving_way(gone: threading.Event) -> Iterator[None]:
    """Raises ClientGone at the first query after `gone` is set. Later ones run, to clean up."""
    has_stopped = False

    def stop_once(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal has_stopped
        if gone.is_set() and not has_stopped:
            has_stopped = True
            raise ClientGone
        return execute(*query)

    with _switching_often(), connection.execute_wrapper(stop_once):
        yield


@contextlib.contextmanager
def giving_way_once_slow() -> Iterator[None]:
    """For the event loop, while it waits for an ordinary request's thread."""
    with contextlib.ExitStack() as stack:
        loop = asyncio.get_running_loop()
        timer = loop.call_later(SLOW_SECONDS, stack.enter_context, _switching_often())
        stack.callback(timer.cancel)
        yield


@contextlib.contextmanager
def _switching_often() -> Iterator[None]:
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(step: int) -> None:
    """Switching often slows ordinary requests down, so it lasts only while heavy work does."""
    global _at_work
    with _counting:
        _at_work += step
        sys.setswitchinterval(_SWITCH_SECONDS if _at_work else _USUAL_SECONDS)
