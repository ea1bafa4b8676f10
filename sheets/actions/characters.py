"""Editing and looking after characters."""

from typing import Any
from uuid import UUID

from campaigns.models import Member, Tag
from campaigns.refusals import Gone, Refused
from campaigns.text.names import name_key
from engine import access
from engine.access import GM, Arguments, Permission, keeper_of, owner_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice
from sheets.growth import Growth
from sheets.models import Character, CharacterClass, Portrait, Stash
from sheets.steps import calls, corruption, edits, kit, levels, wounds


@action(keeper_of("character"))
def edit_character(entry: OpenEntry, character: Character, changes: dict[str, Any]) -> None:
    edits.check_may_change(entry, character, changes)
    if changes.get("permanent", character.tarring) < character.tarring:
        raise Refused(f"Tarring holds permanent corruption at {character.tarring} or more.")
    was, details = character.level, edits.describe(character, changes)
    if changes.get("level", was) != was:
        levels.check_may_level(entry, character)
    if changes.get("level", was) > was:
        entry.update(character, **{n: changes[n] for n in changes.keys() & {"level", "class_name"}})
        gained = levels.grant_features(entry, character, above=was)
        entry.say(character, f"reaches Level {character.level}", *details, gained, tag=Tag.LEVEL)
    elif details:
        entry.say(character, "has their sheet edited", *details, tag=Tag.ROUTINE)
    changes = dict(changes)
    if "class_name" in changes:
        classes = CharacterClass.objects.filter(campaign=entry.campaign)
        named = (each for each in classes if name_key(each) == name_key(changes["class_name"]))
        changes["emblem"] = next((each.emblem for each in named), "")
    hp, max_hp = changes.pop("hp", character.hp), changes.pop("max_hp", character.max_hp)
    wounds.set_hp(entry, character, hp, max_hp)
    corruption.store(entry, character, character.corruption.settled())
    entry.update(character, **changes)
    corruption.store(entry, character, character.corruption.settled())


@action(keeper_of("character"))
def level_up(entry: OpenEntry, character: Character, hp_gain: str, scores: dict[str, int]) -> None:
    levels.level_up(entry, character, hp_gain, scores)


@action(keeper_of("character"))
def learn_missed_feature(entry: OpenEntry, character: Character, name: str) -> None:
    growth = Growth.of(character)
    missed = [each for each in growth.lacking if each.name == name]
    if not missed:
        raise Refused(f"{character} has that already, or has not reached its Level.")
    entry.say(character, f"learns {levels.learn(entry, growth, missed[:1])}", tag=Tag.ROUTINE)


@action(keeper_of("character"))
def set_portrait(entry: OpenEntry, character: Character, image: bytes | None) -> None:
    # Portraits never change, and an old one is kept so that undo can bring it back.
    portrait = image and Portrait.objects.create(campaign=entry.campaign, image=image)
    if entry.update(character, portrait=portrait.pk if portrait else None):
        entry.say(character, f"has {'a new' if image else 'no'} portrait", tag=Tag.ROUTINE)


@action(owner_of("character"))
def set_retired(entry: OpenEntry, character: Character, *, retired: bool) -> None:
    if entry.update(character, retired=retired):
        entry.say(character, "retires" if retired else "comes out of retirement", tag=Tag.REST)
        calls.excuse(entry, character)


@action(keeper_of("purse"))
def change_coins(entry: OpenEntry, purse: Character | Stash, delta: int) -> None:
    if delta > 0:
        edits.check_may_edit(entry, purse)
    moved = kit.add_coins(entry, purse, delta)
    entry.say(
        purse, f"{'gains' if delta > 0 else 'spends'} {kit.coins(delta)}", moved, tag=Tag.ROUTINE
    )


@action(GM)
def give_coins(entry: OpenEntry, party: list[Character], amount: str, source: str = "") -> None:
    """`amount` may be dice, which are rolled for each."""
    for character in party:
        roll = dice.parse(amount).roll(entry.roller, f"{character}’s coins")
        coins = max(0, roll.total)
        moved = kit.add_coins(entry, character, coins)
        text = f"gains {kit.coins(coins)}"
        entry.say(character, text, source, moved, dice=roll.dice, tag=Tag.LOOT)


@action(GM)
def pick_party(entry: OpenEntry, playing: list[Character]) -> None:
    """Everyone else goes to the bench."""
    living = entry.read_all(Character.objects.living().filter(campaign=entry.campaign))
    for each in living:
        if each.fighting_in and each not in playing:
            raise Refused(f"{each} is in a fight. Take them out of it first.")
    moved = [each for each in living if entry.update(each, benched=each not in playing)]
    for text, benched in (("brings in", False), ("benches", True)):
        if names := ", ".join(str(each) for each in moved if each.benched == benched):
            entry.say(entry.member, f"{text} {names}", tag=Tag.ROUTINE)


@action(GM)
def hand_over(entry: OpenEntry, character: Character, member_id: UUID) -> None:
    member = entry.campaign.members.filter(pk=member_id, active=True).first()
    if member is None:
        raise Gone
    if entry.update(character, owner=member):
        entry.say(character, f"is now played by {member}", tag=Tag.ROUTINE)


@action(owner_of("character"))
def delete_character(entry: OpenEntry, character: Character) -> None:
    entry.update(character, deleted=True)
    entry.say(character, "is deleted", "They can be restored from the Party page")
    calls.excuse(entry, character)


def _keeps_character(member: Member, arguments: Arguments) -> bool:
    return member.is_gm or member.characters.filter(pk=arguments["character_id"]).exists()


@action(Permission(_keeps_character, access.ONLY_KEEPERS))
def restore_character(entry: OpenEntry, character_id: UUID) -> None:
    character = entry.read(Character, character_id)
    if entry.update(character, deleted=False):
        entry.say(character, "is restored")
