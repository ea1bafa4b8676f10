"""Offering ready-made characters, and taking one."""

from archive.adventures import building, shapes
from archive.models import ReadyMade
from campaigns.models import GMS, Tag, next_position
from campaigns.refusals import Refused
from campaigns.text.names import find_named
from engine.access import GM, MEMBER
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from sheets.models import Character, CharacterClass, CharacterNote, Companion, Item, Stigma
from sheets.steps import ammunition, arrivals, levels


@action(MEMBER)
def take_character(entry: OpenEntry, ready_made: ReadyMade) -> None:
    if not entry.update(ready_made, is_taken=True):
        raise Refused(f"Someone has just taken {ready_made}. Pick another.")
    sheet = ready_made.sheet
    values = shapes.CHARACTER.columns(sheet, "summary", "background")
    classes = CharacterClass.objects.filter(campaign=entry.campaign)
    chosen = find_named(classes, values["class_name"])
    values |= {
        "owner": entry.member,
        "position": next_position(Character.objects.filter(campaign=entry.campaign)),
        "hp": sheet["hp"],
        "portrait": ready_made.portrait,
        "emblem": values["emblem"] or (chosen.emblem if chosen else ""),
    }
    character = entry.create(Character(**values))
    for kind in CharacterNote.Kind:
        text = sheet.get("background", "") if kind is CharacterNote.Kind.BACKGROUND else ""
        entry.create(CharacterNote(character=character, kind=kind, text=text))
    for position, thing in enumerate(sheet.get("gear", ()), 1):
        entry.create(Item(character=character, position=position, **building.thing_values(thing)))
    for position, stigma in enumerate(sheet.get("stigmas", ()), 1):
        values = shapes.STIGMA.columns(stigma)
        entry.create(Stigma(character=character, position=position, **values))
    for companion in sheet.get("companions", ()):
        values = shapes.COMPANION.columns(companion)
        entry.create(Companion(character=character, hp=companion["hp"], **values))
    scores = ", ".join(f"{ability} {score}" for ability, score in character.scores.items())
    arrivals.announce(entry, character, f"{character.hp} HP", scores)
    arrivals.admit(entry, character, arrivals.Origin.READY_MADE)
    levels.grant_features(entry, character)
    ammunition.load_weapons(entry, character)


@action(GM)
def offer_characters(entry: OpenEntry, *, is_offered: bool) -> None:
    waiting = entry.read_all(ReadyMade.objects.filter(campaign=entry.campaign, is_taken=False))
    if names := [str(each) for each in waiting if entry.update(each, is_offered=is_offered)]:
        text = f"{'offers' if is_offered else 'withdraws'} {', '.join(names)}"
        entry.say(entry.member, text, tag=Tag.ROUTINE, audience=GMS)
