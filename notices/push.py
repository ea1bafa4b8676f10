"""Web Push: a message on a person's own device, through its browser's push service."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator

from accounts.backends import SessionStore
from accounts.models import User
from campaigns.models import Member
from engine.log.locks import writing
from notices import push_services
from notices.models import Device, Notice
from notices.reading import merged
from notices.senders import Sender

MAX_DEVICES = 10
# A message holds 3,993 bytes, and a character takes up to six in JSON.
MAX_TITLE, MAX_BODY = 120, 400
# It marks a message that Safari can show with no service worker.
DECLARATIVE = 8030

logger = logging.getLogger(__name__)


class WebPush(Sender):
    def __init__(self, device: Device) -> None:
        self.device, self.name = device, f"device {device.pk}"

    @classmethod
    def campaigns(cls) -> Q:
        seats = Member.objects.filter(user__in=Device.objects.values("user"))
        return Q(pk__in=seats.values("campaign"))

    @classmethod
    def to(cls, user: User) -> Iterator[Self]:
        for device in Device.objects.filter(user=user).order_by("pk"):
            # Signing out ends a session, and so does a change of password on another device.
            signed_in = SessionStore(device.session_key).get(HASH_SESSION_KEY)
            if signed_in == user.get_session_auth_hash():
                yield cls(device)
            else:
                unsubscribe(device.session_key)

    def send(self, notices: list[Notice]) -> bool:
        device = self.device
        if timezone.now() < device.not_before:
            return False
        is_urgent = any(notice.is_standing for notice in notices)
        answer = push_services.post(device, _message(notices), is_urgent=is_urgent)
        if answer.trouble and answer.trouble != device.trouble:
            logger.error("Could not push a notice. %s.", answer.trouble)
        if answer.is_gone:
            unsubscribe(device.session_key)
        elif answer.trouble or device.trouble:
            service = Q(endpoint__startswith="/".join(device.endpoint.split("/")[:3]) + "/")
            not_before = timezone.now() + timedelta(seconds=answer.wait)
            with writing():
                devices = Device.objects.filter(service if answer.is_for_all else Q(pk=device.pk))
                devices.update(trouble=answer.trouble, not_before=not_before)
        return not answer.wait


def subscribe(user: User, session_key: str, subscription: dict[str, str]) -> None:
    """It replaces whatever this sign-in, or this browser under another, had before."""
    if Device.objects.filter(session_key=session_key, **subscription).exists():
        return
    with writing():
        same = Q(session_key=session_key) | Q(endpoint=subscription["endpoint"])
        Device.objects.filter(same).delete()
        for oldest in Device.objects.filter(user=user).order_by("-pk")[MAX_DEVICES - 1 :]:
            oldest.delete()
        device = Device(user=user, session_key=session_key, **subscription)
        # Two tabs may send the same subscription at once.
        Device.objects.bulk_create([device], ignore_conflicts=True)


def unsubscribe(session_key: str) -> None:
    with writing():
        Device.objects.filter(session_key=session_key).delete()


def _message(notices: list[Notice]) -> dict[str, Any]:
    """A tap leads to the most pressing of them."""
    first, *rest = merged(notices)
    campaign = first.notice.member.campaign
    lines = [campaign.name]
    for notice, text in rest:
        lines.append(
            text if notice.member.campaign == campaign else f"{notice.member.campaign}: {text}"
        )
    notification = {
        "title": Truncator(first.text).chars(MAX_TITLE)[:MAX_TITLE],
        "body": Truncator("\n".join(lines)).chars(MAX_BODY)[:MAX_BODY],
        "navigate": settings.PUBLIC_URL + first.link,
    }
    return {"web_push": DECLARATIVE, "notification": notification}
