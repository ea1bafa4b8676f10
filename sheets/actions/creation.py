"""Making a character: rolled, or typed in from paper."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.models import Tag, next_position
from campaigns.refusals import Refused
from campaigns.text.names import by_name
from engine.access import MEMBER
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import creation, dice, usage
from rules.abilities import Ability
from rules.stand_ins.callings import BEASTS, EVOKER, PATRONS, SHEPHERD, Beast
from rules.stand_ins.classes import NAMES
from rules.tables import Role
from sheets.models import Character, CharacterClass, CharacterNote, Companion, RolledScores, Stigma
from sheets.models.character import SCORE_FIELDS
from sheets.models.thing import Kind
from sheets.steps import arrivals, corruption, kit, levels


@action(MEMBER)
def roll_scores(entry: OpenEntry) -> None:
    _roll_scores(entry)


@action(replace(MEMBER, unseen=("character_class",)))
def create_character(
    entry: OpenEntry,
    name: str = "",
    character_class: CharacterClass | None = None,
    assigned: dict[Ability, int] | None = None,
    stigmas: Sequence[str] = (),
    background: str = "",
    *,
    to_suit: bool = False,
    beast: str = "",
    beast_name: str = "",
    patron: str = "",
) -> None:
    """Whatever is left out is rolled. There is a name in `stigmas`, or a blank, for each level
    of starting tarring.

    With `to_suit`, totals that nobody placed go where the class wants them, and a Shepherd's
    beast or an Evoker's patron is rolled too. A `beast` that is none of ours means no beast.
    """
    rolled = _waiting_scores(entry) or _roll_scores(entry)
    chosen = character_class or _roll_class(entry)
    if to_suit and not assigned:
        assigned = creation.suit(rolled.totals, chosen.priorities)
    scores = creation.assign(rolled.totals, assigned or {})
    scores = creation.with_bonus(scores, chosen.bonus_ability, chosen.bonus)
    _spend_scores(entry)
    values = {
        "name": name or _roll_name(entry),
        "class_name": chosen.name,
        "emblem": chosen.emblem,
        "hit_die": chosen.hit_die,
        "max_hp": max(1, dice.parse(chosen.starting_hp).roll(entry.roller, "starting HP").total),
        **{SCORE_FIELDS[ability]: score for ability, score in scores.items()},
    }
    character = _create(entry, values, stigmas, background)
    arrivals.admit(entry, character, arrivals.Origin.ROLLED)
    for text in chosen.kit_names:
        kit.add(entry, character, *usage.split_name(text), Kind.GEAR)
    if chosen.calling == SHEPHERD and (beast or to_suit):
        beast = beast or creation.pick(list(BEASTS), entry.roller, "a beast")
        if beast in BEASTS:
            _bring_beast(entry, character, BEASTS[beast], beast_name)
    if chosen.calling == EVOKER and (patron or to_suit):
        patron = patron or creation.pick(PATRONS, entry.roller, "a patron")
        kit.add(entry, character, f"Patron: {patron}", None, Kind.FEATURE)
        entry.say(character, f"draws on a patron: {patron}")


@action(MEMBER)
def type_in_character(
    entry: OpenEntry, values: dict[str, Any], stigmas: Sequence[str] = (), background: str = ""
) -> None:
    arrivals.admit(entry, _create(entry, values, stigmas, background), arrivals.Origin.TYPED)


def _create(
    entry: OpenEntry, values: dict[str, Any], stigmas: Sequence[str], background: str
) -> Character:
    roster = Character.objects.filter(campaign=entry.campaign)
    place = {"owner": entry.member, "position": next_position(roster), "hp": values["max_hp"]}
    character = entry.create(Character(**place | values))
    for kind in CharacterNote.Kind:
        text = background if kind is CharacterNote.Kind.BACKGROUND else ""
        entry.create(CharacterNote(character=character, kind=kind, text=text))
    scores = ", ".join(f"{ability} {score}" for ability, score in character.scores.items())
    arrivals.announce(entry, character, f"{character.hp} HP", scores)
    levels.grant_features(entry, character)
    if stigmas:
        corruption.set_tarring(entry, character, len(stigmas))
    for name in stigmas:
        if name:
            corruption.write_stigma(entry, character, name=name, kind=Stigma.Kind.PERMANENT)
        else:
            corruption.roll_stigma(entry, character, Stigma.Kind.PERMANENT, Role.TARRING)
    if character.corruption.total >= character.corruption.threshold:
        warning = f"{character} starts at the threshold: the next gain brings a stigma"
        entry.say("", warning, tag=Tag.ASIDE, about=character)
    return character


def _bring_beast(entry: OpenEntry, character: Character, beast: Beast, name: str) -> None:
    companion = Companion(
        character=character,
        name=name or beast.kind,
        hp=beast.hp,
        max_hp=beast.hp,
        armor=beast.armor,
        attack_name=beast.attack,
        damage=beast.damage,
        notes=f"{beast.kind}, a stand-in. {beast.about}",
    )
    entry.say(character, f"gains a companion: {entry.create(companion)}")


def _waiting_scores(entry: OpenEntry) -> RolledScores | None:
    return next(iter(entry.read_all(RolledScores.objects.filter(member=entry.member))), None)


def _spend_scores(entry: OpenEntry) -> None:
    for rolled in entry.read_all(RolledScores.objects.filter(member=entry.member)):
        entry.delete(rolled)


def _roll_scores(entry: OpenEntry) -> RolledScores:
    earlier = _waiting_scores(entry)
    afresh = f"A fresh start: they had {earlier}" if earlier else ""
    _spend_scores(entry)
    rolls = creation.roll_totals(entry.roller)
    totals, position = [roll.total for roll in rolls], entry.member.entries.count()
    rolled = entry.create(RolledScores(member=entry.member, position=position, totals=totals))
    thrown = [die for roll in rolls for die in roll.dice]
    entry.say(entry.member, f"rolls a new character: {rolled}", afresh)
    entry.say("", "3d6, six times", dice=thrown, tag=Tag.ASIDE)
    return rolled


def _roll_class(entry: OpenEntry) -> CharacterClass:
    if classes := by_name(CharacterClass.objects.filter(campaign=entry.campaign)):
        return creation.pick(classes, entry.roller, "a class")
    raise Refused("This campaign has no classes. Type the character in, or ask the GM to add some.")


def _roll_name(entry: OpenEntry) -> str:
    taken = Character.objects.filter(campaign=entry.campaign).values_list("name", flat=True)
    return creation.pick(
        [name for name in NAMES if name not in taken] or NAMES, entry.roller, "a name"
    )
