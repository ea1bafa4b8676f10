"""One person's list, across all their campaigns. Every sender reads it just before it sends."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import User
from engine.log.locks import writing
from notices import inbox
from notices.models import Kind, Notice, Preferences

# The log shows these as they arrive, so whoever has it in sight at that moment has read them.
TALK = (Kind.POST, Kind.WHISPER, Kind.MENTION)
JUST_NOW = timedelta(seconds=10)


class Item(NamedTuple):
    """A line of the list: one notice, or a campaign's new posts under the first of them."""

    notice: Notice
    text: str

    @property
    def link(self) -> str:
        if self.notice.is_standing:
            return self.notice.url
        return reverse("notices:open", query={"id": str(self.notice.pk)})


def merged(notices: Iterable[Notice]) -> list[Item]:
    groups: dict[object, list[Notice]] = {}
    for notice in notices:
        group = notice.member_id if notice.kind == Kind.POST else notice.pk
        groups.setdefault(group, []).append(notice)
    return [
        Item(first, f"{1 + len(more)} new posts" if more else first.text)
        for first, *more in groups.values()
    ]


class Reader:
    def __init__(self, user: User) -> None:
        self.user = user

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences.objects.filter(user=self.user).first() or Preferences(user=self.user)

    @cached_property
    def notices(self) -> list[Notice]:
        """What still holds and they may still see, with the most pressing first."""
        mine = self.user.seats.filter(active=True, campaign__deleted=False)
        with_news = Q(pk__in=Notice.objects.filter(member__user=self.user).values("member"))
        wanted = mine.filter(Q(campaign__finished=False) | with_news).select_related("campaign")
        seats = {seat.pk: seat for seat in wanted}
        inbox.refresh(seat.campaign for seat in seats.values())
        notices = list(Notice.objects.filter(member__in=seats, entry__undone_by=None))
        for notice in notices:
            notice.member = seats[notice.member_id]
        listed = filter(self._is_listed, notices)
        return sorted(listed, key=lambda notice: (Kind.values.index(notice.kind), notice.at))

    @property
    def items(self) -> list[Item]:
        return merged(self.notices)

    @property
    def is_busy(self) -> bool:
        """Looking at a page, or in their quiet hours."""
        now = timezone.localtime(timezone=ZoneInfo(self.user.time_zone))
        return now < self.preferences.looking_until or self.preferences.is_quiet_at(now.time())

    def wants(self, notice: Notice) -> bool:
        return self.preferences.wants(notice.kind, notice.member.campaign)

    def notices_in(self, campaign_id: str) -> list[Notice]:
        return [each for each in self.notices if str(each.member.campaign_id) == campaign_id]

    def read(self, path: str, campaign_id: str, *, is_live: bool) -> None:
        """Clear the news that leads to a page or game in sight, and talk that was just shown."""
        talk = (each for each in self.notices_in(campaign_id) if is_live and each.kind in TALK)
        read = {each for each in talk if timezone.now() - each.at < JUST_NOW}
        read |= {each for each in self.notices if _leads_into(each, campaign_id)}
        read |= {each for each in self.notices if is_at(each, path) and not each.is_standing}
        if read:
            with writing():
                Notice.objects.filter(pk__in=[each.pk for each in read]).delete()
            self.notices = [each for each in self.notices if each not in read]

    def see(self, notices: list[Notice]) -> None:
        """They stay in the list, but are not sent."""
        if unsent := [each.pk for each in notices if each.due_at]:
            with writing():
                Notice.objects.filter(pk__in=unsent).update(due_at=None)

    def look_for(self, a_while: timedelta) -> None:
        """It is stored, since the process that sends may not be the one that the page asked."""
        with writing():
            until = {"looking_until": timezone.now() + a_while}
            Preferences.objects.update_or_create(until, user=self.user)

    def _is_listed(self, notice: Notice) -> bool:
        # Others are held up by what waits on them, so that cannot be muted out of the list.
        return notice.member.hears(notice.audience) and (notice.is_standing or self.wants(notice))


def is_at(notice: Notice, path: str) -> bool:
    return urlsplit(notice.url).path == path


def _leads_into(notice: Notice, campaign_id: str) -> bool:
    """A home's word that a game has begun, which any page of that game tells as well."""
    return notice.kind == Kind.GAME and notice.url.startswith(f"/campaigns/{campaign_id}/")
