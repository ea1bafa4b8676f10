"""Starring an entry, which puts it in the recap. Taking the star off is its undo."""

from campaigns.models import GMS, TABLE, Entry, Tag
from campaigns.refusals import Gone, Refused
from engine.access import MEMBER
from engine.log.action import action
from engine.log.open_entry import OpenEntry


@action(MEMBER, undoable=False)
def star(entry: OpenEntry, earlier: Entry) -> None:
    """A star on a secret is the starrer's own secret, since others who share it may not know
    of each other."""
    earlier, member = _read(entry, earlier), entry.member
    if earlier.undone_by_id:
        raise Refused("That has been undone.")
    if not earlier.is_starred_for(member):
        heard = next(filter(member.hears, earlier.audiences))
        audience = TABLE if earlier.is_open else GMS if member.is_gm else heard
        _store(entry, earlier, [*(earlier.starred_for or ()), audience])
        _say(entry, earlier, "stars", audience)


@action(MEMBER, undoable=False)
def unstar(entry: OpenEntry, earlier: Entry) -> None:
    earlier = _read(entry, earlier)
    stars = earlier.starred_for or []
    _store(entry, earlier, [audience for audience in stars if not entry.member.hears(audience)])
    for audience in filter(entry.member.hears, stars):
        _say(entry, earlier, "takes the star off", audience)


def _read(entry: OpenEntry, earlier: Entry) -> Entry:
    found = Entry.objects.seen_by(entry.member).filter(pk=earlier.pk).first()
    if found is None:
        raise Gone
    return found


def _store(entry: OpenEntry, earlier: Entry, audiences: list[str]) -> None:
    Entry.objects.filter(pk=earlier.pk).update(starred_for=audiences or None)
    entry.record.star_on = earlier.pk


def _say(entry: OpenEntry, earlier: Entry, verb: str, audience: str) -> None:
    line = next(each for each in earlier.all_lines if audience in (GMS, each.audience))
    # What someone wrote is not repeated, as undoing it could not take the copy back.
    what = "a note" if line.tag in (Tag.NOTE, Tag.WHISPER) else f"“{line}”"
    entry.say(entry.member, f"{verb} {what}", tag=Tag.STAR, audience=audience)
