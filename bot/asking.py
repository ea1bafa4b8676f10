"""One command or press: who gave it, at which table, and with what options."""

import uuid
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from accounts.queries import lookup
from bot.messages import Reply
from bot.protocol import Json
from campaigns.models import TABLE, Entry, Member
from campaigns.refusals import AgainstTheRules, Gone, Refused
from engine import access
from engine.access import Row
from engine.log.intent import Intent
from engine.web.fields import RollOptionsForm
from engine.web.shortcuts import checked
from herald import wording
from herald.models import Webhook
from herald.outbox import ChannelIntent


@dataclass
class Ask:
    """Stands where a page's view has its request. Options are text, as a form's data is."""

    interaction: Json
    # None until the sender has linked their account.
    linked: User | None
    name: str
    options: dict[str, str]
    key: uuid.UUID

    def __getitem__(self, option: str) -> str:
        return self.options.get(option, "").strip()

    @property
    def user(self) -> User:
        if not self.linked:
            page = settings.PUBLIC_URL + reverse("bot:link")
            raise NotLinked(f"Link your account first. Get a code at {page}, then type `/link`.")
        return self.linked

    @cached_property
    def hook(self) -> Webhook:
        channel = self.interaction["channel"]["id"]
        if not (hook := Webhook.objects.filter(channel=channel, campaign__deleted=False).first()):
            raise Refused("No campaign is played here yet. Its GM can type /here.")
        return hook

    @cached_property
    def member(self) -> Member:
        if not (seat := access.seat(self.user, self.hook.campaign_id)):
            raise Refused("You have no seat in the campaign that is played here.")
        return seat

    @property
    def gm(self) -> Member:
        return access.must_be_gm(self.member)

    @cached_property
    def intent(self) -> Intent:
        return self.intent_of(self.member)

    def intent_of(self, member: Member) -> Intent:
        given = self.options | ({self["edge"]: "on"} if self["edge"] else {})
        form = RollOptionsForm({f"roll-{name}": value for name, value in given.items()})
        chosen = checked(form)
        how = {name: chosen[name] for name in ("secret", "narration", "anyway")}
        return ChannelIntent(member, key=self.key, adjustment=form.adjustment(), **how)

    def row(self, model: type[Row], option: str) -> Row:
        """The row whose id a button holds, if it is in this campaign and the asker may see it."""
        member = self.member
        row = lookup(model, id=uuid.UUID(self[option]), campaign=member.campaign_id)
        if not row or not row.is_seen_by(member) or row.is_gone:
            raise Gone
        row.campaign = member.campaign
        return row

    def confirm(self, question: str) -> None:
        """Stop with the question, if there is one, until "Do it anyway" has been pressed."""
        if question and not self["anyway"]:
            raise AgainstTheRules(question)

    def told(self, entry: Entry) -> Reply:
        """The lines that the asker may read, less those that the channel is being sent."""
        hook, actor = self.hook, entry.actor or self.member
        is_posted = entry.campaign_id == hook.campaign_id and not hook.stopped
        seen = (line for line in entry.all_lines if actor.hears(line.audience))
        lines = [line for line in seen if not (is_posted and line.audience == TABLE)]
        rows = [r for at, x in enumerate(lines) for r in wording.of_line(x, follows=at > 0)]
        if hook.stopped:
            rows.append("Nothing can be posted in this channel until a GM types `/here` again.")
        return Reply(rows)


class NotLinked(Refused):
    """Its message is Markdown, with a link in it."""
