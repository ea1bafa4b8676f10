"""What one account may have, so that nobody fills the server. Real groups need far less."""

import contextlib
from collections import Counter
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F
from django.http import HttpRequest, HttpResponse

from accounts.heavy import View
from accounts.models import User
from campaigns.refusals import Refused
from engine.log.locks import writing

MAX_CAMPAIGNS = 100
# A deleted campaign can be restored, so it still takes its room.
MAX_CAMPAIGNS_WITH_DELETED = 150
# In each server process. A room's link has as many as an account.
MAX_STREAMS = 100
# A request that adds no more than this is ordinary play, which may go a tenth over the storage
# limit. So a full account does not end an evening.
SMALL_BYTES = 16 * 2**10


def check_room_for_a_campaign(user: User) -> None:
    seats = user.seats.filter(is_gm=True, active=True)
    # A busy GM runs hundreds of games over the years. The storage limit bounds those that ended.
    counted = seats.exclude(campaign__home__isnull=False, campaign__finished=True)
    are_deleted = list(counted.values_list("campaign__deleted", flat=True))
    if len(are_deleted) >= MAX_CAMPAIGNS_WITH_DELETED:
        raise Refused(
            f"One account can run up to {MAX_CAMPAIGNS_WITH_DELETED} campaigns, counting deleted "
            "ones. Erase one first, with Free up space on the home page."
        )
    if are_deleted.count(False) >= MAX_CAMPAIGNS:
        raise Refused(
            f"One account can run up to {MAX_CAMPAIGNS} campaigns. "
            "Delete one first, or leave it to another GM."
        )


def makes_room(view: View) -> View:
    """For a view that an account needs even when it is full, to get back under its limit."""
    view.makes_room = True  # type: ignore[attr-defined]
    return view


class StorageMiddleware:
    """Counts what each account's requests insert, and refuses the insert that passes its limit.

    Counting at the database covers every way to store something. What is deleted is kept, to be
    brought back, so the count goes down only when `archive.storage` erases that.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        # Small amounts gather here, by account, which spares each roll a second commit.
        self._unsaved: Counter[int] = Counter()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not isinstance(user := request.user, User):
            return self.get_response(request)
        meter = _Meter(request, user.stored_bytes)
        with connection.execute_wrapper(meter):
            response = self.get_response(request)
        if response.status_code < 400:
            self._unsaved[user.pk] += meter.added
        if self._unsaved[user.pk] > SMALL_BYTES:
            # The request is done, and must not be answered as failed.
            with contextlib.suppress(DatabaseError), writing():
                total = F("stored_bytes") + self._unsaved.pop(user.pk, 0)
                User.objects.filter(pk=user.pk).update(stored_bytes=total)
        return response


class _Meter:
    def __init__(self, request: HttpRequest, stored: int) -> None:
        self._request, self._stored, self.added = request, stored, 0

    def __call__(self, execute: Callable[..., Any], sql: str, values: Any, *rest: Any) -> Any:
        if sql.startswith("INSERT"):
            self.added += size_of(values)
            limit = settings.STORAGE_BYTES
            allowed = limit if self.added > SMALL_BYTES else limit * 1.1
            if self._stored + self.added > allowed and not self._makes_room():
                raise Refused(
                    f"One account can store {limit // 2**20:,} MB here, and this would pass that. "
                    "Use Free up space on the home page, or ask whoever runs this server for more."
                )
        return execute(sql, values, *rest)

    def _makes_room(self) -> bool:
        match = self._request.resolver_match
        return bool(match and getattr(match.func, "makes_room", False))


def size_of(value: Any) -> int:
    if isinstance(value, list | tuple):
        return sum(map(size_of, value))
    # PostgreSQL's driver wraps JSON and bytes in an object.
    value = getattr(value, "obj", value)
    return len(value if isinstance(value, bytes) else str(value).encode(errors="replace"))
