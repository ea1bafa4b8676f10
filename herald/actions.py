"""Connecting a channel. Like other settings this has no undo, and the log never holds the URL."""

from typing import Any

from django.utils import timezone

from campaigns.models import GMS, Tag
from campaigns.refusals import Refused
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from herald.models import Webhook


@action(GM, undoable=False, while_finished=True)
def connect_discord(entry: OpenEntry, values: dict[str, Any]) -> None:
    """With no `url` it changes what is posted to the channel that is already connected."""
    hook = Webhook.objects.filter(campaign=entry.campaign).first()
    if hook and _moves(hook, values):
        if hook.channel and not values.get("url"):
            raise Refused("Commands come from where /here was typed. Type it in the new thread.")
        # A message can be edited only through the webhook and thread that posted it.
        hook.outbox.exclude(key="").exclude(waiting=True, message_id="").delete()
    if values.get("url"):
        afresh = {"stopped": False, "trouble": "", "failures": 0, "not_before": timezone.now()}
        defaults = {"channel": "", **afresh, **values}
        Webhook.objects.update_or_create(campaign=entry.campaign, defaults=defaults)
        entry.say(entry.member, "connects a Discord channel", "It sees what the whole table sees")
        return
    choices = {name: value for name, value in values.items() if name != "url"}
    if not Webhook.objects.filter(campaign=entry.campaign).update(**choices):
        raise Refused("No channel is connected any more. Paste its webhook URL.")
    entry.say(entry.member, "changes what goes to Discord", tag=Tag.ROUTINE, audience=GMS)


def _moves(hook: Webhook, values: dict[str, Any]) -> bool:
    url, thread = values.get("url") or hook.url, values.get("thread", hook.thread)
    return (url, thread) != (hook.url, hook.thread)


@action(GM, undoable=False, while_finished=True)
def disconnect_discord(entry: OpenEntry) -> None:
    if Webhook.objects.filter(campaign=entry.campaign).delete()[0]:
        entry.say(entry.member, "disconnects Discord")


@action(GM, undoable=False, while_finished=True)
def report_trouble(entry: OpenEntry, trouble: str) -> None:
    entry.say("", trouble, "See Settings → Discord", tag=Tag.TROUBLE, audience=GMS)
