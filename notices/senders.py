"""Reaching people who are not looking at their list. It all happens in the background."""

import operator
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import reduce
from typing import Self
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Member
from engine.log.locks import writing
from engine.scheduler import Scheduler
from notices import inbox
from notices.models import Kind, Notice
from notices.reading import Reader

LOOK_AGAIN = timedelta(seconds=20)
# Longer than any quiet hours. An older notice stays in the list, but is no longer sent.
SENT_FOR = timedelta(days=2)
NEWS_KEPT_FOR = timedelta(days=30)

# Its own, so that a slow push service holds up no deadline.
scheduler = Scheduler("notices")


class Sender(ABC):
    """One way to reach one person, such as one of their phones."""

    # A notice keeps the names of the senders that have had it.
    name: str

    @classmethod
    @abstractmethod
    def campaigns(cls) -> Q:
        """Those in which senders of this kind may reach anybody."""

    @classmethod
    @abstractmethod
    def to(cls, user: User) -> Iterable[Self]: ...

    def carries(self, notice: Notice) -> bool:
        return True

    @abstractmethod
    def send(self, notices: list[Notice]) -> bool:
        """Send them as one message. False asks for another try later."""


_kinds: list[type[Sender]] = []
# The time of each campaign's latest entry, when its notices were last refreshed here.
_refreshed: dict[UUID, datetime | None] = {}


def add_sender(kind: type[Sender]) -> None:
    """Call this from the app's `ready()`."""
    _kinds.append(kind)


def within_reach() -> QuerySet[Campaign]:
    """Any other campaign costs nothing in the background."""
    return Campaign.objects.filter(reduce(operator.or_, (kind.campaigns() for kind in _kinds)))


@scheduler.every(seconds=2)
def find_what_waits() -> None:
    played = within_reach().filter(latest_at__gt=timezone.now() - SENT_FOR)
    # The latest goes first, here and below, so that one which keeps failing holds up no other.
    for pk, latest_at in played.order_by("-latest_at").values_list("pk", "latest_at"):
        if _refreshed.get(pk) != latest_at:
            inbox.refresh(Campaign.objects.filter(pk=pk))
            _refreshed[pk] = latest_at


@scheduler.every(seconds=2)
def send_due() -> None:
    due = Notice.objects.filter(due_at__lte=timezone.now())
    if not due.exists():
        return
    seats = Member.objects.filter(campaign__in=within_reach(), active=True).exclude(user=None)
    with writing():
        due.exclude(member__in=seats).update(due_at=None)
    by_user: defaultdict[int, set[UUID]] = defaultdict(set)
    for user_id, pk in due.order_by("-due_at").values_list("member__user", "pk"):
        by_user[user_id].add(pk)
    for user_id, theirs in by_user.items():
        if not scheduler.stopping.is_set():
            _send_to(Reader(User.objects.get(pk=user_id)), theirs)


def _send_to(reader: Reader, due: set[UUID]) -> None:
    """Whatever else is new goes along with what is due, so that a burst is one message."""
    now = timezone.now()
    new = [n for n in reader.notices if n.due_at and reader.wants(n) and now - n.at < SENT_FOR]
    held = set(new) if reader.is_busy else _hand_out(reader, new)
    with writing():
        unsent = Notice.objects.filter(due_at__isnull=False)
        unsent.filter(pk__in=[each.pk for each in held]).update(due_at=now + LOOK_AGAIN)
        done = due.union(each.pk for each in new).difference(each.pk for each in held)
        unsent.filter(pk__in=done).update(due_at=None)


def _hand_out(reader: Reader, new: list[Notice]) -> set[Notice]:
    """Returns those that some sender could not send yet."""
    held = set()
    for sender in (each for kind in _kinds for each in kind.to(reader.user)):
        had = [each for each in reader.notices if sender.name in each.sent_by]
        # Word of new posts goes once, and not again until they have been read.
        unread = {each.member_id for each in had if each.kind == Kind.POST}
        had += [each for each in new if each.kind == Kind.POST and each.member_id in unread]
        if not (notices := [each for each in new if each not in had and sender.carries(each)]):
            continue
        if not sender.send(notices):
            held.update(notices)
            continue
        for notice in notices:
            notice.sent_by.append(sender.name)
        with writing():
            Notice.objects.bulk_update(notices, ["sent_by"])
    return held


@scheduler.every(seconds=3600)
def forget_old_news() -> None:
    inbox.clear_older_than(NEWS_KEPT_FOR)
