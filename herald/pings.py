"""Notices in a campaign's channel, with a ping for whoever has said who they are on Discord."""

from collections.abc import Iterator
from typing import Self

from django.conf import settings
from django.db.models import Q, QuerySet

from accounts.models import User
from campaigns.models import TABLE
from engine.log.locks import writing
from herald import outbox, wording
from herald.models import DiscordAccount, Webhook
from notices.models import Kind, Notice
from notices.senders import Sender


class DiscordPing(Sender):
    name = "discord"

    def __init__(self, hook: Webhook, pings: list[str]) -> None:
        self.hook, self.pings = hook, pings

    @classmethod
    def campaigns(cls) -> Q:
        return Q(pk__in=_hooks().values("campaign"))

    @classmethod
    def to(cls, user: User) -> Iterator[Self]:
        pings = list(DiscordAccount.objects.filter(user=user).values_list("discord_id", flat=True))
        return (cls(hook, pings) for hook in _hooks().filter(campaign__members__user=user))

    def carries(self, notice: Notice) -> bool:
        """The whole channel reads it, so even the fact of a whisper stays out."""
        if notice.audience != TABLE or notice.member.campaign_id != self.hook.campaign_id:
            return False
        # The channel has had the post or the call itself, but has not been told whose turn it is.
        return notice.kind != Kind.POST if self.pings else notice.kind == Kind.TURN

    def send(self, notices: list[Notice]) -> bool:
        link = settings.PUBLIC_URL and settings.PUBLIC_URL + notices[0].url
        rows = wording.of_notices([notice.text for notice in notices], self.pings, link)
        with writing():
            outbox.queue(self.hook, rows, pings=self.pings)
        return True


def _hooks() -> QuerySet[Webhook]:
    return Webhook.objects.filter(turns=True, stopped=False)
