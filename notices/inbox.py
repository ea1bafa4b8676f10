"""Raising and clearing notices.

What *waits* on someone is never raised by hand. A source lists it, and the notices are made to
agree when they are next read or sent. So an action pays nothing for them, and Undo needs no code.

What has *happened* is news, which `tell` raises in the action's own transaction.
"""

import hashlib
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.core.cache import caches
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import User
from campaigns.models import TABLE, Campaign, Member, private_to
from engine.log.locks import holding, writing
from engine.log.open_entry import OpenEntry
from notices.models import Kind, Notice

MAX_TEXT = 200


class Standing(NamedTuple):
    """Something that waits on a member. A new wait, such as next round's turn, has a new key."""

    member_id: UUID
    kind: Kind
    key: str
    text: str
    # Where it is answered.
    url: str
    audience: str = TABLE


Source = Callable[[Campaign], Iterable[Standing]]

_sources: list[Source] = []


def add_source(source: Source) -> None:
    """Call this from the app's `ready()`. A source is asked again only after the campaign's game
    rows, seats or settings have changed, so it must read nothing else."""
    _sources.append(source)


def tell(
    members: Iterable[Member],
    kind: Kind,
    text: str,
    url: str,
    *,
    key: str,
    entry: OpenEntry | None = None,
    audience: str = "",
) -> None:
    """The news replaces any that these members have under its key. It goes when it is opened or
    cleared, or `entry` is undone. With no `audience` it is for each member alone. Whoever wrote
    `entry` is not told of it."""
    told = [each for each in members if not (entry and each.pk == entry.member.pk)]
    with writing():
        Notice.objects.filter(member__in=told, key=key).delete()
        Notice.objects.bulk_create(
            Notice(
                member=member,
                kind=kind,
                key=key,
                text=Truncator(" ".join(text.split())).chars(MAX_TEXT),
                url=url,
                audience=audience or private_to(member.pk),
                entry_id=entry.record.public_id if entry else None,
            )
            for member in told
        )


def game_key(campaign_id: UUID) -> str:
    """For a home's news of one of its games."""
    return f"game-{campaign_id}"


def clear(key: str, member: Member | None = None) -> None:
    """Take back the news under this key, from one member or from all."""
    _clear(key=key, **({"member": member} if member else {}))


def clear_kinds(member: Member, *kinds: Kind) -> None:
    """The member has read their news of these kinds."""
    _clear(member=member, kind__in=kinds)


def clear_all(user: User) -> None:
    _clear(member__user=user)


def clear_older_than(age: timedelta) -> None:
    _clear(at__lt=timezone.now() - age)


def _clear(**which: object) -> None:
    # Most often there is none, and a read does not queue behind SQLite's one writer.
    if (news := Notice.objects.filter(is_standing=False, **which)).exists():
        with writing():
            news.delete()


def refresh(campaigns: Iterable[Campaign]) -> None:
    """Make the standing notices of these campaigns agree with their sources."""
    stored: dict[Campaign, set[Standing]] = {campaign: set() for campaign in campaigns}
    rows = Notice.objects.filter(is_standing=True, member__campaign__in=stored)
    for campaign_id, *fields in rows.values_list("member__campaign", *Standing._fields):
        stored[Campaign(pk=campaign_id)].add(Standing(*fields))
    for campaign, standing in stored.items():
        if standing != set(_listed(campaign).values()):
            with holding(campaign.pk) as present:
                _store(present)


def _store(campaign: Campaign) -> None:
    """A notice that only changes its words keeps its row, and so is not sent again."""
    wanted = _listed(campaign)
    for notice in Notice.objects.filter(is_standing=True, member__campaign=campaign):
        row = Notice.objects.filter(pk=notice.pk)
        if standing := wanted.pop((notice.member_id, notice.key), None):
            row.update(**standing._asdict())
        else:
            row.delete()
    Notice.objects.bulk_create(
        Notice(is_standing=True, **standing._asdict()) for standing in wanted.values()
    )


def _listed(campaign: Campaign) -> dict[tuple[UUID, str], Standing]:
    if campaign.finished or campaign.deleted:
        return {}
    version = hashlib.sha256(repr((campaign.pk, campaign.revisions)).encode()).hexdigest()
    cache, key = caches["regions"], f"standing-{version}"
    listed: dict[tuple[UUID, str], Standing] | None = cache.get(key)
    if listed is None:
        listed = {(s.member_id, s.key): s for source in _sources for s in source(campaign)}
        cache.set(key, listed)
    return listed
