"""What a link stands for: something so named, or a roll, a test, a cost, foes, loot or a shop."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from campaigns.text.links import MAX_LENGTH, Link
from campaigns.validators import parse_dice, read_effect, validate_dice
from encounters.models import Creature
from rules import consequences, dice_box, effects
from rules.consequences import Consequence, ConsequenceError
from rules.dice import DiceError
from rules.dice_box import AbilityRoll
from rules.effects import Borne
from sheets.validators import read_name, validate_consequence
from world.live_text.directory import Directory, Named, Title
from world.models import Loot

_THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}\b)")


@dataclass(frozen=True)
class Dice:
    text: str


@dataclass(frozen=True)
class Test:
    roll: AbilityRoll
    cost: Consequence


@dataclass(frozen=True)
class Foes:
    creature: Creature
    count: str


@dataclass(frozen=True)
class Found:
    """A thing's name and usage die, or else an amount of coins."""

    thing: tuple[str, int | None] | None = None
    coins: str = ""


@dataclass(frozen=True)
class Stall:
    """A shop as it is prepared. Each ware is a name from the library, or a line for its form."""

    name: str
    wares: tuple[str, ...]


@dataclass(frozen=True)
class Heading:
    page: Title
    heading: str


Cue = Named | Heading | Dice | Test | Consequence | Borne | Foes | Found | Stall


def read(target: str, directory: Directory, *, by_player: bool = False) -> Cue | None:
    """None if it means nothing, or nothing that this viewer may follow."""
    if len(target) > MAX_LENGTH:
        return None
    if found := directory.find(target, by_player=by_player):
        return found
    is_gm = directory.viewer.is_gm
    for read_gm_cue in (read_test, read_cost, _effect, _found, _stall):
        if gm_cue := read_gm_cue(target):
            return gm_cue if is_gm else None
    return (
        _dice(target, labelled=False)
        or (_foes(target, directory) if is_gm else None)
        or directory.find_otherwise(target, by_player=by_player)
        or _heading(target, directory, by_player)
        # "2d4 Drift wolf" is no roll of a player's, whether or not the bestiary has the creature.
        or (_dice(target, labelled=True) if is_gm else None)
    )


def read_test(target: str) -> Test | None:
    """Reads “WIS -2”, and “WIS -2 or d4 corruption”."""
    asked, *stakes = re.split(r"(?i),? or ", target, maxsplit=1)
    try:
        roll = dice_box.read(re.sub(r"(?i)^test |(?<=^[a-z]{3}) test\b", "", asked))
    except DiceError:
        return None
    cost = read_cost(stakes[0]) if stakes else Consequence()
    # "Con artist" is more likely a page that is yet to be written.
    if isinstance(roll, AbilityRoll) and not roll.label and cost is not None:
        return Test(roll, cost)
    return None


def read_cost(target: str) -> Consequence | None:
    try:
        cost = consequences.parse(target)
        validate_consequence(str(cost))
        for amount in filter(None, (cost.damage, cost.corruption)):
            validate_dice(amount)
    except (ConsequenceError, ValidationError):
        return None
    return cost or None


def _effect(target: str) -> Borne | None:
    """Reads “effect: Chilled, -1 to DEX until a rest”. With no name, what it does is its name."""
    found = re.fullmatch(r"(?i)effect: ?(([^,:]{1,60})(?:[,:](.*))?)", target.strip())
    if not found:
        return None
    whole, name, does = found.groups("")
    try:
        if effects.is_mentioned(name) or effects.find(name):
            return Borne(name.strip(), read_effect(whole))
        return Borne(name.strip(), read_effect(does))
    except ValidationError:
        return None


def _found(target: str) -> Found | None:
    """Reads “find: Rations Ud6”, and “find: 3d6 coins”."""
    word, _, what = (part.strip() for part in target.partition(":"))
    if word.lower() != "find" or not what:
        return None
    try:
        if amount := re.fullmatch(r"(?i)(.*\d) coins?", what):
            coins = str(parse_dice(_THOUSANDS.sub("", amount[1])))
            Loot._meta.get_field("coins").run_validators(coins)
            return Found(coins=coins)
        return Found(read_name(what))
    except ValidationError:
        return None


def _stall(target: str) -> Stall | None:
    """Reads “shop: Osk’s: Rope; Dog sled 80 (2 left)”."""
    found = re.fullmatch(r"(?i)shop: ?([^:;]{1,60}):(.+)", target.strip())
    wares = tuple(filter(None, map(str.strip, found[2].split(";")))) if found else ()
    return Stall(found[1].strip(), wares) if found and wares else None


def _heading(target: str, directory: Directory, by_player: bool) -> Heading | None:
    name, heading = Link(target).place
    page = directory.find_anyhow(name, by_player=by_player) if name and heading else None
    return Heading(page, heading) if isinstance(page, Title) else None


def _dice(target: str, *, labelled: bool) -> Dice | None:
    try:
        roll = dice_box.read(target)
    except DiceError:
        return None
    is_dice = not isinstance(roll, AbilityRoll) and (labelled or not roll.label)
    return Dice(target) if is_dice else None


def _foes(target: str, directory: Directory) -> Foes | None:
    try:
        return Foes(*directory.bestiary.read(target))
    except ValidationError:
        return None
