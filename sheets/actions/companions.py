from typing import Any

from campaigns.models import Tag
from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character, Companion
from sheets.steps import edits, wounds


@action(keeper_of("character"))
def add_companion(entry: OpenEntry, character: Character, values: dict[str, Any]) -> None:
    edits.check_may_edit(entry, character)
    companion = entry.create(Companion(character=character, hp=values["max_hp"], **values))
    entry.say(character, f"gains a companion: {companion}")


@action(keeper_of("companion"))
def edit_companion(entry: OpenEntry, companion: Companion, changes: dict[str, Any]) -> None:
    edits.check_may_change(entry, companion, changes)
    if details := edits.describe(companion, changes):
        entry.say(companion.character, f"edits {companion}", *details, tag=Tag.ROUTINE)
        wounds.set_hp(entry, companion, companion.hp, changes.get("max_hp", companion.max_hp))
        entry.update(companion, **changes)


@action(keeper_of("companion"))
def dismiss_companion(entry: OpenEntry, companion: Companion) -> None:
    entry.update(companion, dismissed=True)
    entry.say(companion.character, f"parts with {companion}")
