"""Amending a wound that others have followed.

Wounds come to the same in any order. So the amended one is played as if it had come last, on
what the later ones left, and a fall or the threshold is judged on the true total.
"""

from collections.abc import Collection, Iterable

from django.apps import apps

from campaigns.models import Change, Entry
from engine.log import reversal
from engine.log.amending.outcomes import Outcome
from engine.log.amending.past import RowKey
from engine.log.ledger import Values
from engine.log.open_entry import OpenEntry


def without_share(
    entry: OpenEntry, chain: Collection[Entry], outcome: Outcome, changed: Iterable[RowKey]
) -> dict[RowKey, Values]:
    """Each row's present tallies less the outcome's share, where that order makes no difference.

    `chain` is the entry that is being amended, with its earlier versions.
    """
    starts, origin = {}, min(each.pk for each in chain)
    for label, pk in changed:
        model = apps.get_model(label)
        if not (model.tallies and (row := reversal.find(entry, model, pk))):
            continue
        start = {name: getattr(row, name) for name in model.tallies if hasattr(row, name)}
        if share := outcome.get(pk):
            if not _adds_up(share):
                continue
            for name in share.altered & model.tallies:
                start[name] += share.before[name] - share.after[name]
        later = [c for c in reversal.in_force(entry, pk, origin) if c.entry not in chain]
        if row.can_hold(start) and all(map(_commutes, later)):
            starts[label, pk] = start
    return starts


def _adds_up(change: Change) -> bool:
    before, after = change.before, change.after
    return bool(before and after and change.model_class.adds_up(before, after))


def _commutes(later: Change) -> bool:
    # What had neither dice nor an amount was an edit by hand, and meant the value that it set.
    if later.altered & later.model_class.tallies and not (later.entry.rolled or later.entry.replay):
        return False
    # An amendment that lightens a wound gives some back, which is not healing.
    backwards = Change(model=later.model, before=later.after, after=later.before)
    return _adds_up(later) or bool(later.entry.amends_id and _adds_up(backwards))
