"""Reading someone's list, and letting the senders run."""

from django.utils import timezone

from notices import senders
from notices.models import Notice
from notices.reading import Reader


def listed(who):
    return [item.text for item in Reader(who.user).items]


def send_notices():
    """As the background does, once a burst has had time to gather."""
    senders.find_what_waits()
    Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
    senders.send_due()
