"""Stat blocks: the bestiary's, and a foe's own copy."""

from dataclasses import replace
from typing import Any

from campaigns.models import GMS, Tag
from campaigns.refusals import Gone, Refused
from encounters.models import Creature, Foe, StatBlock
from encounters.models.creature import stored
from encounters.steps import roster
from encounters.validators import MAX_ATTACKS
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.attacks import Attack
from sheets.steps import edits, wounds
from sheets.steps.library import check_name_is_free


@action(GM)
def add_creature(entry: OpenEntry, values: dict[str, Any], attack: Attack | None = None) -> None:
    creature = Creature(attacks=[stored(attack)] if attack else [], **values)
    check_name_is_free(entry, creature, creature.name)
    entry.create(creature)
    entry.say(entry.member, f"adds {creature} to the bestiary", tag=Tag.ROUTINE, about=creature)


@action(GM)
def edit_creature(entry: OpenEntry, creature: Creature, changes: dict[str, Any]) -> None:
    if "name" in changes:
        check_name_is_free(entry, creature, changes["name"])
    if details := edits.describe(creature, changes):
        _say_edited(entry, creature, *details)
        entry.update(creature, **changes)


@action(GM)
def edit_foe(entry: OpenEntry, foe: Foe, changes: dict[str, Any]) -> None:
    if not (details := edits.describe(foe, changes)):
        return
    _say_edited(entry, foe, *details)
    if "modifier" in changes and not foe.stats_shown:
        # It shows in the players' chances, so they are told that something is different.
        entry.say(foe, "has changed", tag=Tag.ROUTINE)
    changes, known_as = dict(changes), str(foe)
    wounds.set_hp(entry, foe, changes.pop("hp", foe.hp), changes.pop("max_hp", foe.max_hp))
    if changes.get("name", foe.name) != foe.name:
        # A new name may be a disguise, which the old emblem would give away.
        changes |= {"number": None, "emblem": ""}
    entry.update(foe, **changes)
    roster.number(entry, foe)
    roster.renumber(entry, foe.encounter)
    if str(foe) != known_as:
        entry.say(known_as, f"is now known as {foe}", about=foe)


@action(GM)
def set_attack(
    entry: OpenEntry, block: StatBlock, key: str, changes: dict[str, Any], *, is_new: bool = False
) -> None:
    current = next((choice for choice in block.attack_choices if choice.key == key), None)
    if current is None and not is_new:
        raise Gone
    if is_new and len(block.attacks) >= MAX_ATTACKS:
        raise Refused(f"A creature has up to {MAX_ATTACKS} attacks and reactions.")
    changes = dict(changes)
    is_reaction = changes.pop("is_reaction", current and current.is_reaction)
    attack = replace(current.attack, **changes) if current else Attack(**changes)
    written = stored(attack, is_reaction=bool(is_reaction), key=key)
    attacks = [written if each["key"] == key else each for each in block.attacks]
    if entry.update(block, attacks=[*attacks, written] if is_new else attacks):
        _say_edited(entry, block, attack.name)


@action(GM)
def remove_attack(entry: OpenEntry, block: StatBlock, key: str) -> None:
    if entry.update(block, attacks=[each for each in block.attacks if each["key"] != key]):
        _say_edited(entry, block, "One attack fewer")


def _say_edited(entry: OpenEntry, block: StatBlock, *details: str) -> None:
    if isinstance(block, Creature):
        entry.update(block, stand_in=False)
    shown = isinstance(block, Foe) and block.stats_shown
    entry.say(entry.member, f"edits {block}", *details, tag=Tag.ROUTINE, audience=GMS)
    if shown:
        entry.say(block, "has changed", tag=Tag.ROUTINE)
