"""Refusing a file. What each value may be is said by its model field."""

import contextlib
from collections.abc import Iterator

from django.core.exceptions import ValidationError


class InvalidExport(ValueError):
    """Says what is wrong with a file. Nothing has been changed."""


class TooLarge(InvalidExport):
    """The file may be sound, but reading it would take more than an upload may."""


def need(holds: object, problem: str) -> None:
    if not holds:
        raise InvalidExport(problem)


def need_room(fits: bool, problem: str) -> None:
    if not fits:
        raise TooLarge(problem)


@contextlib.contextmanager
def checking(place: str) -> Iterator[None]:
    """Refuses the file if a validator objects, and says where."""
    try:
        yield
    except ValidationError as error:
        raise InvalidExport(f"{place}: {error.messages[0].removesuffix('.')}.") from None
