"""Hiding loot, revealing it, and claiming it."""

from datetime import timedelta
from typing import Any, NamedTuple

from campaigns.models import GMS, TABLE, Change, Tag, next_position
from campaigns.refusals import AgainstTheRules, Refused
from encounters.models import Encounter
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice
from rules.loot import split
from sheets.models import Character, Stash, StashedItem
from sheets.steps import edits, identification, kit, stacks, wounds
from world.models import Loot, LootItem, Page
from world.models.loot import MAX_THINGS


class Find(NamedTuple):
    """A thing as the GM typed it. With `looks_like` it is unidentified."""

    name: str
    usage_die: int | None = None
    looks_like: str = ""


@action(GM)
def stock_loot(
    entry: OpenEntry, place: Page | Encounter, finds: list[Find], coins: str | None = None
) -> None:
    """Add to a place's loot. `coins` replaces the dice for coins."""
    loot = next(iter(entry.read_all(place.loot.all())), None)
    if not (finds or (coins is not None and coins != (loot.coins if loot else ""))):
        return
    if loot is None:
        loot = entry.create(Loot(page=place) if isinstance(place, Page) else Loot(encounter=place))
    if loot.things.count() + len(finds) > MAX_THINGS:
        raise Refused(f"Loot holds up to {MAX_THINGS} things.")
    entry.update(loot, coins=loot.coins if coins is None else coins)
    _add(entry, loot, finds)
    entry.say(entry.member, f"prepares {loot}", loot.contents, tag=Tag.ROUTINE, audience=GMS)
    _drop_if_empty(entry, loot)


@action(GM)
def edit_loot_item(entry: OpenEntry, thing: LootItem, changes: dict[str, Any]) -> None:
    _check_untaken(thing)
    changes = identification.edit(entry, thing, changes)
    if details := edits.describe(thing, changes):
        entry.say(entry.member, f"edits {thing.noun}", *details, tag=Tag.ROUTINE, about=thing)
        entry.update(thing, **changes)
        entry.update(thing, **thing.settled_dice(refills=bool(changes.get("full_usage_die"))))


@action(GM)
def remove_loot_item(entry: OpenEntry, thing: LootItem) -> None:
    _check_untaken(thing)
    text = f"removes {thing.full_noun} from {thing.loot}"
    entry.say(entry.member, text, tag=Tag.ROUTINE, about=thing)
    entry.delete(thing)
    _drop_if_empty(entry, thing.loot)


@action(GM)
def discard_loot(entry: OpenEntry, loot: Loot) -> None:
    if loot.is_revealed:
        left = ", ".join(thing.full_noun for thing in _untaken(entry, loot))
        entry.say("The party", f"leaves behind {left}")
    else:
        entry.say(entry.member, f"removes {loot}", tag=Tag.ROUTINE, audience=GMS)
    entry.delete(loot)


@action(GM)
def reveal_loot(entry: OpenEntry, loot: Loot) -> None:
    """Its coins are shared out at once, and its things wait to be claimed."""
    if not (place := loot.place):
        raise Refused("That loot has already been revealed.")
    _reveal(entry, loot, found_in=str(place) if place.audience == TABLE else "")


@action(GM)
def find_loot(entry: OpenEntry, finds: list[Find], coins: str = "") -> None:
    """Loot that was hidden nowhere, such as what a table gives."""
    loot = entry.create(Loot(coins=coins))
    _add(entry, loot, finds)
    if not entry.intent.anyway and _was_just_found(entry, loot):
        raise AgainstTheRules("The party has already found that tonight.")
    _reveal(entry, loot)


