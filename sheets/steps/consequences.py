"""Paying for a failed test."""

from engine.log.open_entry import OpenEntry
from rules import dice, harm
from rules.consequences import Consequence
from sheets.models import Character
from sheets.steps import afflictions, corruption, wounds


def suffer(entry: OpenEntry, character: Character, consequence: Consequence, source: str) -> None:
    """Amend offers one amount for a whole entry: the damage, or else the corruption."""
    if consequence.damage:
        damage = harm.roll_damage(dice.parse(consequence.damage), entry.roller)
        wounds.hit(entry, character, damage, armor=not consequence.ignores_armor, why=source)
    if consequence.corruption:
        roll = dice.parse(consequence.corruption).roll(entry.roller, "corruption")
        roll = roll if consequence.damage else entry.amended(roll)
        corruption.gain(entry, character, roll, source, permanent=consequence.is_permanent)
    if consequence.hindrance:
        afflictions.hinder_further(entry, character, consequence.hindrance, consequence.rounds)
