"""Empties the outbox in the background, in order."""

from django.utils import timezone

from engine.log.locks import holding
from engine.scheduler import Scheduler
from herald import answers, discord, wording
from herald.discord import Answer, Message, Verdict
from herald.models import Outgoing, Webhook

# Each row pings one user at most, and a message may ping 100.
MAX_MERGED = 100

# Its own, so that a slow Discord holds up no deadline.
scheduler = Scheduler("discord")

# For a webhook whose merged message was just refused: how many rows the next may hold.
_limits: dict[int, int] = {}


@scheduler.every(seconds=0)
def empty_the_outbox() -> None:
    """The webhooks that may have a message now take turns."""
    while not scheduler.stopping.is_set():
        due = Webhook.objects.filter(stopped=False, not_before__lte=timezone.now())
        waiting = Outgoing.objects.filter(waiting=True).order_by().values("webhook")
        if not (turns := list(due.filter(pk__in=waiting).values_list("pk", flat=True))):
            return
        for pk in turns:
            # Read again: an earlier answer, or a GM, may have changed it meanwhile.
            if not scheduler.stopping.is_set() and (hook := due.filter(pk=pk).first()):
                _send(hook)


def _send(hook: Webhook) -> None:
    rows = _next_message(hook, _limits.get(hook.pk, MAX_MERGED))
    if not rows:
        return
    first = rows[0]
    message = Message(
        content="\n".join(row.content for row in rows),
        pings=list(dict.fromkeys(ping for row in rows for ping in row.pings)),
        speaker=first.speaker,
        components=first.components if hook.channel and first.key else None,
        id=first.message_id,
    )
    answer = discord.send(hook.url, hook.thread, message)
    if answer.verdict is Verdict.REJECTED and len(rows) > 1:
        # Halve the message until the row at fault stands alone. The others then get through.
        _limits[hook.pk] = len(rows) // 2
        answer = Answer(Verdict.WAIT, wait=answer.wait)
    elif answer.verdict is not Verdict.WAIT:
        _limits.pop(hook.pk, None)
    with holding(hook.campaign_id):
        answers.record(hook, rows, answer)


def _next_message(hook: Webhook, limit: int) -> list[Outgoing]:
    rows: list[Outgoing] = []
    for row in hook.outbox.filter(waiting=True)[:limit]:
        if row.key:
            return rows or [row]
        merged = "\n".join(each.content for each in (*rows, row))
        if wording.length(merged) > wording.MAX_CONTENT:
            break
        rows.append(row)
    return rows
