"""`reverse`, for pages that hold a hundred URLs which differ only in their ids."""

import functools
from uuid import UUID

from django import urls

_ANY_ID = UUID("ffffffff-ffff-ffff-ffff-ffffffffffff")


def reverse(name: str, *args: object) -> str:
    shape = tuple(_ANY_ID if isinstance(each, UUID) else each for each in args)
    return _pattern(name, shape).format(*(each for each in args if isinstance(each, UUID)))


@functools.lru_cache(2000)
def _pattern(name: str, shape: tuple[object, ...]) -> str:
    # Any braces in the arguments are percent-encoded by now.
    return urls.reverse(name, args=shape).replace(str(_ANY_ID), "{}")
