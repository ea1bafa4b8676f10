"""Undo, Amend and Reveal: new entries that name an earlier one."""

import copy
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction

from campaigns.models import GMS, TABLE, Entry, Line, Member, Tag, Tracked
from campaigns.refusals import Refused
from engine import access
from engine.access import Arguments, Permission
from engine.log import outline, reversal
from engine.log.action import action, keep_secret
from engine.log.amending.amendment import Amendment, may_change_targets
from engine.log.amending.rehearsal import Script
from engine.log.intent import Intent
from engine.log.locks import holding
from engine.log.open_entry import OpenEntry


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


def ask_before_undoing(viewer: Member, earlier: Entry) -> None:
    """Ask a GM about the later entries in the way, as `undo` would, but holding up no table."""
    is_offered = viewer.is_gm and "undo" in access.controls(viewer, earlier)
    if is_offered and (others := reversal.foresee(OpenEntry(Intent(viewer), viewer), earlier)):
        raise reversal.InTheWay(others)


@action(_offered("amend"))
def amend(
    entry: OpenEntry,
    earlier: Entry,
    changes: dict[str, Any],
    target: list[Tracked] | None = None,
    also: Collection[UUID] = (),
    part: str = "",
) -> None:
    """Play an entry again as things stood, with the same dice and `changes` to its adjustment.

    With a `part`, they are for that one roll or hit.
    """
    earlier = _offering(entry, earlier, "amend")
    Amendment(entry, earlier).apply(changes, target, part)
    _replace(entry, earlier, also)


@action(_offered("switch"))
def switch_row(entry: OpenEntry, earlier: Entry, also: Collection[UUID] = ()) -> None:
    """Take the other of the two rows that a table gave."""
    amendment = Amendment(entry, _offering(entry, earlier, "switch"))
    amendment.apply({"other_row": not amendment.adjustment().other_row}, None)
    _replace(entry, amendment.earlier, also)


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


def amendment_of(earlier: Entry, viewer: Member) -> Amendment:
    """What Amend's dialog starts from. It refuses now if no amendment would go through."""
    with holding(earlier.campaign_id):
        entry = OpenEntry(Intent(viewer), viewer)
        return Amendment(entry, _offering(entry, earlier, "amend"))


class Preview(NamedTuple):
    struck: list[Line]
    added: list[Line]
    # Later entries that would have to be undone.
    in_the_way: list[str]


def preview(
    intent: Intent, earlier: Entry, changes: dict[str, Any], target: list[Tracked] | None, part: str
) -> Preview:
    """What `amend` would change, found by doing it and rolling that back."""
    with holding(earlier.campaign_id):
        entry = OpenEntry(replace(intent, anyway=True), intent.member)
        amendment = Amendment(entry, _offering(entry, earlier, "amend"))
        amendment.apply(changes, target, part)
        were = amendment.lines
        if subject := entry.record.concludes:
            holders = Entry.objects.filter(concludes=subject, undone_by=None, is_outdated=False)
            were += [line for each in holders for line in each.all_lines if line.is_verdict]
        in_the_way = [outline.gist(each.all_lines) for each in entry.undoes]
        transaction.set_rollback(True)
    return Preview(_not_among(were, entry.lines), _not_among(entry.lines, were), in_the_way)


def _not_among(lines: list[Line], others: list[Line]) -> list[Line]:
    said = {(str(line), line.detail) for line in others}
    return [line for line in lines if (str(line), line.detail) not in said]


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


def _replace(entry: OpenEntry, earlier: Entry, also: Collection[UUID]) -> None:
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
        raise reversal.InTheWay(others)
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
    lines = (earlier.revealed_by or earlier).all_lines
    widest = min(lines, key=_narrowness)
    told = outline.gist([line for line in lines if line.audience == widest.audience])
    text = f"{verb}: {told}" if widest.tag != Tag.NOTE else f"{verb} a note"
    entry.say(entry.member, text, tag=Tag.UNDO, audience=widest.audience)


def _narrowness(line: Line) -> int:
    return {TABLE: 0, GMS: 2}.get(line.audience, 1)
