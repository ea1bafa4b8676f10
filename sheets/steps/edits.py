"""Edits by hand: who may make one, and saying what it changed."""

from typing import Any

from campaigns.models import Member, Tracked
from campaigns.refusals import NotAllowed
from engine.log.open_entry import OpenEntry
from sheets.models.character import SCORE_FIELDS, Character

RESERVED = "Here only a GM changes a sheet by hand. Ask one, or find it in play or in the shop."
# Even where edits are reserved, a player may change these of a character, companion or stigma.
ALWAYS_FREE = frozenset({"name", "notes", "signs", "standing_defence"})

_LABELS = {
    **{field: ability.value for ability, field in SCORE_FIELDS.items()},
    "hp": "HP",
    "max_hp": "Maximum HP",
    "class_name": "Class",
    "temporary": "Temporary corruption",
    "permanent": "Permanent corruption",
    "fires": "Ammunition",
    "provision": "On a journey",
    "is_reaction": "Reaction",
}
_LONGEST_SHOWN = 60


def may_edit(member: Member, holder: Tracked | None = None) -> bool:
    """`holder` is a character or anything on a sheet. Anything else stands for the stash."""
    if member.is_gm or member.campaign.house_rules.players_edit_sheets:
        return True
    key = holder.character_key if holder else None
    return key is not None and Character.objects.get(pk=key).may_be_edited_by(member)


def check_may_edit(entry: OpenEntry, holder: Tracked | None = None) -> None:
    if not may_edit(entry.member, holder):
        raise NotAllowed(RESERVED)


def check_may_change(entry: OpenEntry, row: Tracked, changes: dict[str, Any]) -> None:
    if changes.keys() - ALWAYS_FREE:
        check_may_edit(entry, row)


def describe(row: Tracked, changes: dict[str, Any]) -> list[str]:
    """Call it before the row is updated."""
    details = []
    for name, value in changes.items():
        before, after = _shown(getattr(row, name)), _shown(value)
        label = _LABELS.get(name) or name.replace("_", " ").capitalize()
        if (getattr(row, name) or None) != (value or None) or before != after:
            is_long = max(len(before), len(after)) > _LONGEST_SHOWN
            details.append(f"{label} rewritten" if is_long else f"{label} {before} → {after}")
    return details


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
