"""Freeing an account's storage, by erasing what was kept so that a deletion could be taken back."""

import contextlib
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest

from accounts.models import User
from archive.batches import batched
from archive.transfer.staging import discard_unseated
from campaigns.models import Campaign, Change, Entry, Line, Member, Picture, Tracked
from campaigns.refusals import Refused
from engine import quotas
from engine.log.locks import holding, writing
from engine.log.moves import departures
from sheets.models import Item, Portrait, StashedItem
from world.models import PagePicture
from world.steps.pages import discard_removed_pictures


def erasable(user: User) -> QuerySet[Campaign]:
    """A game is part of its home's record, and goes only with it."""
    return _run_by(user).filter(deleted=True, home=None)


def erase(user: User, campaign: Campaign) -> None:
    # On SQLite it goes in short transactions, and after a crash the next start finishes it.
    with contextlib.nullcontext() if connection.vendor == "sqlite" else writing():
        with holding(campaign.pk):
            if not erasable(user).filter(pk=campaign.pk).exists():
                raise Refused(f"{campaign} has been restored, and was not erased.")
            _check_no_nature_is_lost(campaign)
            campaign.members.update(user=None, active=False)
        discard_unseated(campaign.pk)


def erase_removed_pictures(user: User) -> None:
    for pk in list(_run_by(user).values_list("pk", flat=True)):
        with holding(pk):
            discard_removed_pictures(pk)


def recount(user: User) -> int:
    """Lower the account's count to the most that it can still be storing, and return that."""
    counted, left = User.objects.get(pk=user.pk).stored_bytes, 0
    for rows in _perhaps_stored_by(user):
        for values in rows.order_by().values_list().iterator(20):
            left += quotas.size_of(values)
            if left >= counted:
                return counted
    with writing():
        lowered = Greatest(F("stored_bytes") - (counted - left), left)
        User.objects.filter(pk=user.pk).update(stored_bytes=lowered)
    return left


def _run_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__is_gm=True, members__active=True)


def _check_no_nature_is_lost(campaign: Campaign) -> None:
    """A thing that left unidentified works by what this campaign's log says of it."""
    left = departures().filter(entry__campaign=campaign, before__nature__has_key="kind")
    for model in (Item, StashedItem):
        things = model._default_manager.filter(sealed_as__in=left.values("row"))
        for thing in things.exclude(campaign=campaign).exclude(campaign__home=campaign):
            if thing.nature_is_missing:
                raise Refused(
                    f"Only {campaign} knows what {thing.noun} really is, and a character took that "
                    "to another campaign. It can be erased once that is identified."
                )


def _perhaps_stored_by(user: User) -> Iterator[QuerySet[Any]]:
    """Rows do not say who stored them. So this has all of a campaign that they have ever run, and
    of any other what they did in its log, and the pictures that they set."""
    seats = Member.objects.filter(user=user)
    as_gm = Exists(Entry.objects.filter(actor=OuterRef("pk"), by_gm=True))
    run = list(seats.filter(Q(is_gm=True) | as_gm).values_list("campaign", flat=True))
    imported_games = Member.objects.filter(campaign__home__in=run, user=None).distinct()
    run += imported_games.values_list("campaign", flat=True)
    own = Entry.objects.filter(actor__in=seats).exclude(campaign__in=run)
    changes = Change.objects.filter(entry__in=own)
    for model in apps.get_models():
        if issubclass(model, Picture | Tracked | Entry | Line):
            yield model._default_manager.filter(campaign__in=run)
    yield Change.objects.filter(entry__campaign__in=run)
    # A change holds the values of its row, so it is counted again for that.
    yield from (own, Line.objects.filter(entry__in=own), changes, changes)
    for model, field in ((Portrait, "portrait"), (PagePicture, "picture")):
        ids = changes.filter(after__has_key=field).values_list(f"after__{field}", flat=True)
        for batch in batched(set(filter(None, ids))):
            yield model._default_manager.filter(pk__in=batch)
