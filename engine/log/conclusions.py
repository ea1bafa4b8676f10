"""A conclusion, such as a group test's verdict, is what several entries come to together.

Amending one of them concludes again, and only the latest conclusion that stands is true.
"""

from django.db.models import Q, QuerySet

from campaigns.models import Entry


def touched_by(correction: Entry) -> QuerySet[Entry]:
    """The standing entries that conclude anything which the correction concludes or undoes."""
    named = Q(pk__in=[correction.pk, *dict(correction.reinstates)]) | Q(undone_by=correction)
    subjects = Entry.objects.filter(named).values("concludes")
    return Entry.objects.filter(concludes__in=subjects, concludes__isnull=False, undone_by=None)


def strike_outdated(correction: Entry) -> None:
    if standing := list(touched_by(correction).order_by("pk").values_list("concludes", "pk")):
        latest = dict(standing).values()
        Entry.objects.filter(pk__in=[pk for _, pk in standing]).update(
            is_outdated=~Q(pk__in=latest)
        )
