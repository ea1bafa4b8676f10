"""How a server process keeps its memory small, and the collector's pauses short."""

import ctypes
import gc
import platform

# From glibc's malloc.h.
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before any thread starts. On Linux, each would keep a heap as large as its largest
    page. Python's global lock lets one run at a time, so they lose nothing by sharing."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def settle_the_collector() -> None:
    # What is left of loading lives for good, and the collector need not pause to walk it.
    gc.collect()
    gc.freeze()
    # A page makes thousands of objects that are gone by its end.
    gc.set_threshold(5000)
