"""Empties the outbox in the background, in order. Whichever process holds the lease sends."""

import contextlib
import logging
import threading
import uuid
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import Q
from django.utils import timezone

from engine.log.locks import holding, writing
from herald import answers, discord, wording
from herald.discord import Answer, Verdict
from herald.models import Lease, Post, Webhook

# Each post pings one user at most, and a message may ping 100.
MAX_MERGED = 100
# Longer than a request can take, so that the lease never passes on in the middle of one.
LEASE = timedelta(seconds=4 * discord.TIMEOUT_SECONDS + 5)
GATHER_SECONDS = 0.3
POLL_SECONDS = 1

logger = logging.getLogger(__name__)


class Sender:
    def __init__(self) -> None:
        self._name = uuid.uuid4().hex
        # For a webhook whose merged message was just refused: how many posts the next may hold.
        self._limits: dict[int, int] = {}
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="herald", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """A request still under way is left behind, and its message may be sent again."""
        self._stopping.set()
        self._woken.set()
        self._thread.join(0.7)
        # The next process to start need not wait for the lease to run out.
        with contextlib.suppress(DatabaseError):
            Lease.objects.filter(holder=self._name).update(until=timezone.now())
        connection.close()

    def send_due(self) -> bool:
        """One message for each webhook that may have one now. Whether any was tried."""
        due = Webhook.objects.filter(stopped=False, not_before__lte=timezone.now())
        waiting = Post.objects.filter(waiting=True).order_by().values("webhook")
        tried = False
        for pk in list(due.filter(pk__in=waiting).values_list("pk", flat=True)):
            if self._stopping.is_set() or not self._hold_lease():
                break
            # Read again: an earlier answer, or a GM, may have changed it meanwhile.
            if hook := due.filter(pk=pk).first():
                self._send(hook)
                tried = True
        return tried

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                while self.send_due():
                    pass
            except Exception as error:
                logger.error("Could not send to Discord: %s", type(error).__name__)
                connection.close()
            if self._woken.wait(POLL_SECONDS):
                # The rest of a burst joins the same message.
                self._stopping.wait(GATHER_SECONDS)
                self._woken.clear()
        connection.close()

    def _hold_lease(self) -> bool:
        now = timezone.now()
        with writing():
            Lease.objects.get_or_create(pk=1, defaults={"until": now})
            free = Lease.objects.filter(Q(holder=self._name) | Q(until__lte=now))
            return bool(free.update(holder=self._name, until=now + LEASE))

    def _send(self, hook: Webhook) -> None:
        posts = _next_message(hook, self._limits.get(hook.pk, MAX_MERGED))
        if not posts:
            return
        content = "\n".join(post.content for post in posts)
        pings = dict.fromkeys(ping for post in posts for ping in post.pings)
        answer = discord.post(hook.url, hook.thread, content, list(pings))
        if answer.verdict is Verdict.REJECTED and len(posts) > 1:
            # Halve the message until the post at fault stands alone. The others then get through.
            self._limits[hook.pk] = len(posts) // 2
            answer = Answer(Verdict.WAIT, wait=answer.wait)
        elif answer.verdict is not Verdict.WAIT:
            self._limits.pop(hook.pk, None)
        with holding(hook.campaign_id):
            answers.record(hook, [post.pk for post in posts], answer)


def _next_message(hook: Webhook, limit: int) -> list[Post]:
    posts: list[Post] = []
    for post in hook.posts.filter(waiting=True)[:limit]:
        merged = "\n".join(each.content for each in (*posts, post))
        if wording.length(merged) > wording.MAX_CONTENT:
            break
        posts.append(post)
    return posts


sender = Sender()
