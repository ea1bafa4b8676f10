"""Threads and Playwright's event loop each open a connection that `connection.close()` misses."""

from django.db.backends.signals import connection_created

_opened = set()


def _remember(connection, **kwargs):
    _opened.add(connection)


connection_created.connect(_remember)


def close_every_connection():
    while _opened:
        connection = _opened.pop()
        connection.inc_thread_sharing()
        connection.close()
        connection.dec_thread_sharing()
