"""What follows from each answer of Discord's, for the outbox and for the GMs."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from engine.log.intent import Intent
from herald import actions
from herald.discord import Answer, Verdict
from herald.models import Outgoing, Webhook

KEPT_FOR = timedelta(days=1)
SLOWEST_RETRY_SECONDS = 60
# A shorter wait is part of any burst, and no trouble.
LONG_WAIT_SECONDS = 60


def record(hook: Webhook, sent: list[Outgoing], answer: Answer) -> None:
    # The answer is about the address that was tried, which a GM may have replaced since.
    same = Webhook.objects.filter(pk=hook.pk, url=hook.url, thread=hook.thread)
    if not same.exists():
        return
    now, wait, first = timezone.now(), answer.wait, sent[0]
    rows = unchanged = hook.outbox.filter(pk__in=[row.pk for row in sent])
    if first.key:
        # One that has changed while it was on its way must go again.
        is_as_sent = list(rows.values_list("content", "components")) == [
            (first.content, first.components)
        ]
        unchanged = rows if is_as_sent else rows.none()
    match answer.verdict:
        case Verdict.MISSING if first.message_id:
            rows.update(message_id="")
        case Verdict.DELIVERED:
            _finish(unchanged)
            if first.key:
                kept = first.message_id or answer.message_id
                rows.update(message_id=kept if first.content else "")
            same.update(failures=0, trouble="", last_delivery=now)
        case Verdict.WAIT:
            if answer.cause and wait > LONG_WAIT_SECONDS:
                same.update(trouble=f"{answer.cause}. Messages are kept until it allows more")
        case Verdict.TRY_AGAIN:
            wait = max(wait, min(2**hook.failures, SLOWEST_RETRY_SECONDS))
            expired = _finish(hook.outbox.filter(queued_at__lt=now - KEPT_FOR, message_id=""))
            dropped = f"{answer.cause}. What had waited for a day was dropped"
            # Once an outage has cost a message, the page keeps saying so, and the log says it once.
            if expired or hook.trouble == dropped:
                _report(hook, dropped)
            else:
                same.update(trouble=f"{answer.cause}. Trying again")
            same.update(failures=min(hook.failures + 1, 10))
        case Verdict.UNANSWERED:
            # While this lasts, each try may cost a message.
            wait = max(wait, SLOWEST_RETRY_SECONDS if hook.trouble else 0)
            _finish(unchanged)
            _report(hook, f"{answer.cause}. It may not have arrived")
        case Verdict.REJECTED | Verdict.MISSING:
            _finish(unchanged)
            _report(hook, f"{answer.cause}. A message was dropped")
        case Verdict.BLOCKED:
            wait = max(wait, SLOWEST_RETRY_SECONDS)
            _report(hook, f"{answer.cause}. Messages are kept until that is mended")
        case Verdict.DEAD:
            _finish(hook.outbox.all())
            same.update(stopped=True)
            _report(hook, f"{answer.cause}: posting has stopped")
    not_before = now + timedelta(seconds=wait)
    same.update(not_before=not_before)
    if answer.is_global:
        Webhook.objects.filter(not_before__lt=not_before).update(not_before=not_before)


def _finish(rows: QuerySet[Outgoing]) -> int:
    """A row with a key keeps its content, so that a later one can be compared with it."""
    waiting = rows.filter(waiting=True)
    plain = waiting.filter(key="").update(waiting=False, content="", pings=[])
    return plain + waiting.update(waiting=False)


def _report(hook: Webhook, trouble: str) -> None:
    Webhook.objects.filter(pk=hook.pk).update(failures=0, trouble=trouble)
    gm = hook.campaign.members.filter(is_gm=True, active=True).first()
    if gm and trouble != hook.trouble:
        actions.report_trouble(Intent(gm), trouble)
