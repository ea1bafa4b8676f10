"""Edits by hand: who may make one, and saying what it changed."""

from typing import Any

from campaigns.models import Tracked
from campaigns.refusals import NotAllowed
from engine.log.open_entry import OpenEntry
from sheets.models.character import SCORE_FIELDS, Character

RESERVED = "Here only a GM changes a sheet by hand. Ask one, or find it in play or in the shop."
# A player may change these even where edits are reserved.
ALWAYS_FREE = frozenset({"name", "standing_defence"})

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


def check_may_edit(entry: OpenEntry, holder: Tracked | None = None) -> None:
    """`holder` is a character or anything on a sheet. Anything else stands for the stash."""
    if entry.member.is_gm or entry.house_rules.players_edit_sheets:
        return
    key = holder and holder.character_key
    if not (key and entry.read(Character, key).may_be_edited_by(entry.member)):
        raise NotAllowed(RESERVED)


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
