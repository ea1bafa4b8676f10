"""From 0 HP, by way of aid and the table, to getting up or dying."""

from dataclasses import replace

from campaigns.models import Tag
from campaigns.refusals import Refused
from campaigns.steps import tables
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice, effects, harm
from rules.tables import Role
from sheets.models import Character
from sheets.steps import afflictions, calls, rolls

Fate = Character.Fate


@action(keeper_of("character"))
def receive_help(entry: OpenEntry, character: Character) -> None:
    _expect(character, Fate.NONE)
    if character.fighting_in and not entry.member.is_gm:
        entry.insist(character, "is still in the fight, where aid takes someone’s action")
    entry.update(character, fate=Fate.AIDED)
    entry.say(character, "may roll Out of Action", "Help has come, or the danger is over")


@action(keeper_of("character"))
def roll_out_of_action(entry: OpenEntry, character: Character) -> None:
    _expect(character, Fate.NONE, Fate.AIDED)
    if character.fate == Fate.NONE:
        entry.insist(character, "has had no help, and the danger is not over")
    drawn, table = rolls.draw(entry, character, Role.OUT_OF_ACTION, picked=True)
    waits = "The GM must confirm it" if drawn.row.fatal else ""
    details = [*table.describe(drawn), waits]
    text = f"rolls Out of Action: {drawn.row.name}"
    entry.say(character, text, *details, dice=drawn.dice, tag=Tag.OUT_OF_ACTION)
    tables.tell_gms(entry, drawn)
    if drawn.row.fatal:
        entry.update(character, fate=Fate.DYING)
    else:
        _get_up(entry, character)
    if effect := effects.parse(drawn.row.does):
        # Whatever a fall leaves for good is a scar.
        is_scar = effect.is_scar or bool(not effect.lasts and replace(effect, corruption=""))
        lasting, signs = replace(effect, is_scar=is_scar), drawn.row.effect
        afflictions.afflict(entry, character, drawn.row.name, lasting, entry.roller, signs)


@action(GM)
def confirm_death(entry: OpenEntry, character: Character) -> None:
    _expect(character, Fate.DYING)
    entry.update(character, fate=Fate.DEAD)
    entry.say(character, "dies", tag=Tag.DEATH)
    calls.excuse(entry, character)


@action(GM)
def spare(entry: OpenEntry, character: Character) -> None:
    _expect(character, Fate.DYING)
    entry.say(character, "is spared", tag=Tag.HEALING)
    _get_up(entry, character)


def _get_up(entry: OpenEntry, character: Character) -> None:
    roll = dice.parse(entry.house_rules.survivor_hp).roll(entry.roller, "HP on getting up")
    hp = harm.survivor_hp(roll.total, character.healed_for, character.max_hp)
    healed = "What they were healed for" if character.healed_for > roll.total else ""
    entry.update(character, hp=hp, fate=Fate.NONE, healed_for=0)
    entry.say(character, f"gets up with {hp} HP", healed, dice=roll.dice, tag=Tag.HEALING)


def _expect(character: Character, *fates: Fate) -> None:
    if character.hp > 0:
        raise Refused(f"{character} is not Out of Action.")
    if character.fate not in fates:
        raise Refused(f"That step does not apply to {character} now.")
