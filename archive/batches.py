"""Cutting long work into pieces."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from engine.log.locks import writing

SIZE = 500

Item = TypeVar("Item")


def batched(
    items: Iterable[Item], weight: Callable[[Item], int] = lambda item: 1
) -> Iterator[list[Item]]:
    """Split `items` into lists, each of which ends once its weights add up to `SIZE`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += weight(item)
        if total >= SIZE:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


@contextlib.contextmanager
def brief_write() -> Iterator[None]:
    """One of many transactions. The pause lets a writer who is waiting for the lock take it."""
    with writing():
        yield
    time.sleep(0.002)
