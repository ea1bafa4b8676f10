"""What was done out of a player's sight never stops their undo, as a refusal would tell of it.

The undo leaves such a value as it is. If it removes the whole row, the secrets go too, as they
would with Drop or Delete, and the GMs are told what they were.
"""

import textwrap

from campaigns.models import GMS, Change, Member, Tag, Tracked
from engine.log.ledger import Values, referrers, values_of
from engine.log.open_entry import OpenEntry

_MAX_DETAIL = 20_000


def known_part(member: Member, later: Change, row: Tracked) -> tuple[set[str], set[str]]:
    """The fields that `later` altered and those that it relied on, as far as the member knows."""
    secret = row.secret_fields
    if later.entry.is_seen_by(member):
        # A foe's HP is secret, but the table sees the blows that move it.
        return later.altered - (secret - row.tallies), later.relied_on - secret
    return later.altered - secret if row.is_seen_by(member) else set(), set()


def left_alone(entry: OpenEntry, change: Change, row: Tracked) -> set[str]:
    """The fields not to put back. All that the actor could know of has been reversed by now."""
    since = set(_changed_since(change, row))
    since.update(*(group for group in row.linked_fields if since.intersection(group)))
    if since & change.altered:
        _tell_gms(entry, f"{row} stays as a GM set it since")
    return since


def report_losses(entry: OpenEntry, change: Change, row: Tracked) -> None:
    """Call it before deleting a row that `change` made."""
    for name, value in _changed_since(change, row).items():
        for text in _texts(value, change.after[name]):
            for part in textwrap.wrap(text, _MAX_DETAIL, replace_whitespace=False):
                _tell_gms(entry, f"Secret, and lost with {row}", part)
    if hidden := [str(each) for _, each in referrers(row) if not each.is_seen_by(entry.member)]:
        _tell_gms(entry, f"Hidden, and lost with {row}", " · ".join(hidden)[:_MAX_DETAIL])


def _changed_since(change: Change, row: Tracked) -> Values:
    now = values_of(row)
    return {name: now[name] for name, was in change.after.items() if now.get(name, was) != was}


def _texts(now: object, was: object) -> list[str]:
    if isinstance(now, dict) and isinstance(was, dict):
        return [f"{name}: {value}" for name, value in now.items() if value != was.get(name)]
    return [now] if isinstance(now, str) else []


def _tell_gms(entry: OpenEntry, text: str, detail: str = "") -> None:
    entry.say("", text, detail, tag=Tag.ASIDE, audience=GMS)
