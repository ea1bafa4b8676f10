"""Clocks, on pages and characters."""

from typing import Any

from campaigns.models import GMS, TABLE, Tag, next_position
from campaigns.refusals import NotAllowed, Refused
from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character
from sheets.steps import edits
from world.models import Clock, Page


@action(keeper_of("holder"))
def add_clock(
    entry: OpenEntry, holder: Page | Character, name: str, segments: int, *, is_shown: bool = True
) -> None:
    _check_may_hide(entry, is_shown=is_shown)
    clock = Clock(page=holder) if isinstance(holder, Page) else Clock(character=holder)
    clock.name, clock.segments, clock.is_shown = name, segments, is_shown
    clock.position = next_position(holder.clocks)
    entry.create(clock)
    _say(entry, clock, "is a new clock", tag=Tag.ROUTINE)


@action(keeper_of("clock"))
def tick_clock(entry: OpenEntry, clock: Clock, delta: int) -> None:
    _check_by_hand(entry, clock)
    if not entry.update(clock, filled=max(0, min(clock.segments, clock.filled + delta))):
        raise Refused(f"{clock} is already {'full' if clock.filled else 'empty'}.")
    # The line's audience depends on this, so undo must not cross a change to it.
    entry.rely_on(clock, "is_shown")
    if clock.is_full:
        _say(entry, clock, "is full", tag=Tag.QUEST)
    else:
        _say(entry, clock, "moves on" if delta > 0 else "is turned back")


@action(keeper_of("clock"))
def edit_clock(entry: OpenEntry, clock: Clock, changes: dict[str, Any]) -> None:
    _check_by_hand(entry, clock)
    changes = dict(changes)
    is_shown = changes.pop("is_shown", clock.is_shown)
    _check_may_hide(entry, is_shown=is_shown)
    # Hiding comes first and showing last, so that the table learns nothing of what else changed.
    if clock.is_shown and not is_shown:
        _say(entry, clock, "is put away", tag=Tag.ROUTINE)
        entry.update(clock, is_shown=False)
    if details := edits.describe(clock, changes):
        entry.update(clock, **changes)
        entry.update(clock, filled=min(clock.filled, clock.segments))
        _say(entry, clock, "is edited", *details, tag=Tag.ROUTINE)
    if entry.update(clock, is_shown=is_shown):
        _say(entry, clock, "is shown")


@action(keeper_of("clock"))
def remove_clock(entry: OpenEntry, clock: Clock) -> None:
    _check_by_hand(entry, clock)
    _say(entry, clock, "is put away", tag=Tag.ROUTINE)
    entry.delete(clock)


def _check_by_hand(entry: OpenEntry, clock: Clock) -> None:
    """Where edits are reserved, a player fills a clock on a sheet only by spending downtime."""
    if clock.character_id:
        edits.check_may_edit(entry, clock)


def _check_may_hide(entry: OpenEntry, *, is_shown: bool) -> None:
    if not (is_shown or entry.member.is_gm):
        raise NotAllowed("Only a GM can hide a clock.")


def _say(entry: OpenEntry, clock: Clock, text: str, *details: str, tag: Tag = Tag.PLAIN) -> None:
    """Log a line about a clock. If its page was shown to chosen players, each gets a copy."""
    audiences = {clock.audience}
    if clock.is_shown and clock.page and clock.audience != TABLE:
        audiences |= {showing.audience for showing in clock.page.showings.all()}
    where = str(clock.page or clock.character)
    for audience in sorted(audiences - {GMS}) or [GMS]:
        entry.say(clock, text, clock.progress, where, *details, tag=tag, audience=audience)