@action(keeper_of("character"))
def claim_loot(
    entry: OpenEntry, character: Character, thing: LootItem, *, one: bool = False
) -> None:
    """All of it, or `one` of a stack. The lock lets the first of two claims through."""
    wounds.check_alive(character)
    _check_revealed(entry, thing.loot)
    _check_untaken(thing)
    if one and thing.quantity > 1:
        values = stacks.split_off(entry, thing, 1)
    else:
        values = thing.description
        entry.update(thing, taken_by=character.name)
        entry.rely_on(thing, "quantity")
    kit.receive(entry, character, values)
    entry.say(character, f"takes {StashedItem(**values).full_noun}", tag=Tag.LOOT)


@action(GM)
def stash_loot(entry: OpenEntry, loot: Loot) -> None:
    _check_revealed(entry, loot)
    things = _untaken(entry, loot)
    for thing in things:
        kit.receive(entry, None, thing.description)
        entry.update(thing, taken_by="The stash")
        entry.rely_on(thing, "quantity")
    entry.say("The party", f"stashes {', '.join(thing.full_noun for thing in things)}")


def _was_just_found(entry: OpenEntry, loot: Loot) -> bool:
    same_coins = Loot.objects.filter(campaign=entry.campaign, coins=loot.coins).exclude(pk=loot.pk)
    revealed = same_coins.filter(page=None, encounter=None)
    recent = Change.objects.filter(
        row__in=revealed.values("pk"), entry__at__gt=entry.record.at - timedelta(hours=6)
    )
    found = revealed.filter(pk__in=recent.values("row")).prefetch_related("things")
    names = [thing.name for thing in loot.things.all()]
    return any([thing.name for thing in each.things.all()] == names for each in found)


def _add(entry: OpenEntry, loot: Loot, finds: list[Find]) -> None:
    for position, (name, usage_die, looks_like) in enumerate(finds, next_position(loot.things)):
        values = kit.describe(entry, name, usage_die) | {"looks_like": looks_like}
        entry.create(LootItem(loot=loot, position=position, **identification.disguised(values)))


def _reveal(entry: OpenEntry, loot: Loot, found_in: str = "") -> None:
    position = next_position(Loot.objects.filter(campaign=entry.campaign))
    entry.update(loot, page=None, encounter=None, found_in=found_in, position=position)
    roll = dice.parse(loot.coins or "0").roll(entry.roller, "coins")
    coins = max(0, entry.amount(roll.total)) if loot.coins else 0
    names = [thing.full_noun for thing in loot.things.all()]
    finds = ", ".join([kit.coins(coins)] * bool(coins) + names) or "nothing"
    shares = _share_out(entry, coins)
    entry.say("The party", f"finds {finds}", found_in, shares, dice=roll.dice, tag=Tag.LOOT)


def _share_out(entry: OpenEntry, coins: int) -> str:
    party = entry.read_all(Character.objects.party(entry.campaign.pk))
    share, rest = split(coins, len(party))
    for character in party:
        kit.add_coins(entry, character, share)
    (stash,) = entry.read_all(Stash.objects.filter(campaign=entry.campaign))
    kit.add_coins(entry, stash, rest)
    whom = "each" if len(party) > 1 else f"to {', '.join(map(str, party))}"
    said = [share and f"{kit.coins(share)} {whom}", rest and f"{kit.coins(rest)} to the stash"]
    return ", and ".join(str(each) for each in said if each)


def _check_revealed(entry: OpenEntry, loot: Loot) -> None:
    if not loot.is_revealed:
        raise Refused("Reveal the loot first.")
    # Undo must not hide it again from under a claim.
    entry.rely_on(loot, "page_id", "encounter_id")


def _check_untaken(thing: LootItem) -> None:
    if thing.taken_by:
        raise Refused(f"{thing.taken_by} got {thing.noun} first.")


def _untaken(entry: OpenEntry, loot: Loot) -> list[LootItem]:
    if things := entry.read_all(loot.things.filter(taken_by="")):
        return things
    raise Refused("All of it has been taken.")


def _drop_if_empty(entry: OpenEntry, loot: Loot) -> None:
    if not (loot.is_revealed or loot.coins or loot.things.exists()):
        entry.delete(loot)
