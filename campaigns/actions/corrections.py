"""Undo, Amend and Reveal: new entries that name an earlier one."""

import copy
from collections.abc import Collection
from dataclasses import replace
from typing import Any
from uuid import UUID

from campaigns import access
from campaigns.audience import GMS, TABLE
from campaigns.log import reversal
from campaigns.log.action import action, keep_secret
from campaigns.log.amending.amendment import Amendment, may_change_targets
from campaigns.log.amending.rehearsal import Script
from campaigns.log.intent import Adjustment, Intent
from campaigns.log.locks import holding
from campaigns.log.open_entry import OpenEntry
from campaigns.log.permissions import Arguments, Permission
from campaigns.models import Entry, Line, Member, Tag, Tracked
from campaigns.refusals import Refused


def _offered(control: str) -> Permission:
    """Permission to use this control on an entry, ignoring whether it has since been undone."""

    def holds(member: Member, given: Arguments) -> bool:
        at_first = copy.copy(given["earlier"])
        at_first.undone_by_id = at_first.revealed_by_id = None
        is_here = at_first.campaign_id == member.campaign_id
        return is_here and control in access.controls(member, at_first)

    return Permission(holds, f"You cannot {control} that entry.")


@action(_offered("undo"), undoable=False)
def undo(entry: OpenEntry, earlier: Entry, also: Collection[UUID] = ()) -> None:
    earlier = _offering(entry, earlier, "undo")
    reversal.reverse(entry, earlier)
    _confirm_and_say(entry, earlier, also, "undoes")
    # What the GMs are told of their secrets goes under the headline.
    entry.lines.sort(key=lambda line: line.tag != Tag.UNDO)


@action(_offered("amend"))
def amend(
    entry: OpenEntry,
    earlier: Entry,
    changes: dict[str, Any],
    target: list[Tracked] | None = None,
    also: Collection[UUID] = (),
) -> None:
    """Play an entry again as things stood, with the same dice and `changes` to its adjustment."""
    _amend(Amendment(entry, _offering(entry, earlier, "amend")), changes, target, also)


@action(_offered("switch"))
def switch_row(entry: OpenEntry, earlier: Entry, also: Collection[UUID] = ()) -> None:
    """Take the other of the two rows that a table gave."""
    amendment = Amendment(entry, _offering(entry, earlier, "switch"))
    _amend(amendment, {"other_row": not amendment.adjustment.other_row}, None, also)


@action(_offered("reveal"), undoable=False)
def reveal(entry: OpenEntry, earlier: Entry) -> None:
    earlier = _offering(entry, earlier, "reveal")
    for line in earlier.lines.filter(audience=earlier.secret_for):
        line.pk, line.audience = None, TABLE
        entry.lines.append(line)
    entry.say(
        "",
        f"A secret {'roll' if earlier.rolled else 'note'}, revealed by {entry.member}",
        tag=Tag.ASIDE,
    )
    entry.record.narration, entry.record.own_dice = earlier.narration, earlier.own_dice
    entry.record.starred_for = [TABLE] if earlier.starred_for else None
    entry.reveals.append(earlier)


def adjustment_of(earlier: Entry, viewer: Member) -> Adjustment:
    """What Amend's dialog starts from. It refuses now if no amendment would go through."""
    with holding(earlier.campaign_id):
        entry = OpenEntry(Intent(viewer), viewer)
        return Amendment(entry, _offering(entry, earlier, "amend")).adjustment


def targets_of(earlier: Entry) -> list[Tracked]:
    """Empty unless Amend may change them."""
    references = Script(earlier).targets if may_change_targets(earlier) else []
    if not references:
        return []
    return list(type(references[0])._default_manager.filter(pk__in=[r.pk for r in references]))


def _offering(entry: OpenEntry, earlier: Entry, control: str) -> Entry:
    earlier = Entry.objects.get(pk=earlier.pk, campaign=entry.campaign)
    if earlier.undone_by_id:
        raise Refused("That has already been undone.")
    if control not in access.controls(entry.member, earlier):
        raise Refused(f"You cannot {control} that entry.")
    return earlier


def _amend(
    amendment: Amendment,
    changes: dict[str, Any],
    target: list[Tracked] | None,
    also: Collection[UUID],
) -> None:
    entry, earlier = amendment.entry, amendment.earlier
    amendment.apply(changes, target)
    # What was said of a hidden foe must not follow the entry into the open.
    narration = earlier.narration if earlier.is_open or earlier.secret_for else ""
    entry.intent = replace(entry.intent, narration=narration, own_dice=False)
    entry.record.starred_for = earlier.starred_for
    entry.undoes.append(earlier)
    _confirm_and_say(entry, earlier, also, "amended")
    if earlier.secret_for and not earlier.revealed_by_id:
        keep_secret(entry, earlier.secret_for)


def _confirm_and_say(entry: OpenEntry, earlier: Entry, also: Collection[UUID], verb: str) -> None:
    """Log what `entry` undoes. If that includes later entries, a GM must first agree to them."""
    others = [each for each in entry.undoes if each != earlier]
    if others and not (entry.member.is_gm and all(each.public_id in also for each in others)):
        raise reversal.InTheWay(sorted(others, key=lambda each: -each.pk))
    entry.corrects = earlier
    for undone, word in [(earlier, verb), *((other, "also undoes") for other in others)]:
        _say_about(entry, undone, word)
    for pk, _ in entry.record.reinstates:
        back = Entry.objects.get(pk=pk)
        if not (back.undone_by_id or back in entry.undoes or back.reveals.exists()):
            _say_about(entry, back, "brings back")
    if earlier.revealed_by:
        entry.undoes.append(earlier.revealed_by)


def _say_about(entry: OpenEntry, earlier: Entry, verb: str) -> None:
    line = min((earlier.revealed_by or earlier).lines.all(), key=_narrowness)
    text = f"{verb}: {line}" if line.tag != Tag.NOTE else f"{verb} a note"
    entry.say(entry.member, text, tag=Tag.UNDO, audience=line.audience)


def _narrowness(line: Line) -> int:
    return {TABLE: 0, GMS: 2}.get(line.audience, 1)
