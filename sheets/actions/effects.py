"""Putting an effect on anyone by hand, and ending one early."""

from campaigns.refusals import Gone, NotAllowed
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules.effects import parse
from sheets.models import Body, Character
from sheets.steps import afflictions, edits, effects, hunger, wounds


@action(keeper_of("body"))
def add_effect(entry: OpenEntry, body: Body, name: str, does: str, signs: str = "") -> None:
    edits.check_may_edit(entry, body)
    wounds.check_alive(body)
    afflictions.afflict(entry, body, name, parse(does), entry.roller, signs)


@action(GM, target="characters")
def give_effect(entry: OpenEntry, characters: list[Character], name: str, does: str) -> None:
    for character in entry.recording.each(characters):
        wounds.check_alive(character)
        afflictions.afflict(entry, character, name, parse(does), entry.roller)


@action(keeper_of("body"))
def end_effect(entry: OpenEntry, body: Body, effect_id: str) -> None:
    edits.check_may_edit(entry, body)
    if not (found := next((each for each in body.effects if each["id"] == effect_id), None)):
        raise Gone
    if parse(found["does"]).is_scar and not entry.member.is_gm:
        raise NotAllowed("Only a GM can take a scar away.")
    effects.end(entry, body, found)


@action(keeper_of("character"))
def end_hunger(entry: OpenEntry, character: Character) -> None:
    hunger.feed(entry, character)
