"""Reading JSON in bounded memory.

`json.loads` builds all that it is given before anything can be checked, and lets no other thread
run meanwhile. A few kilobytes of a zip can unpack to millions of empty lists.
"""

import codecs
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from archive.transfer.checks import InvalidExport, TooLarge, need

CHUNK = 256 * 2**10
MAX_ITEMS = 100_000
MAX_DEPTH = 20
MAX_VALUE_BYTES = 16 * 2**20

# What Python spends on these, in bytes, rounded up.
_CONTAINER, _SLOT = 200, 32


def load(chunks: Iterable[bytes], name: str, max_memory: float) -> Any:
    """`chunks` are of up to `CHUNK` bytes. One alone is too small to do harm, so it is left to
    `json`, which is ten times as quick.

    A NUL is read as U+FFFD: SQLite has let some into exports, and PostgreSQL can store none.
    """
    import ijson

    chunks = iter(chunks)
    first, second = next(chunks, b"").removeprefix(codecs.BOM_UTF8), next(chunks, b"")
    try:
        if not second and rb"\u0000" not in first:
            return json.loads(first)
        return _build(_events(chain(filter(None, [first, second]), chunks), name), name, max_memory)
    except InvalidExport:
        raise
    except (ValueError, RecursionError, ijson.JSONError):
        raise InvalidExport(f"{name} is cut short, or is not JSON.") from None


def _events(chunks: Iterable[bytes], name: str) -> Iterator[tuple[str, Any]]:
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    waiting = 0
    for chunk in chunks:
        parser.send(chunk)
        waiting = 0 if events else waiting + len(chunk)
        need(waiting <= MAX_VALUE_BYTES, f"{name} has a value of over 16 MB.")
        yield from events
        events.clear()
    parser.close()
    yield from events


def _build(events: Iterable[tuple[str, Any]], name: str, max_memory: float) -> Any:
    too_deep = f"{name} is nested over {MAX_DEPTH} deep."
    too_long = f"{name} has a list of over {MAX_ITEMS:,} items."
    too_large = f"{name} is too large: it would take over {max_memory // 2**20} MB of memory."
    top: list[Any] = []
    within: list[Any] = [top]
    # Every row of a kind has the same keys, which are kept once.
    keys: dict[str, str] = {}
    key, spent = "", 0
    for event, value in events:
        if event == "map_key":
            key = keys.setdefault(value, value)
            if key is value:
                spent += sys.getsizeof(key) + _SLOT
        elif event in ("end_map", "end_array"):
            within.pop()
        else:
            holder = within[-1]
            if event in ("start_map", "start_array"):
                value = {} if event == "start_map" else []
                within.append(value)
                need(len(within) <= MAX_DEPTH + 1, too_deep)
                spent += _CONTAINER
            elif value and value is not True:
                if event == "string":
                    value = value.replace("\0", "\N{REPLACEMENT CHARACTER}")
                spent += sys.getsizeof(value)
            if isinstance(holder, dict):
                holder[key] = value
            else:
                holder.append(value)
                need(len(holder) <= MAX_ITEMS, too_long)
            spent += _SLOT
        if spent > max_memory:
            raise TooLarge(too_large)
    return top[0]
