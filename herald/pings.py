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
from notices import inbox
from notices.models import Kind, Notice
from notices.senders import Sender


class DiscordPing(Sender):
    name = "discord"

    def __init__(self, hook: Webhook, pings: list[str]) -> None:
        self.hook, self.pings = hook, pings

    @classmethod
    def campaigns(cls) -> Q:
        homes = _hooks().exclude(campaign__home=None).values("campaign__home")
        return Q(pk__in=_hooks().values("campaign")) | Q(pk__in=homes)

    @classmethod
    def to(cls, user: User) -> Iterator[Self]:
        pings = list(DiscordAccount.objects.filter(user=user).values_list("discord_id", flat=True))
        hooks = _hooks().filter(campaign__members__user=user)
        # News of a game goes to the game's own channel if they are in it, and else to its home's.
        return (cls(hook, pings) for hook in hooks.order_by("campaign__is_home", "pk"))

    def carries(self, notice: Notice) -> bool:
        """The whole channel reads it, so even the fact of a whisper stays out."""
        here = self.hook.campaign_id
        is_of_here = notice.member.campaign_id == here or notice.key == inbox.game_key(here)
        if notice.audience != TABLE or not is_of_here:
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
