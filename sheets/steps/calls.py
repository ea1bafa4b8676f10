"""Opening and closing calls, of any kind."""

import uuid
from typing import Any

from campaigns.models import Tag, next_position
from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry
from rules.abilities import group_passes
from sheets.models import Call, Character
from sheets.steps import wounds


def open_call(entry: OpenEntry, call: Call) -> Call:
    waiting = Call.objects.filter(campaign=entry.campaign, state=Call.State.OPEN)
    call.position = next_position(waiting)
    return entry.create(call)


def call_for_test(entry: OpenEntry, characters: list[Character], **values: Any) -> list[Call]:
    """One batch of calls, and its line. `values` are fields of a Call."""
    batch, made = uuid.uuid4(), []
    for character in characters:
        wounds.check_alive(character)
        made.append(open_call(entry, Call(character=character, batch=batch, **values)))
    call, names = made[0], ", ".join(map(str, characters))
    details = [call.reason, str(call.influence) if call.influence else "", call.stakes, names]
    entry.say(entry.member, f"calls for {call}", *details, tag=Tag.CALL)
    return made


def still_open(calls: list[Call]) -> list[Call]:
    """The player and the GM may answer together; the lock lets one of them through."""
    if waiting := [call for call in calls if call.is_open]:
        return waiting
    raise Refused("That has already been answered or cancelled.")


def close(entry: OpenEntry, call: Call, *, passed: bool) -> None:
    entry.update(call, state=Call.State.PASSED if passed else Call.State.FAILED)


def cancel(entry: OpenEntry, call: Call) -> None:
    entry.update(call, state=Call.State.CANCELLED)


def excuse(entry: OpenEntry, character: Character) -> None:
    """Nobody should wait on someone who has died, retired or been deleted."""
    for call in entry.read_all(character.calls.filter(kind=Call.Kind.TEST, state=Call.State.OPEN)):
        cancel(entry, call)
        judge_group(entry, call)


def judge_group(entry: OpenEntry, call: Call) -> None:
    """Say how a group test went, once everyone has rolled or been excused."""
    if not call.is_group:
        return
    group = entry.read_all(Call.objects.filter(batch=call.batch).select_related("character"))
    rolled = [each for each in group if each.state in (Call.State.PASSED, Call.State.FAILED)]
    if not rolled or any(each.is_open for each in group):
        return
    for each in group:
        entry.rely_on(each, "state")
    results = [each.state == Call.State.PASSED for each in rolled]
    verb, tag = ("passes", Tag.PASS) if group_passes(results) else ("fails", Tag.FAIL)
    tally = f"{sum(results)} of {len(results)} passed"
    failed = sorted((c for c in rolled if c.state == Call.State.FAILED), key=lambda c: c.position)
    who = f"Failed: {', '.join(str(each.character) for each in failed)}" if failed else ""
    entry.say("The group", f"{verb} {call.ability}", call.reason, tally, who, tag=tag, stress=verb)
    entry.record.concludes = call.batch
