"""Writing an imported campaign, and removing one whose import did not finish.

One long transaction would stop every other table on SQLite. So everything goes in short ones, under
a campaign that has no GM yet and that nobody can open.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db import IntegrityError, models

from archive.batches import batched, brief_write
from archive.transfer import log
from archive.transfer.checks import InvalidExport
from archive.transfer.rows import Ids, columns_of, exported_models, picture_models
from campaigns.models import Campaign, Change, Entry, Line, Member, Tracked
from engine.log.ledger import Link, Values, links_of

# The JSON of one table can be megabytes, so a row with a long list counts as several.
_ITEMS_TO_A_ROW = 10


def save_rows(campaign: Campaign, rows: Iterable[Tracked]) -> None:
    """Parents go first. A link that leads round in a circle is filled in afterwards."""
    by_model = defaultdict(list)
    for row in rows:
        row.campaign = campaign
        by_model[type(row)].append(row)
    put_off = []
    order = _parents_first(by_model)
    try:
        for place, model in enumerate(order):
            for link in _links_to(order[place:], model):
                for row in by_model[model]:
                    if target := getattr(row, link.column):
                        put_off.append((model, row.pk, {link.column: target}))
                        setattr(row, link.name, None)
            for some in batched(by_model[model], weight=_weight):
                with brief_write():
                    model._default_manager.bulk_create(some)
        _update(put_off)
    except IntegrityError:
        raise InvalidExport("Two of its rows hold what only one may.") from None


def save_log(campaign: Campaign, entries: Iterable[Values], ids: Ids) -> None:
    named: list[tuple[int, str, int]] = []

    def noted() -> Iterable[Values]:
        for number, written in enumerate(entries, 1):
            named.extend((number, by, written[by]) for by in log.LINKS if written.get(by))
            yield written

    keys = log.save(campaign.pk, noted(), ids)
    _update((Entry, keys[number - 1], {by: keys[other - 1]}) for number, by, other in named)


def discard_unseated(campaign_id: UUID | None = None) -> None:
    """Remove what an import staged and did not finish. Nobody could ever see it."""
    staged = Campaign.objects.exclude(pk__in=Member.objects.exclude(user=None).values("campaign"))
    # An imported home's games have no members until their former seats are given.
    staged = staged.filter(home=None)
    homes = list(staged.filter(pk=campaign_id) if campaign_id else staged)
    for campaign in (*Campaign.objects.filter(home__in=homes), *homes):
        _delete(Change.objects.filter(entry__campaign=campaign))
        with brief_write():
            campaign.entries.filter(amends__isnull=False).update(amends=None)
        game = reversed(_parents_first(exported_models().values()))
        kinds: list[type[models.Model]] = [Line, Entry, *game, *picture_models().values()]
        for model in kinds:
            _delete(model._default_manager.filter(campaign=campaign))
        _delete(Campaign.objects.filter(pk=campaign.pk))


def _parents_first(kinds: Collection[type[Tracked]]) -> list[type[Tracked]]:
    waiting, order = list(kinds), []

    def obstacles(model: type[Tracked]) -> tuple[bool, int]:
        links = _links_to(waiting, model)
        return any(not columns_of(model)[link.column].null for link in links), len(links)

    while waiting:
        order.append(min(waiting, key=obstacles))
        waiting.remove(order[-1])
    return order


def _links_to(kinds: Collection[type[Tracked]], model: type[Tracked]) -> list[Link]:
    return [link for link in links_of(model) if link.to in kinds]


def _weight(row: Tracked) -> int:
    return 1 + sum(len(v) for v in vars(row).values() if isinstance(v, list)) // _ITEMS_TO_A_ROW


def _update(updates: Iterable[tuple[type[models.Model], Any, Values]]) -> None:
    for some in batched(updates):
        with brief_write():
            for model, pk, values in some:
                model._default_manager.filter(pk=pk).update(**values)


def _delete(rows: models.QuerySet[Any]) -> None:
    """Oldest first, since an entry is undone or revealed only by a later one."""
    for keys in batched(list(rows.order_by("pk").values_list("pk", flat=True))):
        with brief_write():
            rows.model._default_manager.filter(pk__in=keys).only("pk").delete()
