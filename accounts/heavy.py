"""Marks the views whose work is long, so that the server keeps them off everyone else's threads.

`polarhack_site.serving` reads the marks. They are here because every app may import this one.
"""

import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


class Work(enum.Enum):
    """Each kind has a queue of its own, so a sign-in never waits for someone's import."""

    DOWNLOAD = enum.auto()
    IMPORT = enum.auto()
    LIBRARY = enum.auto()
    PICTURE = enum.auto()
    ODDS = enum.auto()
    PASSWORD = enum.auto()


@dataclass(frozen=True)
class Mark:
    work: Work
    max_upload: int = 0

    def applies_to(self, method: str) -> bool:
        """Whether a request with this method is heavy. A GET that only shows a form is not."""
        return self.work in (Work.DOWNLOAD, Work.ODDS) or method == "POST"


def heavy(work: Work, *, max_upload: int = 0) -> Callable[[View], View]:
    """Run the view on the thread for `work`, and stop it at its next query if its client leaves.

    `max_upload` raises the limit on a request's size, in bytes, for whoever may GET the view.
    """

    def mark(view: View) -> View:
        view.heavy = Mark(work, max_upload)  # type: ignore[attr-defined]
        return view

    return mark


def mark_of(view: Callable[..., Any]) -> Mark | None:
    return getattr(view, "heavy", None)
