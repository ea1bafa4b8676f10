from collections.abc import Iterable, Mapping

from campaigns.models import Tag
from campaigns.refusals import NotAllowed, Refused
from campaigns.validators import MAX_NUMBER
from engine.log.open_entry import OpenEntry
from rules import dice, usage
from rules.levels import Feature, read_features
from sheets.growth import Growth
from sheets.models import Character
from sheets.models.character import MAX_LEVELS
from sheets.models.thing import Kind
from sheets.reading import Reader
from sheets.steps import corruption, edits, kit, wounds

RESERVED = "In this campaign, a GM gives out Levels."


def check_may_level(entry: OpenEntry, character: Character) -> None:
    if not character.may_be_levelled_by(entry.member):
        raise NotAllowed(RESERVED)


def level_up(
    entry: OpenEntry, character: Character, hp_gain: str, scores: Mapping[str, int]
) -> None:
    check_may_level(entry, character)
    wounds.check_alive(character)
    if character.level >= MAX_LEVELS:
        raise Refused(f"A sheet holds up to Level {MAX_LEVELS}.")
    roll = dice.parse(hp_gain).roll(entry.roller, "HP")
    max_hp = min(MAX_NUMBER, character.max_hp + max(0, roll.total))
    changes = {"max_hp": max_hp, **scores}
    details = edits.describe(character, changes)
    entry.update(character, level=character.level + 1, **changes)
    corruption.store(entry, character, character.corruption.settled())
    gained = grant_features(entry, character, above=character.level - 1)
    text = f"reaches Level {character.level}"
    entry.say(character, text, *details, gained, dice=roll.dice, tag=Tag.LEVEL)


def grant_features(entry: OpenEntry, character: Character, *, above: int = 0) -> str:
    """Give what the class has for the Levels `above` that one, up to the character's own.

    Returns words for the log.
    """
    growth = Growth.of(character)
    names = learn(entry, growth, (each for each in growth.lacking if each.level > above))
    return names and f"Learns {names}"


def learn(entry: OpenEntry, growth: Growth, features: Iterable[Feature]) -> str:
    character, library, names = growth.character, growth.library or entry.campaign, []
    for feature in dict.fromkeys(features):
        # Earlier releases put a line such as “Level 3: Ward” on the sheet as a feature's name.
        for item in entry.read_all(character.items.filter(kind=Kind.FEATURE, notes="")):
            is_words = not (item.attack.takes_target or item.uses_per_rest or item.does)
            if is_words and read_features(item.name) == [feature]:
                kit.part_with(entry, item)
        values = Reader(library).read(*usage.split_name(feature.name), Kind.FEATURE).values
        if library != entry.campaign:
            values.pop("gm_note", None)
        names.append(kit.receive(entry, character, values).name)
    return ", ".join(names)
