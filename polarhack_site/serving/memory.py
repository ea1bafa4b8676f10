"""How a server process keeps its memory small, and the collector's pauses short."""

import asyncio
import ctypes
import gc
import platform

# From glibc's malloc.h.
_M_ARENA_MAX = -8
_IS_GLIBC = platform.libc_ver()[0] == "glibc"
GIVE_BACK_SECONDS = 10


def share_one_heap() -> None:
    """Call it before any thread starts. On Linux, each would keep a heap as large as its largest
    page. Python's global lock lets one run at a time, so they lose nothing by sharing."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def give_back_forever() -> None:
    """On Linux, what a picture or an import has freed would otherwise stay with the process."""
    while _IS_GLIBC:
        await asyncio.sleep(GIVE_BACK_SECONDS)
        ctypes.CDLL(None).malloc_trim(0)


def settle_the_collector() -> None:
    # What is left of loading lives for good, and the collector need not pause to walk it.
    gc.collect()
    gc.freeze()
    # A page makes thousands of objects that are gone by its end.
    gc.set_threshold(5000)
