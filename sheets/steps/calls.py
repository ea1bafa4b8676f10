"""Opening and closing calls, of any kind."""

from campaigns.log.open_entry import OpenEntry
from campaigns.models import next_position
from campaigns.refusals import Refused
from sheets.models import Call


def open_call(entry: OpenEntry, call: Call) -> Call:
    waiting = Call.objects.filter(campaign=entry.campaign, state=Call.State.OPEN)
    call.position = next_position(waiting)
    return entry.create(call)


def still_open(calls: list[Call]) -> list[Call]:
    """The player and the GM may answer together; the lock lets one of them through."""
    if waiting := [call for call in calls if call.is_open]:
        return waiting
    raise Refused("That has already been answered or cancelled.")


def close(entry: OpenEntry, call: Call, *, passed: bool) -> None:
    entry.update(call, state=Call.State.PASSED if passed else Call.State.FAILED)


def cancel(entry: OpenEntry, call: Call) -> None:
    entry.update(call, state=Call.State.CANCELLED)
