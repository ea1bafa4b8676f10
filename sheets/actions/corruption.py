"""Corruption, stigmas and tarring."""

from typing import Any

from campaigns.models import Tag
from campaigns.refusals import Refused
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice
from rules.tables import Role
from sheets.models import Character, Stigma
from sheets.steps import corruption, edits, wounds


@action(keeper_of("characters"), target="characters")
def gain_corruption(
    entry: OpenEntry,
    characters: list[Character],
    amount: str,
    source: str = "",
    *,
    permanent: bool = False,
) -> None:
    for character in entry.recording.each(characters):
        wounds.check_alive(character)
        roll = dice.parse(amount).roll(entry.roller, "corruption")
        roll = entry.amended(roll)
        corruption.gain(entry, character, roll, source, permanent=permanent)


@action(GM)
def cleanse(entry: OpenEntry, character: Character, amount: str) -> None:
    before = character.permanent
    if before <= character.tarring:
        floor = f" beyond the {before} that tarring holds" if before else ""
        raise Refused(f"{character} has no permanent corruption{floor}.")
    roll = dice.parse(amount).roll(entry.roller, "cleansing")
    corruption.store(entry, character, character.corruption.cleansed(entry.amount(roll.total)))
    lowered = f"Permanent corruption {before} → {character.permanent}"
    entry.say(
        character, "is cleansed", lowered, dice=roll.dice, tag=Tag.CORRUPTION, stress="cleansed"
    )


@action(keeper_of("character"))
def roll_stigma(entry: OpenEntry, character: Character) -> None:
    wounds.check_alive(character)
    corruption.roll_stigma(entry, character, Stigma.Kind.TEMPORARY, Role.STIGMA, picked=True)


@action(keeper_of("character"))
def write_stigma(entry: OpenEntry, character: Character, values: dict[str, Any]) -> None:
    edits.check_may_edit(entry, character)
    corruption.write_stigma(entry, character, **values)


@action(keeper_of("stigma"))
def rewrite_stigma(entry: OpenEntry, stigma: Stigma, changes: dict[str, Any]) -> None:
    edits.check_may_change(entry, stigma, changes)
    if details := edits.describe(stigma, changes):
        entry.say(stigma.character, f"rewrites {stigma}", *details, tag=Tag.ROUTINE)
        entry.update(stigma, stand_in=False, **changes)


@action(GM)
def make_permanent(entry: OpenEntry, stigma: Stigma) -> None:
    if stigma.kind != Stigma.Kind.TEMPORARY:
        raise Refused(f"{stigma} is not a temporary stigma.")
    entry.update(stigma, kind=Stigma.Kind.PERMANENT)
    entry.say(stigma.character, f"will always bear {stigma}", "It is permanent", tag=Tag.STIGMA)
    corruption.check_tarring(entry, stigma.character)


@action(keeper_of("stigma"))
def cure_stigma(entry: OpenEntry, stigma: Stigma) -> None:
    """Cure a temporary stigma by mystical healing."""
    edits.check_may_edit(entry, stigma)
    if stigma.kind != Stigma.Kind.TEMPORARY:
        raise Refused("Mystical healing cures only a temporary stigma.")
    entry.say(stigma.character, f"is cured of {stigma}", "Mystical healing", tag=Tag.REST)
    entry.delete(stigma)


@action(GM)
def remove_stigma(entry: OpenEntry, stigma: Stigma) -> None:
    entry.say(stigma.character, f"no longer bears {stigma}", "The GM’s decision")
    entry.delete(stigma)


@action(GM)
def shift_tarring(entry: OpenEntry, character: Character, *, up: bool) -> None:
    if up:
        corruption.raise_tarring(entry, character)
        return
    if not character.tarring:
        raise Refused(f"{character} is not tarred.")
    corruption.set_tarring(entry, character, character.tarring - 1)
    if latest := character.stigmas.filter(kind=Stigma.Kind.TARRING).last():
        entry.say(character, f"no longer bears {latest}", tag=Tag.REST)
        entry.delete(latest)
