"""The party's shared gear and coins."""

from campaigns.models import Tag
from engine.access import MEMBER, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character, Item, Stash, StashedItem
from sheets.steps import edits, kit


@action(MEMBER)
def add_to_stash(entry: OpenEntry, name: str, usage_die: int | None) -> None:
    edits.check_may_edit(entry)
    values = kit.describe(entry, name, usage_die)
    kit.receive(entry, None, values)
    added = StashedItem(**values).full_noun
    entry.say(entry.member, f"adds {added} to the stash", tag=Tag.ROUTINE)


@action(keeper_of("item"))
def put_in_stash(entry: OpenEntry, item: Item, quantity: int | None = None) -> None:
    entry.say(item.character, f"puts {kit.move(entry, item, None, quantity)} in the stash")


@action(keeper_of("character", "stashed"))
def take_from_stash(
    entry: OpenEntry, character: Character, stashed: StashedItem, quantity: int | None = None
) -> None:
    entry.say(character, f"takes {kit.move(entry, stashed, character, quantity)} from the stash")


@action(keeper_of("stashed"))
def drop_from_stash(entry: OpenEntry, stashed: StashedItem) -> None:
    entry.say(entry.member, f"drops {stashed.full_noun} from the stash", tag=Tag.ROUTINE)
    entry.delete(stashed)


@action(keeper_of("character", "stash"))
def move_coins(entry: OpenEntry, character: Character, stash: Stash, delta: int) -> None:
    """A positive `delta` goes into the stash."""
    moved = kit.add_coins(entry, character, -delta)
    kit.add_coins(entry, stash, delta)
    text = f"puts {kit.coins(delta)} in" if delta > 0 else f"takes {kit.coins(delta)} from"
    entry.say(character, f"{text} the stash", moved, tag=Tag.ROUTINE)
