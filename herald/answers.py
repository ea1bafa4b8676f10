"""What follows from each answer of Discord's, for the outbox and for the GMs."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from engine.log.intent import Intent
from herald import actions
from herald.discord import Answer, Verdict
from herald.models import Post, Webhook

KEPT_FOR = timedelta(days=1)
SLOWEST_RETRY_SECONDS = 60
# A shorter wait is part of any burst, and no trouble.
LONG_WAIT_SECONDS = 60


def record(hook: Webhook, sent: list[int], answer: Answer) -> None:
    # The answer is about the address that was tried, which a GM may have replaced since.
    same = Webhook.objects.filter(pk=hook.pk, url=hook.url, thread=hook.thread)
    if not same.exists():
        return
    now, posts, wait = timezone.now(), hook.posts.filter(pk__in=sent), answer.wait
    match answer.verdict:
        case Verdict.DELIVERED:
            _finish(posts)
            same.update(failures=0, trouble="", last_delivery=now)
        case Verdict.WAIT:
            if answer.cause and wait > LONG_WAIT_SECONDS:
                same.update(trouble=f"{answer.cause}. Messages are kept until it allows more")
        case Verdict.TRY_AGAIN:
            wait = max(wait, min(2**hook.failures, SLOWEST_RETRY_SECONDS))
            expired = _finish(hook.posts.filter(queued_at__lt=now - KEPT_FOR))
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
            _finish(posts)
            _report(hook, f"{answer.cause}. It may not have arrived")
        case Verdict.REJECTED:
            _finish(posts)
            _report(hook, f"{answer.cause}. A message was dropped")
        case Verdict.BLOCKED:
            wait = max(wait, SLOWEST_RETRY_SECONDS)
            _report(hook, f"{answer.cause}. Messages are kept until that is mended")
        case Verdict.DEAD:
            _finish(hook.posts.all())
            same.update(stopped=True)
            _report(hook, f"{answer.cause}: posting has stopped")
    not_before = now + timedelta(seconds=wait)
    same.update(not_before=not_before)
    if answer.is_global:
        Webhook.objects.filter(not_before__lt=not_before).update(not_before=not_before)


def _finish(posts: QuerySet[Post]) -> int:
    return posts.filter(waiting=True).update(waiting=False, content="", pings=[])


def _report(hook: Webhook, trouble: str) -> None:
    Webhook.objects.filter(pk=hook.pk).update(failures=0, trouble=trouble)
    gm = hook.campaign.members.filter(is_gm=True, active=True).first()
    if gm and trouble != hook.trouble:
        actions.report_trouble(Intent(gm), trouble)
